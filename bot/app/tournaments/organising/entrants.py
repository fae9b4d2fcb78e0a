"""Adding, removing and replacing entrants, and placing them in a league's divisions."""

from bot.app.core.callers import Person
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.tournaments import advancing, entering, latecomers
from bot.app.tournaments.announcements import News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import fixtures_of_entrant
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import (
    UNDER_WAY,
    Entry,
    Status,
    change,
    entry_of,
    find_entry,
    load,
)
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.tournaments.admission import is_out
from bot.tournaments.competition import Format
from data.club import players
from data.play import tournaments
from data.storage.database import Transaction


async def add(services: Services, by: Organiser, tournament_id: int, person: Person) -> None:
    """Enters someone, or brings back an entrant who left or did not show."""
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        is_drawn = tournament.status in (*UNDER_WAY, Status.FINISHED)
        if is_drawn and (entry := await find_entry(db, tournament, person)):
            overview = await overview_of(db, tournament)
            if is_out(overview.competition, entry.id):
                await _bring_back(services, db, by, overview, entry, person)
                return
        await entering.enter(services, db, tournament, person)
        entry = await entry_of(db, tournament, person)
        await by.announce(db, tournament, News.ADDED, [entry.player_id])


async def _bring_back(
    services: Services,
    db: Transaction,
    by: Organiser,
    overview: Overview,
    entry: Entry,
    person: Person,
) -> None:
    """An event that has finished goes on, if the entrant has a match to play in it."""
    tournament, news = overview.tournament, News.BROUGHT_BACK
    if tournament.status is Status.FINISHED:
        if not latecomers.has_match_to_return_to(overview, entry.id, services.now()):
            raise Refusal(EventCause.EVENT_OVER)
        await advancing.reopen(services, db, tournament.id)
        news = News.BROUGHT_BACK_AFTER_END
    await by.announce(db, tournament, news, [entry.player_id])
    admission = await latecomers.let_in(services, db, overview, entry.id, person)
    # A refusal here takes the return back, with the rest of the transaction.
    changed = [each for each in overview.fixtures if each.slot in admission.undone]
    await by.check_impartial(
        db, tournament, [each for each in changed if each.kind and each.second_id]
    )


async def remove(
    services: Services, by: Organiser, tournament_id: int, person: Person, sure: bool
) -> Confirmation | None:
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        entry = await entering.still_in(db, tournament, person)
        still_open = [each for each in await fixtures_of_entrant(db, entry.id) if each.is_open]
        await by.check_impartial(db, tournament, still_open)
        if tournament.status in UNDER_WAY and not sure:
            return Confirmation(Asked.REMOVE, tournament, [person.unstored()])
        await by.announce(db, tournament, News.REMOVED, [entry.player_id])
        await entering.take_out(services, db, tournament, entry, Ending.AWARDED)
    return None


async def replace(
    services: Services, by: Organiser, tournament_id: int, old: Person, new: Person, sure: bool
) -> Confirmation | None:
    """The newcomer takes over the place with its results. Its open matches start again."""
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        entry = await entering.still_in(db, tournament, old)
        if await find_entry(db, tournament, new):
            raise Refusal(EventCause.ALREADY_ENTERED, player=new.unstored())
        await entering.refuse_if_forgotten_in(db, tournament, new)
        still_open = [each for each in await fixtures_of_entrant(db, entry.id) if each.is_open]
        await by.check_impartial(db, tournament, still_open)
        player = await new.enrol(db, tournament.server_id)
        if tournament.status in UNDER_WAY and not sure:
            named = [old.unstored(), player]
            return Confirmation(Asked.REPLACE, tournament, named, results.begun(still_open))
        await tournaments.update_entrant(db, entry.id, player_id=player.id, no_shows=0)
        for fixture in still_open:
            await results.reopen(services, db, fixture)
            await results.strike_out(services, db, fixture)
        await change(services, db, tournament_id)
        await by.announce(db, tournament, News.REPLACED, [entry.player_id, player.id])
    return None


async def stored_person(services: Services, by: Organiser, user_id: int) -> Person:
    """Looks up the person that a confirmation is about, since its button holds only an ID."""
    row = await players.find(services.db.reader, by.caller.server_id, user_id)
    if row is None:
        raise Refusal(Cause.GONE)
    return Person(user_id, row.name, row.username)


async def place(
    services: Services, by: Organiser, tournament_id: int, person: Person, division: int | None
) -> None:
    """Fixes someone's division before the draw, or with None leaves it to the draw again.

    Someone who has not joined is entered.
    """
    async with services.db.transaction() as db:
        league = await load(db, tournament_id, by.caller)
        if league.options.format is not Format.LEAGUE:
            raise Refusal(EventCause.NOT_A_LEAGUE)
        league.require(Status.OPEN)
        is_new = division and await find_entry(db, league, person) is None
        if is_new:
            await entering.enter(services, db, league, person)
        entry = await entry_of(db, league, person)
        await tournaments.update_entrant(db, entry.id, placed_in=division)
        await change(services, db, league.id)
        if is_new:
            await by.announce(db, league, News.ADDED, [entry.player_id])
