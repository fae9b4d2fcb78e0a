"""A league's season: the divisions that it inherits, and the one end of all its matches."""

import asyncio

from bot.app.core.services import Services
from bot.app.tournaments.options import DAY
from bot.app.tournaments.overview import overview_of
from bot.app.tournaments.tournament import Status, Tournament, change
from bot.tournaments.competition import Format
from bot.tournaments.divisions import Finish
from bot.tournaments.promotion import finishes
from data.play import tournaments
from data.storage.database import Reader, Transaction

SEASONS_SEARCHED = 200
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


async def divisions_earned(db: Reader, tournament: Tournament) -> dict[int, Finish]:
    """Returns divisions by player ID, from this channel's last league of that name, or its last.

    A league in another channel is left out, because this one's viewers may not be shown it.
    """
    if tournament.options.format is not Format.LEAGUE:
        return {}
    rows = await tournaments.latest(db, tournament.server_id, [Status.FINISHED], SEASONS_SEARCHED)
    leagues = [each for each in map(Tournament.of, rows) if each.options.format is Format.LEAGUE]
    seasons = [each for each in leagues if each.channel_id == tournament.channel_id]
    if not seasons:
        return {}
    name = tournament.name.casefold()
    # By creation, since correcting an old season gives it a new ending time.
    last = await overview_of(db, max(seasons, key=lambda s: (s.name.casefold() == name, s.id)))
    earned = await asyncio.to_thread(finishes, last.competition)
    return {entry.player_id: earned[entry.id] for entry in last.entries if entry.id in earned}
