"""Knows which shards are connected, and has the clocks credited for the time when one is not."""

import logging
import time
from dataclasses import dataclass

from bot.app.servers import downtime
from bot.app.servers.server import Shards
from bot.app.services import Services
from data.errors import StorageError

BEAT_SECONDS = 5
# discord.py takes up to this long to notice that a connection has gone silent.
SILENCE_SECONDS = 60

logger = logging.getLogger(__name__)


def _uptime() -> float:
    """Unlike the plain monotonic clock on Linux, this goes on while the machine sleeps."""
    boot = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if boot is None else time.clock_gettime(boot)


@dataclass(slots=True)
class _Absence:
    """Lasts until the shard is back and its clocks have been credited."""

    since: float
    silence: float = 0
    """How long it had heard nothing before it was known to be gone, until that is credited."""
    back: bool = False


class ShardUptime:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._total = 1
        self._shards: dict[int, _Absence | None] = {}
        self._last_beat = self._last_heard = _uptime()

    @property
    def serving(self) -> Shards:
        """The shards whose clocks can be trusted now."""
        return Shards(self._total, tuple(n for n, absence in self._shards.items() if not absence))

    def heard(self) -> None:
        self._last_heard = _uptime()

    async def connected(self, shard: int, total: int) -> None:
        """The credit's transaction is queued at once, so it comes before any move on the shard."""
        self._total = total
        absence = self._shards[shard] = self._shards.get(shard) or _Absence(_uptime())
        absence.back = True
        try:
            await self._credit(shard, absence)
        except StorageError as error:
            logger.error("shard %d waits for the database: %s", shard, error)

    def disconnected(self, shard: int) -> None:
        silence = min(_uptime() - self._last_heard, SILENCE_SECONDS)
        absence = self._shards[shard] = self._shards.get(shard) or _Absence(_uptime(), silence)
        absence.back = False

    async def beat(self, force: bool = False) -> None:
        since = _uptime() - self._last_beat
        if since < BEAT_SECONDS and not force:
            return
        # A long gap means that the process was frozen, or could not write: nobody could move.
        stalled = since > 3 * BEAT_SECONDS
        await (downtime.give_back if stalled else downtime.note_alive)(self._services, self.serving)
        for shard, absence in list(self._shards.items()):
            if absence:
                await self._credit(shard, absence)
        self._last_beat = _uptime()

    async def _credit(self, shard: int, absence: _Absence) -> None:
        one, away = Shards(self._total, (shard,)), _uptime() - absence.since
        await downtime.give_back(self._services, one, absence.silence, away)
        absence.silence = 0
        if absence.back:
            self._shards[shard] = None
