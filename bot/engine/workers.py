"""Runs engine jobs in processes that can be killed, most urgent first."""

import asyncio
import importlib.util
import logging
import multiprocessing
import os
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum, auto
from functools import partial
from itertools import count
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from bot.engine import sage
from bot.rules.errors import Refusal

T = TypeVar("T")

WORKERS = 2
SEARCH_SECONDS = 20
TRIES = 3
MAX_WAITING = 200
REST_SECONDS = 30
"""How long an engine that cannot run is left alone before it is tried again."""

_WORKER_FAILURES = (ProcessExpired, BrokenExecutor, ImportError, OSError)

logger = logging.getLogger(__name__)


class Outage(StrEnum):
    ENGINE_MISSING = auto()
    ENGINE_BROKEN = auto()
    ENGINE_BUSY = auto()


class Priority(IntEnum):
    MOVE = auto()
    ADVICE = auto()
    REVIEW = auto()


@dataclass(order=True, frozen=True, slots=True)
class _Job:
    priority: Priority
    number: int
    work: Callable[[], Any] = field(compare=False)
    outcome: asyncio.Future[Any] = field(compare=False)


class Engine:
    """Starts nothing until it is first used."""

    def __init__(self) -> None:
        self._queue: asyncio.PriorityQueue[_Job] = asyncio.PriorityQueue()
        self._numbers = count()
        self._workers: list[asyncio.Task[None]] = []
        self._idle = 0
        self._broken_until = 0.0

    @property
    def outage(self) -> Outage | None:
        if not self._workers and importlib.util.find_spec("bgsage") is None:
            return Outage.ENGINE_MISSING
        return Outage.ENGINE_BROKEN if time.monotonic() < self._broken_until else None

    async def run(self, priority: Priority, function: Callable[..., T], *arguments: object) -> T:
        """Raises Refusal with an Outage."""
        if outage := self.outage:
            raise Refusal(outage)
        if self._queue.qsize() >= MAX_WAITING and priority is not Priority.REVIEW:
            raise Refusal(Outage.ENGINE_BUSY)
        outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        job = _Job(priority, next(self._numbers), partial(function, *arguments), outcome)
        self._queue.put_nowait(job)
        if self._queue.qsize() > self._idle and len(self._workers) < WORKERS:
            self._workers.append(asyncio.create_task(self._work()))
        return await outcome

    async def close(self) -> None:
        for worker in self._workers:
            worker.cancel()
        await asyncio.gather(*self._workers, return_exceptions=True)
        self._workers.clear()
        while not self._queue.empty():
            self._queue.get_nowait().outcome.cancel()

    async def _work(self) -> None:
        worker = _Worker()
        try:
            while True:
                self._idle += 1
                try:
                    job = await self._queue.get()
                finally:
                    self._idle -= 1
                try:
                    await self._settle(job, worker)
                finally:
                    job.outcome.cancel()
        finally:
            await worker.stop()

    async def _settle(self, job: _Job, worker: "_Worker") -> None:
        # The caller may give up at any moment, which leaves nobody to tell.
        with suppress(asyncio.InvalidStateError):
            for _ in range(TRIES):
                if job.outcome.done() or self.outage:
                    break
                try:
                    job.outcome.set_result(await worker.do(job.work))
                    return
                except _WORKER_FAILURES:
                    continue
                except Exception as error:
                    job.outcome.set_exception(error)
                    return
            else:
                # One position that it chokes on must not stop everyone's games.
                try:
                    await worker.do(sage.warm_up)
                except Exception:
                    self._broken_until = time.monotonic() + REST_SECONDS
            job.outcome.set_exception(Refusal(Outage.ENGINE_BROKEN))


class _Worker:
    """A pool of one, so that a process killed at the wrong moment can wedge no other."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None

    async def do(self, work: Callable[[], T]) -> T:
        if self._pool is None:
            context: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_prepare_process, context=context)
        try:
            # The limit is kept here because Pebble's own starts only once a worker takes the job.
            async with asyncio.timeout(SEARCH_SECONDS):
                return await asyncio.wrap_future(await asyncio.to_thread(self._pool.schedule, work))
        except _WORKER_FAILURES as error:
            logger.warning("an engine worker failed, and is replaced: %r", error)
            await self.stop()
            raise

    async def stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)


def _prepare_process() -> None:
    os.environ.pop("DISCORD_TOKEN", None)
    # People's moves come before any search.
    if hasattr(os, "nice"):
        os.nice(5)
