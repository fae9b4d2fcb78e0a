"""An organiser puts someone in one of a league's divisions, before the draw."""

from bot.app.core.callers import Person
from bot.app.core.services import Services
from bot.app.tournaments import entering
from bot.app.tournaments.announcements import News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.organising.organiser import Organiser
from bot.app.tournaments.tournament import Status, change, entry_of, find_entry, load
from bot.rules.errors import Refusal
from bot.tournaments.competition import Format
from data.play import tournaments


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
