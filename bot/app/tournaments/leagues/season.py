"""A league's season. It has one end, which is the deadline of all its matches."""

from bot.app.core.services import Services
from bot.app.tournaments.options import DAY
from bot.app.tournaments.tournament import Tournament, change
from bot.tournaments.competition import Format
from data.storage.database import Transaction

REMIND_BEFORE = (7 * DAY, DAY, 0)
"""The last is the end itself, at which only a league in person has something to be told."""


async def begin(services: Services, db: Transaction, tournament: Tournament) -> None:
    allowed = tournament.options.time_allowed
    if tournament.options.format is Format.LEAGUE and allowed:
        ends_at, passed = services.now() + allowed, reminders_due(allowed)
        await change(services, db, tournament.id, season_ends_at=ends_at, season_reminders=passed)


async def put_off(
    services: Services, db: Transaction, tournament: Tournament, seconds: float
) -> None:
    """Moves a league's end. A reminder whose time is now ahead again will be sent again."""
    if tournament.season_ends_at:
        ends_at = tournament.season_ends_at + seconds
        sent = min(tournament.season_reminders, reminders_due(ends_at - services.now()))
        await change(services, db, tournament.id, season_ends_at=ends_at, season_reminders=sent)


def reminders_due(seconds_left: float) -> int:
    return sum(seconds_left <= before for before in REMIND_BEFORE)
