"""Processes that do heavy work away from the bot's interpreter, and can be killed at any moment."""

import asyncio
import heapq
import logging
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from pebble import ProcessPool

T = TypeVar("T")

# Pebble reports the death of a process as an OSError.
_FAILURES = (BrokenExecutor, ImportError, OSError, MemoryError)

logger = logging.getLogger(__name__)


class WorkerFailed(Exception):
    """The process died, could not start or ran out of time. The next job gets a new one."""


class Pool:
    """Starts a process only when a job needs one. The lowest rank is served first."""

    def __init__(self, size: int, niceness: int, idle_seconds: float | None = None) -> None:
        """A process that has had no job for `idle_seconds` ends, which frees its memory."""
        self._workers = [_Worker(niceness, idle_seconds) for _ in range(size)]
        self._free = list(self._workers)
        self._waiting: list[tuple[float, int, asyncio.Future[_Worker]]] = []
        self._numbers = count()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    async def run(self, work: Callable[[], T], rank: float, seconds: float) -> T:
        """Runs the work within `seconds` of its start, or raises WorkerFailed. Cancelling ends
        it."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[_Worker] = loop.create_future()
        heapq.heappush(self._waiting, (rank, next(self._numbers), turn))
        self._hand_out()
        try:
            return await (await turn).do(work, seconds)
        finally:
            if turn.done() and not turn.cancelled():
                self._free.append(turn.result())
                # Not at once, so that this caller's next job is ranked against those waiting.
                loop.call_soon(self._hand_out)

    async def close(self) -> None:
        while self._waiting:
            self._waiting.pop()[-1].cancel()
        await asyncio.gather(*(worker.close() for worker in self._workers))

    def _hand_out(self) -> None:
        while self._free and self._waiting:
            turn = heapq.heappop(self._waiting)[-1]
            if not turn.cancelled():
                # The one freed last, whose process is likeliest to be running already.
                turn.set_result(self._free.pop())


class _Worker:
    """A pool of one, so that a process killed at the wrong moment can wedge no other."""

    def __init__(self, niceness: int, idle_seconds: float | None) -> None:
        self._niceness = niceness
        self._idle_seconds = idle_seconds
        # Starting and ending a process block. In a shared thread they could wait behind anything.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="worker")
        self._pool: ProcessPool | None = None
        self._job: asyncio.Future[Any] | None = None
        self._retirement: asyncio.TimerHandle | None = None
        self._closed = False

    async def do(self, work: Callable[[], T], seconds: float) -> T:
        if self._closed:
            raise asyncio.CancelledError
        if self._retirement:
            self._retirement.cancel()
        loop = asyncio.get_running_loop()
        try:
            # The limit is kept here because Pebble's own starts only once a worker takes the job.
            async with asyncio.timeout(seconds):
                job = loop.create_task(self._send(work))
                self._job = job
                return await job
        except _FAILURES as error:
            logger.warning("a worker failed, and is replaced: %r", error)
            self._stop()
            raise WorkerFailed from error
        except asyncio.CancelledError:
            self._stop()
            raise
        finally:
            self._job = None
            if self._pool and self._idle_seconds is not None:
                self._retirement = loop.call_later(self._idle_seconds, self._stop)

    async def close(self) -> None:
        self._closed = True
        if self._job:
            self._job.cancel()
        self._stop()
        # The thread works in order, so this waits for the process to end.
        await asyncio.get_running_loop().run_in_executor(self._thread, lambda: None)

    async def _send(self, work: Callable[[], T]) -> T:
        try:
            return await self._schedule(work)
        except BrokenExecutor:
            # Pebble gives up for good on a pool whose process dies without a job. This job has
            # not begun, so it is not to blame and goes to a new process.
            logger.warning("an idle worker died, and is replaced")
            self._stop()
            return await self._schedule(work)

    async def _schedule(self, work: Callable[[], T]) -> T:
        if self._pool is None:
            self._pool = _pool_of_one(self._niceness)
        loop = asyncio.get_running_loop()
        try:
            sent = await loop.run_in_executor(self._thread, self._pool.schedule, work)
        except RuntimeError as error:
            raise BrokenExecutor from error
        result: T = await asyncio.wrap_future(sent)
        return result

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            self._thread.submit(pool.stop)
            self._thread.submit(pool.join)


def _pool_of_one(niceness: int) -> "ProcessPool":
    # These take a megabyte, which a bot that has needed no worker is spared.
    from multiprocessing import get_context

    from pebble import ProcessPool

    context: Any = get_context("spawn")
    return ProcessPool(1, initializer=_prepare_process, initargs=[niceness], context=context)


def _prepare_process(niceness: int) -> None:
    os.environ.pop("DISCORD_TOKEN", None)
    # People's moves come before any of this work.
    if hasattr(os, "nice"):
        os.nice(niceness)
