"""The boards that may lag behind their pages, and when each has its turn to follow."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.app.core.places import Where
from bot.app.matches.delivery.pacing import FOLLOW_SECONDS
from bot.app.matches.table import Table
from bot.discord_ui.transport.traffic import Traffic

TABLES_KEPT = 5000
AT_ONCE = 3
"""So few that, when the process is busy, these boards slow down and leave it to the plays."""


class Lagging:
    def __init__(self, steady: Callable[[], float], traffic: Traffic) -> None:
        self._steady = steady
        self._traffic = traffic
        self._sent_at: LRUCache[int, float] = LRUCache(TABLES_KEPT)
        self._held: LRUCache[int, Where] = LRUCache(TABLES_KEPT)
        self._slots = asyncio.Semaphore(AT_ONCE)
        self.queued: set[int] = set()
        """The IDs of the matches that are waiting for their turn, or taking it."""

    def hold(self, table: Table) -> None:
        self._held[table.id] = table.place.where

    def held_in(self, where: Where) -> list[int]:
        return [match_id for match_id, each in self._held.items() if each == where]

    def sent(self, match_id: int) -> None:
        """Notes that a board is being sent, whether or not it lagged, and whatever comes of it."""
        self._sent_at[match_id] = self._steady()
        self._held.pop(match_id, None)

    def seconds_to_wait(self, match_id: int) -> float:
        return max(self._sent_at.get(match_id, float("-inf")) + FOLLOW_SECONDS - self._steady(), 0)

    @asynccontextmanager
    async def turn(self, match_id: int) -> AsyncIterator[None]:
        """Waits behind every other post. The match leaves `queued` afterwards."""
        try:
            async with self._slots:
                await self._traffic.until_quiet()
                yield
        finally:
            self.queued.discard(match_id)
