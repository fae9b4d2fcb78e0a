"""Runs engine jobs. Reviews have processes of their own, so no move or hint waits for one."""

import importlib.util
import time
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum, StrEnum, auto
from functools import partial
from typing import TypeVar

from bot.engine import sage
from bot.engine.pool import Pool, WorkerFailed
from bot.rules.errors import Refusal

T = TypeVar("T")

WORKERS = 2
"""This many processes work on moves and hints, and as many again on reviews."""
SEARCH_SECONDS = 20
REVIEW_SECONDS = 180
"""A review is allowed longer, because it gets only the processor time that is left over."""
IDLE_SECONDS = 60
TRIES = 3
MAX_WAITING = 200
REST_SECONDS = 30
"""How long an engine that cannot run is left alone before it is tried again."""


class Outage(StrEnum):
    ENGINE_MISSING = auto()
    ENGINE_BROKEN = auto()
    ENGINE_BUSY = auto()


class Priority(IntEnum):
    MOVE = auto()
    ADVICE = auto()


class Engine:
    """The engine's worker processes, none of which starts until it is needed."""

    def __init__(self) -> None:
        self._games = Pool(WORKERS, niceness=3)
        self._reviews = Pool(WORKERS, niceness=10, idle_seconds=IDLE_SECONDS)
        self._used = False
        self._broken_until = 0.0

    @property
    def outage(self) -> Outage | None:
        if not self._used and importlib.util.find_spec("bgsage") is None:
            return Outage.ENGINE_MISSING
        return Outage.ENGINE_BROKEN if time.monotonic() < self._broken_until else None

    def require(self) -> None:
        """Raises Refusal with an Outage if the engine cannot run."""
        if outage := self.outage:
            raise Refusal(outage)

    async def run(self, priority: Priority, function: Callable[..., T], *arguments: object) -> T:
        """Runs a move or a hint in a worker. Raises Refusal with an Outage."""
        if self._games.waiting >= MAX_WAITING:
            raise Refusal(Outage.ENGINE_BUSY)
        return await self._try(self._games, partial(function, *arguments), priority, SEARCH_SECONDS)

    async def review(self, rank: float, function: Callable[..., T], *arguments: object) -> T:
        """Runs a part of a review, the lowest rank first. Raises Refusal with an Outage."""
        return await self._try(self._reviews, partial(function, *arguments), rank, REVIEW_SECONDS)

    async def close(self) -> None:
        await self._games.close()
        await self._reviews.close()

    async def _try(self, pool: Pool, work: Callable[[], T], rank: float, seconds: float) -> T:
        for _ in range(TRIES):
            self.require()
            self._used = True
            with suppress(WorkerFailed):
                return await pool.run(work, rank, seconds)
        # One position that it chokes on must not stop everyone's games.
        try:
            await self._games.run(sage.warm_up, Priority.MOVE, SEARCH_SECONDS)
        except Exception:
            self._broken_until = time.monotonic() + REST_SECONDS
        raise Refusal(Outage.ENGINE_BROKEN)
