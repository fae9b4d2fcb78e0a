"""Letting a latecomer into an event that has begun, or bringing an entrant back."""

from bot.app.core.callers import Person
from bot.app.core.services import Services
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import new_row
from bot.app.tournaments.overview import Overview
from bot.app.tournaments.tournament import OPEN_THREADS, change
from bot.rules.errors import Refusal
from bot.tournaments.admission import Admission, Circumstances, admit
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


def has_room(overview: Overview) -> bool:
    """Whether the entries and results leave a latecomer a place, however late in a season it is."""
    is_full = len(overview.entries) >= overview.tournament.options.entry_limit
    return not is_full and _admission(overview, _NOBODY, half_season_gone=False) is not None


def _admission(overview: Overview, entrant_id: int, half_season_gone: bool) -> Admission | None:
    begun = {each.slot for each in overview.fixtures if each.is_open and each.match_id}
    by_withdrawal = {each.slot for each in overview.fixtures if each.by_withdrawal}
    facts = Circumstances(begun, by_withdrawal, half_season_gone)
    return admit(overview.competition, entrant_id, facts)


async def let_in(
    services: Services, db: Transaction, overview: Overview, entrant_id: int, person: Person
) -> Admission:
    """Gives an entrant their place, or refuses. `overview` is from before a latecomer's entry."""
    tournament, now = overview.tournament, services.now()
    ends_at, season = tournament.season_ends_at, tournament.options.time_allowed or 0
    admission = _admission(overview, entrant_id, ends_at is not None and now > ends_at - season / 2)
    if admission is None:
        raise Refusal(_NO_PLACE[tournament.options.format], player=person.unstored())
    entrant = admission.entrant
    await tournaments.update_entrant(
        db,
        entrant_id,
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
    await OPEN_THREADS.schedule(db, tournament.id, now)
    await change(services, db, tournament.id)
    return admission
