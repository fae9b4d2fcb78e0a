"""Ending a Swiss or lives event before its last round."""

from dataclasses import replace

from bot.app.core.services import Services
from bot.app.tournaments.announcements import News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import Fixture
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.overview import overview_of
from bot.app.tournaments.tournament import UNDER_WAY, Status, change, load
from bot.rules.errors import Refusal
from bot.tournaments.competition import Format, Kind
from bot.tournaments.formats import champions


async def end_early(
    services: Services, by: Organiser, tournament_id: int, sure: bool
) -> Confirmation | None:
    """Calls off the open matches, after which the event finishes like any other, as it stands."""
    async with services.db.transaction() as db:
        tournament = await load(db, tournament_id, by.caller)
        tournament.require(*UNDER_WAY)
        if tournament.options.format not in (Format.SWISS, Format.LIVES):
            raise Refusal(EventCause.CANNOT_END_EARLY)
        overview = await overview_of(db, tournament)
        dropped = _not_to_count(overview.fixtures)
        kept = tuple(each.pairing for each in overview.fixtures if each not in dropped)
        if not kept:
            raise Refusal(EventCause.NO_RESULTS_YET)
        ended = replace(overview.competition, pairings=kept, ended_early=True)
        leaders = champions(ended)
        await by.check_impartial(db, tournament, [each for each in dropped if each.match_id])
        if not sure:
            named = [overview.parties[each] for each in leaders]
            return Confirmation(Asked.END, tournament, named, results.begun(dropped))
        await by.announce(db, tournament, News.ENDED_EARLY)
        for fixture in dropped:
            await results.undo(services, db, fixture)
        await change(services, db, tournament_id, ended_early=True, status=Status.RUNNING)
    return None


def _not_to_count(fixtures: list[Fixture]) -> list[Fixture]:
    """Returns the open matches, and the bye of a round in which no match has been decided."""
    decided = {each.round for each in fixtures if each.kind not in (None, Kind.BYE)}
    return [each for each in fixtures if each.is_open or each.round not in decided]
