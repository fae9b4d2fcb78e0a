"""Each view of a club's page, made of the cards that Discord is shown.

A view is asked for by its place, such as `event/3/2`, which is also the page's fragment.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import NamedTuple

from babel.dates import format_datetime

from bot.app.admin.club_page import NOWHERE, Visit
from bot.app.core import club
from bot.app.core.parties import Party
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.app.tournaments.tournament import UNDER_WAY, Status
from bot.presenter.cards import Card, Menu, lines
from bot.presenter.matches import narration, results
from bot.presenter.matches.move_list import move_lines
from bot.presenter.matches.table_views import table_card
from bot.presenter.matches.watching import title
from bot.presenter.ranking.leaderboards import LeaderboardPage, leaderboard_card
from bot.presenter.taps import Tap
from bot.presenter.tournaments.event_cards import STATUS
from bot.presenter.tournaments.places.series import SeriesPage, series_card
from bot.presenter.tournaments.places.standings import standings_card
from bot.presenter.tournaments.taps import StandingsPage
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import escape
from bot.rules.match import Seat
from render.pictures import Picture
from render.scene import Scene

PAST_EVENTS = 10
SERIES_SHOWN = 6
MOVES_SHOWN = 10


class Link(NamedTuple):
    place: str
    text: str


class Section(NamedTuple):
    """Its texts are in our own markup."""

    heading: str
    text: str = ""
    """Where there is a picture, this says the same, and is folded away."""
    picture: Picture | None = None
    alt: str = ""
    links: Sequence[Link] = ()
    turning: Sequence[Link] = ()


async def view(visit: Visit, wording: Wording, kind: str, number: int, page: int) -> list[Section]:
    """Raises Refusal for something that is gone or is not for all to see."""
    match kind:
        case "leaderboard":
            return [await _leaderboard(visit, wording, number)]
        case "event":
            return await _event(visit, wording, number, page)
        case "series":
            return [await _series(visit, wording, number, page)]
        case "match":
            return await _match(visit, wording, number)
    return [
        _watching(wording, await visit.tables()),
        await _events(visit, wording),
        await _leaderboard(visit, wording, 1),
        *await _all_series(visit, wording),
    ]


def _paged(heading: str, card: Card, turns: type[Tap], place: str) -> Section:
    """Makes links of the card's buttons that turn its pages."""
    buttons = [each for row in card.rows if not isinstance(row, Menu) for each in row]
    turning = [
        Link(f"{place}/{getattr(each.tap, 'page', 1)}", each.label)
        for each in buttons
        if each.enabled and isinstance(each.tap, turns)
    ]
    text = card.panel.text if card.panel else card.text
    return Section(heading, text, card.picture, card.alt, turning=turning)


async def _leaderboard(visit: Visit, wording: Wording, page: int) -> Section:
    board, heading = await visit.leaderboard(page), wording.say("leaderboard.title")
    if not board.rows:
        return Section(heading, wording.say("club_page.no_results"))
    return _paged(heading, leaderboard_card(wording, board), LeaderboardPage, "leaderboard")


def _watching(wording: Wording, tables: list[Table]) -> Section:
    """The order is by number, so that a link does not move away under a finger."""
    in_order = sorted(tables, key=lambda table: -table.id)
    links = [Link(f"match/{table.id}", title(wording, table)) for table in in_order]
    empty = "" if links else wording.say("club_page.no_matches")
    return Section(wording.say("watch.title"), empty, links=links)


async def _events(visit: Visit, wording: Wording) -> Section:
    events, zone = await visit.events(), (await club.of(visit.services, visit.caller)).zone
    current = [each for each in events if not each.ended_at]
    current.sort(key=lambda each: each.status not in UNDER_WAY)
    links = []
    for each in current + [each for each in events if each.ended_at][:PAST_EVENTS]:
        details = wording.say(STATUS[each.status])
        if at := each.ended_at or (each.starts_at if each.status is Status.OPEN else None):
            form = "d MMM y" if each.ended_at else "EEE d MMM, HH:mm z"
            when = datetime.fromtimestamp(at, zone)
            details += f" · {format_datetime(when, form, zone, wording.language)}"
        links.append(Link(f"event/{each.id}", lines(f"**{escape(each.name)}**", details)))
    empty = "" if links else wording.say("club_page.no_events")
    return Section(wording.say("club_page.events"), empty, links=links)


async def _event(visit: Visit, wording: Wording, number: int, page: int) -> list[Section]:
    overview = await visit.event(number)
    tournament = overview.tournament
    heading = f"{escape(tournament.name)} · {wording.say(STATUS[tournament.status])}"
    if not overview.fixtures:
        entered = wording.say("event.entered", count=len(overview.entries))
        names = ", ".join(map(wording.name, overview.parties.values()))
        return [Section(heading, lines(entered, names))]
    to_page = partial(StandingsPage, number)
    card = await asyncio.to_thread(
        lambda: standings_card(wording, overview.sheet, None, page or None, to_page)
    )
    sections = [_paged(heading, card, StandingsPage, f"event/{number}")]
    if tournament.status in UNDER_WAY:
        own = {each.match_id for each in overview.fixtures}
        sections.append(_watching(wording, [t for t in await visit.tables() if t.id in own]))
    return sections


async def _all_series(visit: Visit, wording: Wording) -> list[Section]:
    links = []
    for each in (await visit.all_series())[:SERIES_SHOWN]:
        details = wording.say("series.subtitle", year=str(each.year), n=len(each.events))
        links.append(
            Link(f"series/{each.events[0].id}", lines(f"**{escape(each.name)}**", details))
        )
    return [Section(wording.say("club_page.series"), links=links)] if links else []


async def _series(visit: Visit, wording: Wording, number: int, page: int) -> Section:
    ranking = await visit.series_with(number)
    card = series_card(wording, ranking, NOWHERE, page, "club")
    return _paged(escape(ranking.series.name), card, SeriesPage, f"series/{number}")


async def _match(visit: Visit, wording: Wording, number: int) -> list[Section]:
    table, happened = await visit.table(number)
    # In a chouette each opponent has a cube and a result of their own.
    has_one_stake = table.terms.group is not GroupKind.CHOUETTE

    def finish(scene: Scene) -> Scene:
        return scene if has_one_stake else replace(scene, cube=None, banner="")

    earlier, news = happened[:-1], happened[-1:]
    card = table_card(
        wording, Card(""), table, Seat.CHALLENGER, earlier, news, None, Party(), finish
    )
    if table.match.over:
        status = results.headline(wording, table) if has_one_stake else ""
    else:
        actor = narration.label(wording, table, table.match.actor)
        status = wording.say("more.waiting", player=actor)
    moves = list(move_lines(wording, table, happened))[-MOVES_SHOWN:]
    return [
        Section(title(wording, table), card.alt and escape(card.alt), card.picture, card.alt),
        Section(status or wording.say("button.moves"), lines(*moves)),
    ]
