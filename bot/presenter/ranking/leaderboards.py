"""The leaderboard as text."""

from bot.app.ranking.leaderboard import Leaderboard, Measure, Ranked
from bot.presenter import taps
from bot.presenter.cards import Card, lines
from bot.presenter.paging import page_buttons
from bot.presenter.wording import Family, Wording
from bot.rules.rating import ESTABLISHED, whole

PROVISIONAL = "?"

TITLE = Family("leaderboard.by_", Measure)


def leaderboard_card(wording: Wording, board: Leaderboard) -> Card:
    season, month = board.season, board.month
    scope = wording.say("leaderboard.month" if month else "leaderboard.season", season=season)
    title = wording.say(TITLE[board.measure], scope=scope)
    if not board.rows:
        return Card(lines(title, wording.say("leaderboard.empty")))
    shown = list(board.rows)
    told = [title, *(_row(wording, row, row == board.own) for row in shown)]
    if board.own and board.own not in shown:
        shown.append(board.own)
        told += ["…", _row(wording, board.own, own=True)]
    if any(row.standing.experience < ESTABLISHED for row in shown):
        told.append(wording.say("leaderboard.provisional", mark=PROVISIONAL, n=ESTABLISHED))
    if board.pages == 1:
        return Card(lines(*told))
    told.append(wording.say("page.number", page=board.page, pages=board.pages))
    turning = page_buttons(
        wording,
        board.page,
        board.pages,
        lambda n: taps.LeaderboardPage(n, board.measure, month, season),
    )
    return Card(lines(*told), [turning])


def rating_text(row: Ranked) -> str:
    standing = row.standing
    return f"{whole(standing.rating)}{PROVISIONAL * (standing.experience < ESTABLISHED)}"


def _row(wording: Wording, row: Ranked, own: bool) -> str:
    standing = row.standing
    text = wording.say(
        "leaderboard.row",
        rank=row.rank,
        player=row.player,
        rating=rating_text(row),
        wins=standing.wins,
        losses=standing.losses,
        n=standing.points,
        opponents=wording.say("leaderboard.opponents", n=standing.opponents),
    )
    return wording.say("leaderboard.own", row=text) if own and wording.on_discord else text
