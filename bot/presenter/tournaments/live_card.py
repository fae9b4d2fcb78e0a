"""An event's card once it is drawn: its bracket or table, and links to the matches being played."""

from collections.abc import Sequence
from dataclasses import replace

from bot.app.core.places import Link, Where
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.tournament import UNDER_WAY
from bot.presenter.cards import Card, lines, paragraphs, room_beside, small
from bot.presenter.tournaments.event_cards import event_card
from bot.presenter.tournaments.names import Names
from bot.presenter.tournaments.places.standings import public_page
from bot.presenter.wording import Wording

MOST_LINKS = 8
LONGEST_NAME = 20


def live_card(wording: Wording, overview: Overview, now: float) -> Card:
    """Returns the event's card. Ranking a large field takes a while, so call it in a thread.

    The picture's description says what it shows. Where no picture may be attached, the card does.
    """
    card = event_card(wording, overview, now)
    names = Names(wording, overview.sheet, LONGEST_NAME)
    if card.panel is None or (page := public_page(names)) is None:
        return card
    more = "" if page.is_all else small(wording.say("event.other_pages"))
    room = room_beside(card.all_text, more, "\n" * 6)
    # As text, the bracket and the links share the room.
    links = _links(names, overview, room if wording.can_attach else room // 2)
    table = "" if wording.can_attach else _first_lines(page.told, room - _size(links))
    status, _, terms = card.panel.text.partition("\n\n")
    panel = replace(card.panel, text=paragraphs(status, lines(table, more), links, terms))
    if not wording.can_attach:
        return replace(card, panel=panel)
    return replace(card, panel=panel, picture=page.picture, alt=page.alt)


def _links(names: Names, overview: Overview, room: int) -> str:
    """Lists the open matches that have a thread, with those that have begun first."""
    wording, tournament = names.wording, overview.tournament
    live = [each for each in overview.fixtures if each.is_open and each.thread_id]
    if tournament.status not in UNDER_WAY or not live:
        return ""
    told = []
    for fixture in sorted(live, key=lambda each: each.is_waiting)[:MOST_LINKS]:
        first, second = map(names.written, fixture.entrant_ids)
        link = wording.link(Link(Where(tournament.server_id, fixture.thread_id or 0)))
        told.append(wording.say("event.live_match", first=first, second=second, link=link))
    for kept in range(len(told), 0, -1):
        rest = wording.say("event.more_matches", n=len(live) - kept) if kept < len(live) else ""
        if _size(text := lines(*told[:kept], rest and small(rest))) <= room:
            return text
    return ""


def _first_lines(told: Sequence[str], room: int) -> str:
    for kept in range(len(told), 0, -1):
        if _size(text := lines(*told[:kept], "…" * (kept < len(told)))) <= room:
            return text
    return ""


def _size(text: str) -> int:
    return room_beside() - room_beside(text)
