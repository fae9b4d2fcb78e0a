"""`/games`: a player's games and challenges, their group tables, and their fixtures."""

from collections.abc import Collection, Sequence

from bot.app.core.callers import Caller
from bot.app.games.open_games import Inbox
from bot.app.matches import clocks
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.app.tournaments.finding import Engagement
from bot.app.tournaments.options import EventPace
from bot.app.tournaments.tournament import Status
from bot.presenter.cards import Accent, Button, Card, Menu, Panel, Row, lines, small
from bot.presenter.matches import taps
from bot.presenter.matches.challenges import event_tag, kind_text, start_text
from bot.presenter.matches.holidays import challengers_holiday, holds_text
from bot.presenter.navigation import Page, page_number, page_of, page_rows
from bot.presenter.taps import Tap
from bot.presenter.tournaments.taps import OpenFixture
from bot.presenter.wording import Wording
from bot.presenter.wording.figures import score_for
from bot.presenter.wording.markup import escape, plain

# With links and long names, more would pass Discord's limit on text.
ITEMS_A_PAGE = 5

Listed = Table | Challenge


class AgendaPage(Tap, verb="agenda"):
    page: int


def inbox_page(inbox: Inbox, caller: Caller, page: int, now: float) -> Page[Listed]:
    def urgency(item: Listed) -> tuple[bool, bool, float]:
        due = clocks.deadline(item, now) if isinstance(item, Table) else item.lapses_at
        return not _awaits(item, caller), isinstance(item, Challenge), due or float("inf")

    items: list[Listed] = [*inbox.tables, *inbox.challenges]
    return page_of(sorted(items, key=urgency), page, ITEMS_A_PAGE)


def _awaits(item: Listed, caller: Caller) -> bool:
    if isinstance(item, Table):
        return caller.user_id in item.awaited_ids
    return item.opponent is not None and item.opponent.includes(caller.user_id)


def games_card(
    wording: Wording,
    listed: Page[Listed],
    caller: Caller,
    now: float,
    stranded: Collection[int],
    can_post: bool = True,
) -> Card:
    """The menu offers the `stranded` matches, which may be continued here.

    Where the bot cannot post, a parked match is only waiting for a tap, and is not called closed.
    """
    shown, page, pages = listed
    if not shown:
        return Card(wording.say("games.none"))
    told, movable = [], []
    for item in shown:
        if isinstance(item, Table):
            parts = _game(wording, item, caller, now, can_post)
            if item.id in stranded:
                movable.append(Button(plain(f"#{item.id} {parts[1]}"), taps.ContinueHere(item.id)))
        else:
            parts = _challenge(wording, item, _awaits(item, caller))
        told.append(f"`#{item.id}` " + " · ".join(filter(None, [*parts, wording.link(item.link)])))
    rows: list[Row] = [Menu("continue", wording.say("menu.continue"), movable)] if movable else []
    told.append(page_number(wording, page, pages))
    rows = page_rows(wording, page, pages, taps.GamesPage, rows)
    accent = Accent.TURN if any(_awaits(item, caller) for item in shown) else Accent.QUIET
    return Card("", rows, panel=Panel(accent, lines(*told), wording.say("games.title")))


def _game(wording: Wording, table: Table, caller: Caller, now: float, can_post: bool) -> list[str]:
    seat, length = table.seat_of(caller), table.match.length
    own_turn, score = seat in table.awaited, score_for(table.match, seat)
    return [
        wording.say("games.yours" if own_turn else "games.theirs"),
        wording.say("games.against", other=table.sides[seat.other]),
        event_tag(table),
        wording.say("games.score", score=score, n=length) if length else "",
        wording.say("games.session", score=score) if table.match.session else "",
        start_text(wording, table.terms),
        _time(wording, table, own_turn, now, can_post),
        holds_text(wording, table, now),
    ]


def _time(wording: Wording, table: Table, own_turn: bool, now: float, can_post: bool) -> str:
    if table.is_between_games:
        return wording.say("games.between", when=wording.when(clocks.abandoned_at(table)))
    if table.delivery.parked and can_post:
        return wording.say("games.parked", when=wording.when(clocks.abandoned_at(table)))
    end = clocks.deadline(table, now)
    if end is None or table.timer.started_at is None or clocks.is_held(table, now):
        return ""
    if end <= now and not own_turn:
        return wording.say("games.claimable")
    return wording.say("games.due", when=wording.when(end))


def _challenge(wording: Wording, challenge: Challenge, received: bool) -> list[str]:
    if received:
        who = wording.say("games.challenged_by", other=challenge.challenger)
    else:
        key = "games.challenging" if challenge.opponent else "games.challenging_anyone"
        who = wording.say(key, other=challenge.opponent)
    lapses = wording.say("games.lapses", when=wording.when(challenge.lapses_at))
    away = challengers_holiday(wording, challenge) if received else ""
    return [who, kind_text(wording, challenge.terms), away, lapses]


GAMES_LISTED = 10


def own_games_card(wording: Wording, tables: Sequence[Table], waiting: Sequence[Table]) -> Card:
    """Lists the tables, beginning with those that are among the games `waiting` for the person."""
    awaited = {table.id for table in waiting}
    listed = sorted(tables, key=lambda table: table.id not in awaited)[:GAMES_LISTED]
    told = [
        f"`#{table.id}` {_state(wording, table, table.id in awaited)} · {wording.link(table.link)}"
        for table in listed
    ]
    if len(tables) > GAMES_LISTED:
        told.append(wording.say("event.more", n=len(tables) - GAMES_LISTED))
    accent = Accent.TURN if listed[0].id in awaited else Accent.QUIET
    return Card("", panel=Panel(accent, lines(*told), wording.say("group.own_games")))


def _state(wording: Wording, table: Table, is_awaited: bool) -> str:
    if table.terms.group is GroupKind.TEAM:
        return wording.say("team.vote_wanted" if is_awaited else "team.waiting")
    state = wording.say("chouette.awaits_you" if is_awaited else "team.waiting")
    return f"{wording.say('chouette.name')} · {state}"


def agenda_card(wording: Wording, engagements: Sequence[Engagement], page: int) -> Card:
    """Lists the matches that a person has yet to begin in events, with a menu that opens each."""
    shown, page, pages = page_of(engagements, page, ITEMS_A_PAGE)
    if not shown:
        return Card(wording.say("agenda.none"))
    told, options = [], []
    for each in shown:
        against = wording.say("games.against", other=each.opponent)
        heading = f"{against} · 🏆 {escape(each.tournament.name)}"
        told += [heading, small(_when_to_meet(wording, each))]
        if each.tournament.options.pace is not EventPace.IN_PERSON:
            options.append(Button(plain(heading)[:100], OpenFixture(each.fixture.id)))
    rows: list[Row] = [Menu("fixture", wording.say("agenda.open"), options)] if options else []
    told.append(page_number(wording, page, pages))
    rows = page_rows(wording, page, pages, AgendaPage, rows)
    return Card("", rows, panel=Panel(Accent.INVITATION, lines(*told), wording.say("agenda.title")))


def _when_to_meet(wording: Wording, engagement: Engagement) -> str:
    fixture, tournament = engagement.fixture, engagement.tournament
    told = [kind_text(wording, fixture.terms(tournament))]
    if fixture.agreed_at:
        told.append(wording.say("agenda.agreed", when=wording.when(fixture.agreed_at, "f")))
    elif tournament.options.pace is EventPace.APPOINTMENT:
        told.append(wording.say("agenda.not_agreed"))
    in_person = tournament.options.pace is EventPace.IN_PERSON
    if in_person:
        told.append(wording.say("agenda.in_person"))
    if tournament.status is Status.PAUSED:
        told.append(wording.say("event.status_paused"))
    elif fixture.deadline:
        # One player's matches may have been given longer than the season.
        with_the_season = in_person and fixture.deadline == tournament.season_ends_at
        key = "agenda.season_ends" if with_the_season else "agenda.deadline"
        told.append(wording.say(key, when=wording.when(fixture.deadline, "f")))
    return " · ".join(told)
