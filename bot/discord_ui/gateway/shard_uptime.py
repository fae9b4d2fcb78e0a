"""Knows which shards are connected, and has the clocks credited for the time when one is not."""

import asyncio
import logging
import time
from dataclasses import dataclass

from bot.app.admin import downtime
from bot.app.admin.downtime import SMALL_DRIFT, Away
from bot.app.core.places import Shards
from bot.app.core.services import Services
from bot.app.sign_ins import Links
from bot.discord_ui.transport.traffic import Traffic
from data.errors import StorageError

BEAT_SECONDS = 5
# discord.py takes up to this long to notice that a connection has gone silent.
SILENCE_SECONDS = 60

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class _Absence:
    """Lasts until the shard is back and its clocks have been credited."""

    since: float
    silence: float = 0
    """How long it had heard nothing before it was known to be gone, until that is credited."""
    back: bool = False


class ShardUptime:
    def __init__(self, services: Services, traffic: Traffic) -> None:
        self._services = services
        self._traffic = traffic
        self._total = 1
        self._shards: dict[int, _Absence | None] = {}
        self._last_beat = self._last_heard = time.monotonic()
        self._one_at_a_time = asyncio.Lock()
        self._told_pages: tuple[int, ...] = ()

    @property
    def serving(self) -> Shards:
        """The shards whose clocks can be trusted now."""
        return Shards(self._total, tuple(n for n, absence in self._shards.items() if not absence))

    @property
    def stalled(self) -> bool:
        return self._services.now.stalled

    def is_cut_off(self, server_id: int) -> bool:
        return not self._in_reach.have(server_id)

    @property
    def _in_reach(self) -> Shards:
        return Shards(self._total, ()) if self._traffic.banned else self.serving

    async def ready_for_jobs(self) -> Shards:
        """Gives back any time that was lost, and then returns the shards whose jobs may run."""
        await self.beat()
        await self._tell_pages()
        return Shards(self._total, ()) if self.stalled else self.serving

    async def _tell_pages(self) -> None:
        """Pages show whether their clocks run, which changes as a shard goes or comes back."""
        services, before, now = self._services, self._told_pages, self._in_reach.ids
        self._told_pages = now
        if (changed := tuple(set(before) ^ set(now))) and services[Links].address:
            await downtime.tell_pages(services, Shards(self._total, changed))

    def heard(self) -> None:
        self._last_heard = time.monotonic()

    async def connected(self, shard: int, total: int) -> None:
        """The credit's transaction is queued at once, so it comes before any move on the shard."""
        self._total = total
        absence = self._shards[shard] = self._shards.get(shard) or _Absence(time.monotonic())
        absence.back = True
        try:
            await self.beat(force=True)
            await self._tell_pages()
        except StorageError as error:
            logger.error("shard %d waits for the database: %s", shard, error)

    def disconnected(self, shard: int) -> None:
        now = time.monotonic()
        silence = min(now - self._last_heard, SILENCE_SECONDS)
        absence = self._shards[shard] = self._shards.get(shard) or _Absence(now, silence)
        absence.back = False

    async def beat(self, force: bool = False) -> None:
        clock = self._services.now
        if self._traffic.banned:
            # No tap can be answered, so nobody can play.
            clock.stall()
            if not force:
                return
        right_time, _ = clock.reading()
        in_order = not clock.stalled and abs(right_time - clock()) <= SMALL_DRIFT
        if in_order and not force and time.monotonic() - self._last_beat < BEAT_SECONDS:
            return
        async with self._one_at_a_time:
            now = time.monotonic()
            absences = {shard: each for shard, each in self._shards.items() if each}
            away = {shard: Away(each.silence, now - each.since) for shard, each in absences.items()}
            await downtime.keep_time(self._services, self.serving, away)
            self._last_beat = time.monotonic()
            for shard, absence in absences.items():
                absence.silence = 0
                if absence.back:
                    self._shards[shard] = None
