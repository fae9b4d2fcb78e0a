"""Runs the jobs that are due."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any

from bot.app.core.errors import Cause
from bot.app.core.places import Shards
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobFunction, JobKind
from bot.rules.errors import Refusal
from data import jobs
from data.errors import StorageError
from data.jobs import Job

TICK_SECONDS = 0.5
STOP_SECONDS = 2
SET_ASIDE_SECONDS = 300
"""How long a job waits after its function has met a bug."""

logger = logging.getLogger(__name__)


class Runner:
    def __init__(self, services: Services, functions: Mapping[JobKind, JobFunction]) -> None:
        self._services = services
        self._functions = {kind.name: function for kind, function in functions.items()}
        self._slots = {kind.name: asyncio.Semaphore(kind.at_once) for kind in functions}
        self._slow = {kind.name for kind in functions if kind.is_slow}
        self._running: dict[tuple[str, int], tuple[asyncio.Task[None], float]] = {}
        self._ended: dict[Job, float | None] = {}
        self._storing = asyncio.Lock()
        self._loop: asyncio.Task[None] | None = None

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        """Returns the jobs that are running, or waiting for a slot."""
        return [task for task, _ in self._running.values()]

    @property
    def longest_wait(self) -> float:
        """Returns the seconds since the oldest unfinished job was taken up, slow kinds aside."""
        now = time.monotonic()
        began = (since for (kind, _), (_, since) in self._running.items() if kind not in self._slow)
        return now - min(began, default=now)

    def start(self, served: Callable[[], Awaitable[Shards]]) -> None:
        """Keeps running what comes due. Before each look, `served` says for which servers."""
        self._loop = asyncio.create_task(self._keep_looking(served))

    async def stop(self) -> None:
        """Lets the jobs under way finish if they are quick: a send cut short may be repeated."""
        if self._loop:
            self._loop.cancel()
            await finish([self._loop, *self.tasks], within=STOP_SECONDS)

    async def start_due(self, shards: Shards) -> None:
        """Starts each job as a task of its own, so that a slow or broken one holds up no other."""
        reader, now = self._services.db.reader, self._services.now()
        for kind, subject_id, _ in await jobs.due(reader, self._functions, now, shards):
            if (kind, subject_id) not in self._running:
                task = asyncio.create_task(self._run(kind, subject_id))
                self._running[kind, subject_id] = task, time.monotonic()

    async def run_due(self, shards: Shards) -> bool:
        """Runs what is due and waits for it. Returns whether there was anything."""
        was_busy = bool(self._running)
        await self.start_due(shards)
        if tasks := self.tasks:
            await asyncio.wait(tasks)
        return was_busy or bool(tasks)

    async def _keep_looking(self, served: Callable[[], Awaitable[Shards]]) -> None:
        while True:
            try:
                await self.start_due(await served())
            except StorageError as error:
                logger.error("jobs are waiting for the database: %s", error)
            except Exception:
                logger.exception("could not look for jobs")
            await asyncio.sleep(TICK_SECONDS)

    async def _run(self, kind: str, subject_id: int) -> None:
        services = self._services
        try:
            async with self._slots[kind]:
                # It may have been put off or done while it waited for its slot.
                job = await jobs.get(services.db.reader, kind, subject_id, services.now())
                if job is None:
                    return
                again_at = self._ended[job] if job in self._ended else await self._call(job)
            await self._store(job, again_at)
        except StorageError as error:
            logger.error("the job '%s' for %d stays due: %s", kind, subject_id, error)
        finally:
            del self._running[kind, subject_id]

    async def _call(self, job: Job) -> float | None:
        try:
            return await self._functions[job.kind](self._services, job.subject_id)
        except StorageError:
            raise
        except Exception as error:
            if isinstance(error, Refusal) and error.cause is Cause.GONE:
                # Its subject was erased meanwhile.
                return None
            logger.exception("the job '%s' for %d failed", job.kind, job.subject_id)
            return self._services.now() + SET_ASIDE_SECONDS

    async def _store(self, job: Job, again_at: float | None) -> None:
        """Jobs that end together share a transaction, so that moves wait for one and not many."""
        if await jobs.get(self._services.db.reader, job.kind, job.subject_id) != job:
            return
        self._ended[job] = again_at
        async with self._storing:
            if batch := dict(self._ended):
                async with self._services.db.transaction() as db:
                    for each, at in batch.items():
                        await jobs.finish(db, each, at)
                for each in batch:
                    del self._ended[each]


async def finish(tasks: Iterable[asyncio.Task[Any]], within: float) -> None:
    """Waits for these tasks, and cancels those that take longer."""
    if running := list(tasks):
        _, late = await asyncio.wait(running, timeout=within)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)
