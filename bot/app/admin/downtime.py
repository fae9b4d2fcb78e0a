"""Gives players back the time that the bot spent down, cut off or unable to take their moves."""

import asyncio
from collections.abc import Mapping
from typing import NamedTuple

from bot.app.admin import calendar
from bot.app.core.places import Shards
from bot.app.core.services import Services
from bot.app.groups import group
from bot.app.matches.challenges.challenge import load_challenge, rewrite_message
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.table import SHOW_BOARD
from bot.app.tournaments.fixtures.fixture import FIXTURE_CARD
from bot.app.tournaments.tournament import EVENT_CARD
from bot.rules.clock import LIVE_PACES
from data import jobs
from data.club import traces
from data.club.servers import ShardSet
from data.play import deadlines, holds, reports
from data.storage.database import Transaction

# After this long, live players will have looked away, and must be called back to the board.
LONG_ABSENCE = 90
# Less than this between our clock and the system's is not worth moving every deadline for.
SMALL_DRIFT = 1


class Away(NamedTuple):
    silence: float
    """Seconds to give back at least, for a connection that was dead before that was noticed."""
    so_far: float
    """How long it has been cut off in all, since that is given back bit by bit."""


async def keep_time(services: Services, serving: Shards, away: Mapping[int, Away]) -> None:
    """Set our clock by the system's, and move the stored deadlines so that nobody loses by it.

    A shard that is `away`, or has just come back, gets all the time since it was last noted.
    The hashes of forgotten people go here too, once their rules have ended.
    """
    clock = services.now
    async with services.db.transaction() as db:
        now, steady = clock.reading()
        drift = now - clock()
        lost = dict.fromkeys(serving.ids, drift if abs(drift) > SMALL_DRIFT else 0)
        for shard, absence in away.items():
            last = await deadlines.last_serving(db, serving.total, shard)
            since = 0 if last is None else now - last
            # It is negative when the system clock was put back, and then deadlines go back too.
            lost[shard] = max(since, absence.silence) if since >= 0 else since
        for shard, seconds in lost.items():
            one = Shards(serving.total, (shard,))
            await give_back(db, one, seconds, now, away[shard].so_far if shard in away else 0)
        await traces.remove_ended(db, now)
        await deadlines.note_serving(db, Shards(serving.total, tuple(lost)), now)
    clock.set(now, steady)


async def tell_pages(services: Services, shards: Shards) -> None:
    """Tells the pages at these shards' tables that their clocks have stopped or started."""
    for server_id, match_id in await deadlines.playing(services.db.reader, shards):
        services[Feed].tell(Change(server_id, match_id, can_wait=True))
        # Otherwise every page would be sent its table before anyone's play was heard.
        await asyncio.sleep(0)


async def give_back(
    db: Transaction, shards: ShardSet, seconds: float, now: float, away_so_far: float = 0
) -> None:
    """Moves every feature's promised times by these seconds, which are negative for a clock that
    was put back. A feature that stores such a time adds its line here."""
    if seconds < 0:
        await jobs.move_back(db, shards, -seconds)
        await calendar.bring_back(db, shards, -seconds, now)
    if seconds:
        for match_id in await deadlines.shift_matches(db, shards, seconds, now):
            await rewrite_message(db, await load_challenge(db, match_id), now)
        await holds.shift(db, shards, seconds, now)
        await reports.shift(db, shards, seconds)
        await deadlines.shift_servers(db, shards, seconds, now)
        for group_id in await deadlines.shift_groups(db, shards, seconds, now):
            await group.outdate(db, await group.load(db, group_id), now)
        leagues = await deadlines.shift_seasons(db, shards, seconds)
        for event_id in leagues + await deadlines.shift_events(db, shards, seconds, now):
            await EVENT_CARD.outdate(db, event_id, now)
        for fixture_id in await deadlines.shift_fixtures(db, shards, seconds, now):
            await FIXTURE_CARD.outdate(db, fixture_id, now)
    if max(seconds, away_so_far) > LONG_ABSENCE:
        for match_id in await deadlines.restart_turns(db, shards, LIVE_PACES):
            await SHOW_BOARD.schedule(db, match_id, now)
