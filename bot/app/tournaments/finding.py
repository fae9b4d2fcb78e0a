"""Which event a request is about, and the lists of events and of a person's fixtures."""

import re
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from bot.app.core import sight
from bot.app.core.callers import Caller, Person
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.tournaments import latecomers
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of_entrant
from bot.app.tournaments.fixtures.meeting import sides_of
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import NOT_OVER, UNDER_WAY, Status, Tournament, load
from bot.rules.errors import Refusal
from data.play import fixtures, tournaments

SEARCHED = 200
KEEPS_ITS_CHANNEL = 7 * 86400
"""For this long after its end, an event is still the one that is meant in its channel."""
JUST_NOW = 3 * 3600

Preference = Sequence[Sequence[Status]]
"""Where to look for the event that is meant, in order."""

COMING: Preference = ([Status.OPEN], UNDER_WAY)
CURRENT: Preference = (NOT_OVER,)
BEING_PLAYED: Preference = (UNDER_WAY, [Status.OPEN])
PAUSED: Preference = ([Status.PAUSED], *BEING_PLAYED)
WITH_RESULTS: Preference = (UNDER_WAY, [Status.FINISHED], [Status.OPEN], [Status.CANCELLED])


async def latest(services: Services, caller: Caller) -> list[Tournament]:
    """Returns the events in the caller's sight that are not over, and then the last to end."""
    rows = await tournaments.latest_seen(services.db.reader, sight.viewer(caller), Status, SEARCHED)
    return [Tournament.of(row) for row in rows]


async def meant(
    services: Services, caller: Caller, typed: str | None, preference: Preference
) -> int:
    """Returns the event that was typed, or else the one of the caller's thread or channel.

    Only a channel with no event of its own reaches those of other channels without naming them.
    """
    db, events = services.db.reader, await latest(services, caller)
    if typed:
        name = " ".join(typed.casefold().split())
        named = [each for each in events if each.name.casefold() == name]
        # Autocomplete may send a whole choice's name, which begins with the number.
        if not named and (number := re.match(r"#?(\d{1,15})$|#(\d{1,15}) ", name)):
            numbered = int(number[1] or number[2])
            if await sight.seen_among(db, caller, "tournaments", [numbered]):
                return numbered
        events = named or [each for each in events if name in each.name.casefold()]
    elif fixture := await fixtures.in_thread(db, caller.channel_id):
        return int(fixture["tournament_id"])
    now = services.now()
    here = [
        each
        for each in events
        if each.channel_id in (caller.channel_id, caller.parent_id)
        and now - (each.ended_at or now) < KEEPS_ITS_CHANNEL
    ]
    if typed or here:
        preference = [*preference, NOT_OVER, [Status.FINISHED, Status.CANCELLED]]
    for statuses in preference:
        if found := [each for each in here or events if each.status in statuses]:
            if found[0].status in UNDER_WAY and [Status.FINISHED] in preference:
                # A correction may be for tonight's cup or for the league that shares its channel.
                found += [e for e in here if _just_finished(e, now) and e.name != found[0].name]
            if len(found) > 1 and found[0].status in NOT_OVER:
                raise Refusal(EventCause.WHICH_EVENT, n=len(found))
            return found[0].id
    raise Refusal(EventCause.NO_SUCH_EVENT if typed else EventCause.NO_EVENT)


async def meant_for_entry(
    services: Services, caller: Caller, typed: str | None, person: Person
) -> int:
    """Returns the event to add someone to. It is unclear if one that they missed has just ended."""
    db, now = services.db.reader, services.now()
    number = await meant(services, caller, typed, CURRENT)
    if typed or await fixtures.in_thread(db, caller.channel_id):
        return number
    for event in await latest(services, caller):
        is_here = event.channel_id in (caller.channel_id, caller.parent_id)
        if is_here and event.id != number and _just_finished(event, now):
            ended = await overview_of(db, event)
            entry = ended.entry_of(person.user_id)
            if entry and latecomers.has_match_to_return_to(ended, entry.id, now):
                raise Refusal(EventCause.WHICH_EVENT, n=2)
    return number


def _just_finished(event: Tournament, now: float) -> bool:
    return event.status is Status.FINISHED and now - (event.ended_at or now) < JUST_NOW


async def overview(services: Services, tournament_id: int, caller: Caller | None) -> Overview:
    """Returns an event's overview. It may be shared, since a large field may all look at once."""
    db = services.db.reader

    async def read() -> Overview:
        return await overview_of(db, await load(db, tournament_id))

    # The reading is shared, so each caller's right to it is checked first.
    await load(db, tournament_id, caller)
    return await services.event_reads.get(tournament_id, read)


class Engagement(NamedTuple):
    fixture: Fixture
    tournament: Tournament
    opponent: Party

    @property
    def due_at(self) -> float:
        return self.fixture.agreed_at or self.fixture.deadline or inf


async def agenda(services: Services, caller: Caller) -> list[Engagement]:
    """Returns the matches that the caller has yet to begin in any event, the soonest first."""
    db, found = services.db.reader, []
    for tournament_id in await tournaments.unfinished(db, caller.server_id):
        if (own := await tournaments.entrant_of(db, tournament_id, caller.user_id)) is None:
            continue
        tournament = await load(db, tournament_id)
        for fixture in await fixtures_of_entrant(db, own["id"]):
            if fixture.is_waiting:
                sides = await sides_of(db, tournament, fixture)
                opponent = sides[fixture.seat_of(own["id"]).other]
                found.append(Engagement(fixture, tournament, opponent))
    return sorted(found, key=lambda each: each.due_at)
