"""Joining an event, checking in, and leaving it."""

from enum import StrEnum, auto

from bot.app.core import codec
from bot.app.core.callers import Caller, Person
from bot.app.core.services import Services
from bot.app.tournaments import latecomers
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import fixtures_of_entrant
from bot.app.tournaments.options import EventPace
from bot.app.tournaments.overview import overview_of
from bot.app.tournaments.tournament import (
    NOT_OVER,
    UNDER_WAY,
    Entry,
    Status,
    Tournament,
    change,
    entry_of,
    find_entry,
    load,
)
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.tournaments.competition import Format
from data.club import traces
from data.play import fixtures, tournaments
from data.storage.database import Transaction


class Joined(StrEnum):
    ENTERED = auto()
    TO_CHECK_IN = auto()
    CHECKED_IN = auto()
    IN_PERSON = auto()
    PLACED = auto()
    LATE = auto()
    LATE_WITH_FEWER_LIVES = auto()


async def join(services: Services, caller: Caller, tournament_id: int) -> tuple[Tournament, Joined]:
    """Enters the caller in a tournament. During the check-in, this also checks them in."""
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, caller)
        return tournament, await enter(services, db, tournament, caller.person)


async def enter(
    services: Services, db: Transaction, tournament: Tournament, person: Person
) -> Joined:
    tournament.require(*NOT_OVER)
    entry, begun = await find_entry(db, tournament, person), tournament.status in UNDER_WAY
    check_in_at = tournament.check_in_at
    checks_in = not begun and check_in_at is not None and services.now() >= check_in_at
    if entry and not checks_in:
        cause = EventCause.HAS_WITHDRAWN if entry.withdrawn else EventCause.ALREADY_ENTERED
        raise Refusal(cause, player=person.unstored())
    if begun:
        return await _enter_late(services, db, tournament, person)
    if entry:
        await tournaments.update_entrant(db, entry.id, checked_in=True)
    else:
        await _add(db, tournament, person, checks_in)
    await change(services, db, tournament.id)
    if check_in_at is not None and not checks_in:
        return Joined.TO_CHECK_IN
    # No match opens there, so nobody can be promised a ping.
    if tournament.options.pace is EventPace.IN_PERSON:
        return Joined.IN_PERSON
    return Joined.CHECKED_IN if checks_in else Joined.ENTERED


async def _enter_late(
    services: Services, db: Transaction, tournament: Tournament, person: Person
) -> Joined:
    overview = await overview_of(db, tournament)
    entrant_id = await _add(db, tournament, person, checked_in=False)
    admission = await latecomers.let_in(services, db, overview, entrant_id, person)
    if admission.pairings or admission.entrant.first_round == 1:
        return Joined.PLACED
    return (
        Joined.LATE if tournament.options.format is Format.SWISS else Joined.LATE_WITH_FEWER_LIVES
    )


async def _add(db: Transaction, tournament: Tournament, person: Person, checked_in: bool) -> int:
    await refuse_if_forgotten_in(db, tournament, person)
    entered = await tournaments.count_entrants(db, tournament.id)
    if entered >= tournament.options.entry_limit:
        raise Refusal(EventCause.EVENT_FULL, limit=tournament.options.entry_limit)
    await tournaments.add_entrant(
        db,
        tournament_id=tournament.id,
        player_id=(await person.enrol(db, tournament.server_id)).id,
        checked_in=checked_in,
        seed=entered + 1,
    )
    return (await entry_of(db, tournament, person)).id


async def refuse_if_forgotten_in(db: Transaction, tournament: Tournament, person: Person) -> None:
    """Refuses someone who left an event under way and comes back as new by using `/forget`."""
    if await traces.find(db, tournament.server_id, person.user_id, "tournament_id", tournament.id):
        raise Refusal(EventCause.HAS_WITHDRAWN, player=person.unstored())


async def leave(services: Services, caller: Caller, tournament_id: int, sure: bool) -> bool:
    """Withdraws the caller.

    If the event has begun and they are not yet `sure`, it changes nothing and returns False.
    """
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, caller)
        entry = await still_in(db, tournament, caller.person)
        if tournament.status in UNDER_WAY and not sure:
            return False
        await take_out(services, db, tournament, entry, Ending.CONCEDED)
    return True


async def still_in(db: Transaction, tournament: Tournament, person: Person) -> Entry:
    tournament.require(*NOT_OVER)
    entry = await entry_of(db, tournament, person)
    if entry.withdrawn:
        raise Refusal(EventCause.HAS_WITHDRAWN, player=person.unstored())
    return entry


async def take_out(
    services: Services, db: Transaction, tournament: Tournament, entry: Entry, ending: Ending
) -> None:
    """Takes an entrant out of an event. `ending` is how a match that they are playing ends."""
    if tournament.status is Status.OPEN:
        await tournaments.remove_entrant(db, entry.id)
        await change(services, db, tournament.id)
    elif tournament.status in UNDER_WAY:
        await results.withdraw(services, db, entry, ending)


async def forget(services: Services, db: Transaction, player_id: int) -> None:
    """Forgets an entrant. Their results stay, nameless, since others' places depend on them."""
    for row in await tournaments.entries_of(db, player_id):
        entry = codec.from_row(row, Entry)
        await take_out(services, db, await load(db, entry.tournament_id), entry, Ending.LEFT)
        for fixture in await fixtures_of_entrant(db, entry.id):
            await fixtures.remove_offers(db, fixture.id)
