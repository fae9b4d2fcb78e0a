"""Gives players back the time that the bot spent down or cut off."""

from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.rules.clock import Pace
from data import heartbeats, matches

# After this long, live players will have looked away, and must be called back to the board.
LONG_ABSENCE = 90


async def note_alive(services: Services, shards: Shards) -> None:
    async with services.db.transaction() as db:
        await heartbeats.put(db, shards, services.now())


async def give_back(services: Services, shards: Shards, also: float = 0, away: float = 0) -> None:
    """Return the time since these shards were last noted alive, or at least `also` seconds.

    `away` is how long they have been cut off in all, when that has been credited bit by bit.
    """
    async with services.db.transaction() as db:
        now = services.now()
        for shard in shards.ids:
            one = Shards(shards.total, (shard,))
            last = await heartbeats.last(db, shards.total, shard)
            if (lost := max(0 if last is None else now - last, also)) > 0:
                await matches.give_time(db, one, lost, now)
            if max(lost, away) > LONG_ABSENCE:
                await matches.restart_turns(db, one, Pace.LIVE, now)
        await heartbeats.put(db, shards, now)
