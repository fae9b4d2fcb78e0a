"""The leaderboard: a picture, and the same facts as text."""

from dataclasses import replace
from functools import partial

from bot.app.ranking.leaderboard import LEAST_DECISIONS, Leaderboard, Measure, Ranked
from bot.presenter.cards import ALT_LIMIT, Accent, Button, Card, Panel, lines, small
from bot.presenter.navigation import page_number, page_rows
from bot.presenter.positions.scenes import names_of
from bot.presenter.puzzles.cards import table_button
from bot.presenter.review_figures import pr_text
from bot.presenter.taps import Tap
from bot.presenter.wording import Family, Wording
from bot.rules.rating import ESTABLISHED, whole
from render.charts.ranked_table import RankedRow, RankedTable

PROVISIONAL = "?"

TITLE = Family("leaderboard.by_", Measure)
HEAD = Family("leaderboard.head_", Measure)


def leaderboard_card(
    wording: Wording, board: Leaderboard, theme: str = "club", private: bool = False
) -> Card:
    """Returns a page of the leaderboard. Only a `private` card points out its reader's row."""
    season, month = board.season, board.month
    scope = wording.say("leaderboard.month" if month else "leaderboard.season", season=season)
    title = wording.say(TITLE[board.measure], scope=scope)
    by_pr = board.measure is Measure.PR
    if not board.rows:
        key = "leaderboard.no_pr" if by_pr else "leaderboard.empty"
        empty = Panel(Accent.QUIET, wording.say(key, n=LEAST_DECISIONS))
        return Card(title, [[table_button(wording)]], panel=empty)
    shown, reader = list(board.rows), board.own if private else None
    told = [_row(wording, board, row, row == reader) for row in shown]
    if board.own and board.own not in shown:
        shown.append(board.own)
        told += ["…", _row(wording, board, board.own, private)]
    if by_pr:
        told.append(wording.say("leaderboard.about_pr", n=LEAST_DECISIONS))
    elif any(map(is_provisional, shown)):
        told.append(provisional_note(wording))
    told.append(page_number(wording, board.page, board.pages))
    to = partial(LeaderboardPage, measure=board.measure, month=month, season=season)
    export = Button(wording.say("button.export_ratings"), ExportRatings(season))
    rows = page_rows(wording, board.page, board.pages, to, [[table_button(wording), export]])
    card = Card(title, rows, panel=Panel(Accent.TURN, lines(*told)))
    if not wording.can_attach:
        return card
    table = _table(wording, board, shown, scope)
    table = replace(table, marked=shown.index(reader) if reader else None, theme=theme)
    return replace(card, picture=table, alt=_alt(wording, table))


def is_provisional(row: Ranked) -> bool:
    return row.standing.experience < ESTABLISHED


def provisional_note(wording: Wording) -> str:
    return wording.say("leaderboard.provisional", mark=PROVISIONAL, n=ESTABLISHED)


def rating_text(row: Ranked) -> str:
    return f"{whole(row.standing.rating)}{PROVISIONAL * is_provisional(row)}"


def record_text(wording: Wording, row: Ranked) -> str:
    standing = row.standing
    return wording.say(
        "profile.record", wins=standing.wins, losses=standing.losses, n=standing.points
    )


def _row(wording: Wording, board: Leaderboard, row: Ranked, is_reader: bool) -> str:
    if row.pr is None:
        figure = rating_text(row)
        opponents = wording.say("leaderboard.opponents", n=row.standing.opponents)
        details = f"{record_text(wording, row)} · {opponents}"
    else:
        figure = wording.say("history.pr", pr=pr_text(row.pr))
        details = wording.say("leaderboard.decisions", n=row.decisions)
    first = wording.say("leaderboard.row", rank=row.rank, player=row.player, rating=figure)
    if board.ratings_only:
        return first
    if not wording.on_discord:
        return f"{first} · {details}"
    return lines(wording.say("leaderboard.own", row=first) if is_reader else first, small(details))


def _table(wording: Wording, board: Leaderboard, shown: list[Ranked], scope: str) -> RankedTable:
    columns = list(dict.fromkeys([board.measure, Measure.RATING, Measure.WINS, Measure.POINTS]))
    if board.ratings_only:
        columns = [Measure.RATING]
    elif board.measure is Measure.PR:
        columns = [Measure.PR, Measure.WINS]
    names = names_of(wording, [row.player for row in shown])
    rows = [
        RankedRow(
            row.rank,
            names[at],
            tuple(_cell(row, column) for column in columns),
            apart=at == len(board.rows),
        )
        for at, row in enumerate(shown)
    ]
    # A picture may be shared long after "this month".
    subtitle = wording.say("leaderboard.subtitle", scope=board.month or scope)
    heads = tuple(wording.say(HEAD[column]) for column in columns)
    return RankedTable(wording.say("leaderboard.title"), subtitle, heads, tuple(rows))


def _cell(row: Ranked, column: Measure) -> str:
    match column:
        case Measure.RATING:
            return rating_text(row)
        case Measure.WINS:
            return f"{row.standing.wins}–{row.standing.losses}"
        case Measure.POINTS:
            return str(row.standing.points)
        case Measure.PR:
            return pr_text(row.pr)


def _alt(wording: Wording, table: RankedTable) -> str:
    places = "; ".join(f"{row.place}. {row.names[0]}, {row.cells[0]}" for row in table.rows)
    return wording.say("leaderboard.alt", head=table.heads[0], places=places)[:ALT_LIMIT]


class ExportRatings(Tap, verb="export_ratings"):
    season: int


class LeaderboardPage(Tap, verb="leaderboard"):
    page: int
    measure: Measure
    month: str
    season: int
