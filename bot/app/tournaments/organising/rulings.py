"""Setting and correcting results."""

from dataclasses import replace
from enum import StrEnum, auto

from bot.app.core import sight
from bot.app.core.callers import Caller, Person
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.tournaments import advancing
from bot.app.tournaments.announcements import LOSERS, News
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of_entrant, load_fixture
from bot.app.tournaments.organising.organiser import Asked, Confirmation, Organiser
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import UNDER_WAY, Status, entry_of, load
from bot.rules.errors import Refusal
from bot.tournaments.competition import Kind, Result


class Ruling(StrEnum):
    ADJUDICATED = auto()
    FORFEIT = auto()
    DOUBLE_FORFEIT = auto()
    REPLAY = auto()


async def fixture_between(
    services: Services, by: Organiser, tournament_id: int, winner: Person, loser: Person
) -> tuple[int, int]:
    """Returns the ID of two people's latest fixture, and the winner's entrant ID."""
    db = services.db.reader
    tournament = await load(db, tournament_id, by.caller)
    won, lost = await entry_of(db, tournament, winner), await entry_of(db, tournament, loser)
    for fixture in reversed(await fixtures_of_entrant(db, won.id)):
        if fixture.second_id and fixture.opponent_of(won.id) == lost.id:
            return fixture.id, won.id
    raise Refusal(EventCause.NO_SUCH_FIXTURE)


async def rule(
    services: Services,
    by: Organiser,
    fixture_id: int,
    ruling: Ruling,
    winner_id: int,
    agreed: tuple[Asked, int] | None,
) -> Confirmation | None:
    """Rules on a fixture.

    `agreed` is what was confirmed, and is asked anew if things have moved on.
    """
    async with services.db.transaction() as db:
        fixture = await load_fixture(db, fixture_id)
        tournament = await load(db, fixture.tournament_id, by.caller)
        tournament.require(*UNDER_WAY, Status.FINISHED)
        if fixture.undone:
            raise Refusal(EventCause.FIXTURE_CLOSED)
        overview = await overview_of(db, tournament)
        if ruling is Ruling.REPLAY and not results.is_replayable(overview, fixture):
            raise Refusal(EventCause.ROUND_CLOSED)
        later = _to_undo(overview, fixture, ruling, winner_id)
        undone = [each for each in later if results.begun([each])]
        await by.check_impartial(db, tournament, [fixture, *undone])
        sides = [overview.parties[each] for each in (winner_id, fixture.opponent_of(winner_id))]
        asked, lost = Asked.CORRECT if fixture.kind else Asked.RULE, len(undone)
        if agreed != (asked, lost):
            return Confirmation(asked, tournament, sides, lost)

        # The ruling is posted before the news of what it calls off.
        await by.announce(db, tournament, News(ruling), [side.id for side in sides], lost)
        pinged = [winner_id, fixture.opponent_of(winner_id)][LOSERS.get(News(ruling), slice(0))]
        for each in later:
            await results.undo(services, db, each, told=pinged)
        if ruling is Ruling.REPLAY:
            await results.reopen(services, db, fixture)
            await results.strike_out(services, db, fixture)
        else:
            winner = None if ruling is Ruling.DOUBLE_FORFEIT else winner_id
            await results.impose(services, db, fixture, Result(Kind(ruling), winner))
        for each in (fixture, *undone):
            await results.excuse_no_shows(db, each)
        if tournament.status is Status.FINISHED:
            await advancing.reopen(services, db, tournament.id)
    return None


def _to_undo(overview: Overview, fixture: Fixture, ruling: Ruling, winner_id: int) -> list[Fixture]:
    """The same winner keeps their later matches. The loser may gain or lose a consolation."""
    same_winner = fixture.winner_id == winner_id and ruling in (Ruling.ADJUDICATED, Ruling.FORFEIT)
    same_for_loser = (fixture.kind is Kind.FORFEIT) == (ruling is Ruling.FORFEIT)
    if fixture.kind is None or (same_winner and same_for_loser):
        return []
    return results.resting_on(overview, fixture, same_winner)


async def before_voiding(services: Services, caller: Caller, match_id: int) -> Confirmation | None:
    """Returns the question to ask if voiding this match would undo later ones that have begun."""
    db = services.db.reader
    table = await loading.load_for_its_result(db, match_id, caller)
    if not table.match.over or (fixture := await results.fixture_of(db, table)) is None:
        return None
    overview = await overview_of(db, await load(db, fixture.tournament_id))
    lost = results.begun(results.resting_on(overview, fixture))
    if lost and results.is_replayable(overview, fixture):
        event = overview.tournament
        if not await sight.seen_among(db, caller, "tournaments", [event.id]):
            event = replace(event, name=f"#{event.id}")
        return Confirmation(Asked.VOID, event, table.sides, lost)
    return None
