"""Knows which shards are connected, and has the clocks credited for the time when one is not."""

import logging
import time

from bot.app import downtime
from bot.app.club import Club
from data.errors import StorageError
from data.servers import Shards

BEAT_SECONDS = 5
# discord.py takes up to this long to notice that a connection has gone silent.
SILENCE_SECONDS = 60

logger = logging.getLogger(__name__)


def _uptime() -> float:
    """Unlike the plain monotonic clock on Linux, this goes on while the machine sleeps."""
    boot = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if boot is None else time.clock_gettime(boot)


class Presence:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._total = 1
        self._connected: set[int] = set()
        # Shards that are away, or back but not yet credited, with any silence before they left.
        self._owed: dict[int, float] = {}
        self._left_at: dict[int, float] = {}
        self._last_beat = self._last_heard = _uptime()

    @property
    def serving(self) -> Shards:
        """The shards whose clocks can be trusted now."""
        return Shards(self._total, tuple(self._connected - self._owed.keys()))

    def heard(self) -> None:
        self._last_heard = _uptime()

    async def connected(self, shard: int, total: int) -> None:
        """Its transaction queues ahead of any move that the shard brings."""
        self._total = total
        self._owed.setdefault(shard, 0)
        self._connected.add(shard)
        try:
            await self._credit(shard)
        except StorageError as error:
            logger.error("shard %d waits for the database: %s", shard, error)

    def disconnected(self, shard: int) -> None:
        self._connected.discard(shard)
        self._left_at.setdefault(shard, _uptime())
        self._owed.setdefault(shard, min(_uptime() - self._last_heard, SILENCE_SECONDS))

    async def beat(self, force: bool = False) -> None:
        since = _uptime() - self._last_beat
        if since < BEAT_SECONDS and not force:
            return
        # A long gap means that the process was frozen, or could not write: nobody could move.
        stalled = since > 3 * BEAT_SECONDS
        await (downtime.give_back if stalled else downtime.note_alive)(self._club, self.serving)
        for shard in list(self._owed):
            await self._credit(shard)
        self._last_beat = _uptime()

    async def _credit(self, shard: int) -> None:
        silence = self._owed.get(shard, 0)
        away = _uptime() - self._left_at.get(shard, _uptime())
        await downtime.give_back(self._club, Shards(self._total, (shard,)), silence, away)
        if shard in self._connected:
            self._left_at.pop(shard, None)
            self._owed.pop(shard, None)
        else:
            self._owed[shard] = 0
