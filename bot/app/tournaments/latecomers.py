"""Letting a latecomer into an event that has begun, or bringing an entrant back."""

from bot.app.core.callers import Person
from bot.app.core.services import Services
from bot.app.tournaments.announcements import News, tell
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import new_row
from bot.app.tournaments.overview import Overview, overview_of
from bot.app.tournaments.tournament import EVENT_CARD, OPEN_THREADS, Tournament, change
from bot.rules.errors import Refusal
from bot.tournaments import formats
from bot.tournaments.admission import Admission, Circumstances, admit, applied, is_out
from bot.tournaments.competition import Format
from data.play import fixtures, tournaments
from data.storage.database import Transaction

_NOBODY = 0
"""No entrant has this ID."""

_NO_PLACE = {
    Format.KNOCKOUT: EventCause.BRACKET_CLOSED,
    Format.CONSOLATION: EventCause.BRACKET_CLOSED,
    Format.SWISS: EventCause.SWISS_CLOSED,
    Format.LIVES: EventCause.LIVES_CLOSED,
    Format.LEAGUE: EventCause.LEAGUE_CLOSED,
}


def has_room(overview: Overview, now: float) -> bool:
    """Whether a latecomer would be given a place."""
    is_full = len(overview.entries) >= overview.tournament.options.entry_limit
    return not is_full and _admission(overview, _NOBODY, now) is not None


def has_match_to_return_to(overview: Overview, entrant_id: int, now: float) -> bool:
    """Whether bringing an entrant back would give a finished event something more to play."""
    ends_at = overview.tournament.season_ends_at
    admission = None if ends_at and now >= ends_at else _admission(overview, entrant_id, now)
    return admission is not None and not formats.is_over(applied(overview.competition, admission))


async def watch_closing(db: Transaction, tournament: Tournament, now: float) -> float | None:
    """Returns when a league's entry will close. Once it has, this takes Join off its card."""
    if (closes_at := tournament.entry_closes_at) is None or now < closes_at:
        return closes_at
    if (card := await EVENT_CARD.first(db, tournament.id)) and card.shown_at < closes_at:
        await EVENT_CARD.outdate(db, tournament.id, now)
    return None


def _admission(overview: Overview, entrant_id: int, now: float) -> Admission | None:
    closes_at = overview.tournament.entry_closes_at
    begun = {each.slot for each in overview.fixtures if each.is_open and each.match_id}
    by_withdrawal = {each.slot for each in overview.fixtures if each.by_withdrawal}
    facts = Circumstances(begun, by_withdrawal, closes_at is not None and now >= closes_at)
    return admit(overview.competition, entrant_id, facts)


async def let_in(
    services: Services, db: Transaction, overview: Overview, entrant_id: int, person: Person
) -> Admission:
    """Gives an entrant their place, or refuses. `overview` is from before a latecomer's entry."""
    if (admission := _admission(overview, entrant_id, services.now())) is None:
        raise Refusal(_NO_PLACE[overview.tournament.options.format], player=person.unstored())
    await _store(services, db, overview, admission)
    return admission


async def make_way(
    services: Services, db: Transaction, tournament: Tournament, entrant_id: int
) -> None:
    """Gives a consolation place back to its loser. Its holder gets another place, or is told."""
    await tournaments.update_entrant(db, entrant_id, seat=None)
    await change(services, db, tournament.id)
    overview = await overview_of(db, tournament)
    has_left = any(each.withdrawn for each in overview.entries if each.id == entrant_id)
    if has_left or not is_out(overview.competition, entrant_id):
        return
    if admission := _admission(overview, entrant_id, services.now()):
        await _store(services, db, overview, admission)
    else:
        await tell(db, News.DISPLACED, [entrant_id])


async def _store(
    services: Services, db: Transaction, overview: Overview, admission: Admission
) -> None:
    tournament, entrant = overview.tournament, admission.entrant
    await tournaments.update_entrant(
        db,
        entrant.id,
        seed=entrant.seed,
        division=entrant.division,
        first_round=entrant.first_round,
        late=entrant.late,
        seat=entrant.seat,
        withdrawn=False,
        no_shows=0,
    )
    added = list(admission.pairings)
    for fixture in (each for each in overview.fixtures if each.slot in admission.undone):
        if (again := fixture.with_result(None).pairing) in added:
            # The same two players keep their thread.
            added.remove(again)
            await results.reopen(services, db, fixture)
            await results.strike_out(services, db, fixture)
        else:
            await results.undo(services, db, fixture)
        if fixture.second_id:
            await results.excuse_no_shows(db, fixture)
    await fixtures.add(db, [new_row(tournament, pairing) for pairing in added])
    await OPEN_THREADS.schedule(db, tournament.id, services.now())
    await change(services, db, tournament.id)
