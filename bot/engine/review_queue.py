"""The reviews that are being read or worked out, and how they share the machine."""

import asyncio
import math
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import partial
from typing import Any, TypeVar

from bot.engine.pool import Pool, WorkerFailed
from bot.engine.reviews import TURNS_EACH, Batches, Review, grade_batch, summarise_batches
from bot.engine.workers import IDLE_SECONDS, REVIEW_SECONDS, WORKERS, Engine
from bot.rules.errors import Refusal
from bot.rules.match import Seat

T = TypeVar("T")

MAX_REVIEWS = 40
MAX_UNREAD = 100
MAX_UNREAD_BYTES = 50_000_000
SMALL_FILE_BYTES = 100_000
CHECK_SECONDS = 20
LAST = math.inf
"""The rank of work that nobody is waiting for."""


class QueueLimit(StrEnum):
    ONE_REVIEW = auto()
    REVIEWS_FULL = auto()
    REVIEW_CUT_OFF = auto()
    READING_FAILED = auto()


@dataclass
class Progress:
    total: int
    done: int = 0
    task: asyncio.Task[Review] = field(init=False)
    stopped_by: QueueLimit = QueueLimit.REVIEW_CUT_OFF
    asker: asyncio.Future[Hashable] = field(default_factory=asyncio.Future)
    """The first person to ask for it, once anybody has."""

    def result(self) -> Review:
        """Returns the finished task's review, or raises Refusal if it was stopped."""
        if self.task.cancelled():
            raise Refusal(self.stopped_by)
        return self.task.result()


class ReviewQueue:
    """The engine's next batch goes to whoever has had the least of its time, so a short review
    passes any number of long ones. A review that nobody has asked for comes after them all."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # A process for each, so that a refusal never waits while a long record is replayed.
        self._checker = Pool(1, niceness=5)
        self._reader = Pool(1, niceness=10, idle_seconds=IDLE_SECONDS)
        self._running: dict[str, Progress] = {}
        self._people: set[Hashable] = set()
        self._seconds_had: defaultdict[Hashable, float] = defaultdict(float)
        self._unread_bytes = 0
        self._abandoned = False
        self._reading: set[asyncio.Task[object]] = set()
        self.watched: set[int] = set()
        """The progress notes that a request in this process is keeping up to date."""

    @asynccontextmanager
    async def admitting(self, person: Hashable) -> AsyncIterator[None]:
        """Allows a person one review at a time, from reading their file to its last turn."""
        if person in self._people:
            raise Refusal(QueueLimit.ONE_REVIEW)
        self._people.add(person)
        try:
            yield
        finally:
            self._people.remove(person)

    @contextmanager
    def holding(self, size: int) -> Iterator[None]:
        """Reserves room for a file until it is read. Large files never shut out small ones."""
        if size > SMALL_FILE_BYTES and self._unread_bytes + size > MAX_UNREAD_BYTES:
            raise Refusal(QueueLimit.REVIEWS_FULL)
        self._unread_bytes += size
        try:
            yield
        finally:
            self._unread_bytes -= size

    async def check(self, size: int, function: Callable[..., T], *arguments: object) -> T:
        """Runs a quick test of a record's limits in another process, the smallest first."""
        return await self._aside(self._checker, partial(function, *arguments), size, CHECK_SECONDS)

    async def read(self, size: float, function: Callable[..., T], *arguments: object) -> T:
        """Runs the replay of a record in another process, the smallest first."""
        return await self._aside(self._reader, partial(function, *arguments), size, REVIEW_SECONDS)

    def start(
        self,
        key: str,
        turns: Batches,
        winner: Seat | None,
        keep: Callable[[Review], Awaitable[None]] | None = None,
        person: Hashable = None,
    ) -> Progress:
        """Joins the review with this `key` if one is under way, asked for or not."""
        self._require_engine()
        if key not in self._running and len(self._asked_for()) >= MAX_REVIEWS:
            self._make_room(turns.total)
        progress = self.start_unasked(key, turns, winner, keep)
        if not progress.asker.done():
            progress.asker.set_result(person)
        return progress

    def start_unasked(
        self,
        key: str,
        turns: Batches,
        winner: Seat | None,
        keep: Callable[[Review], Awaitable[None]] | None = None,
    ) -> Progress:
        """Starts a review that uses one worker, and only when no other work wants it."""
        self._require_engine()
        if key in self._running:
            return self._running[key]

        async def review() -> Review:
            graded = await self._grade_all(turns, progress)
            finished = await self._engine.review(0, summarise_batches, graded, winner)
            if keep:
                await keep(finished)
            return finished

        def leave(_: object) -> None:
            if self._running.get(key) is progress:
                del self._running[key]
            if not self._asked_for():
                self._seconds_had.clear()

        progress = self._running[key] = Progress(turns.total)
        progress.task = asyncio.create_task(review())
        progress.task.add_done_callback(leave)
        return progress

    def abandon(self) -> None:
        """Ends all the work at once, and takes no more."""
        self._abandoned = True
        for task in (*self._reading, *(progress.task for progress in self._running.values())):
            task.cancel()

    async def close(self) -> None:
        self.abandon()
        await asyncio.gather(self._checker.close(), self._reader.close())

    def _require_engine(self) -> None:
        if self._abandoned:
            raise Refusal(QueueLimit.REVIEW_CUT_OFF)
        self._engine.require()

    def _asked_for(self) -> dict[str, Progress]:
        return {key: each for key, each in self._running.items() if each.asker.done()}

    def _make_room(self, turns: int) -> None:
        """The review with most left to do gives its place to one that is under half as long."""
        left = {key: progress.total - progress.done for key, progress in self._asked_for().items()}
        longest = max(left, key=left.__getitem__)
        if left[longest] <= 2 * turns:
            raise Refusal(QueueLimit.REVIEWS_FULL)
        progress = self._running.pop(longest)
        progress.stopped_by = QueueLimit.REVIEWS_FULL
        progress.task.cancel()

    async def _aside(self, pool: Pool, work: Callable[[], T], size: float, seconds: float) -> T:
        if self._abandoned:
            raise Refusal(QueueLimit.REVIEW_CUT_OFF)
        if pool.waiting >= MAX_UNREAD:
            raise Refusal(QueueLimit.REVIEWS_FULL)
        task = asyncio.create_task(pool.run(work, size, seconds))
        self._reading.add(task)
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
            self._reading.remove(task)
        if task.cancelled():
            raise Refusal(QueueLimit.REVIEW_CUT_OFF)
        try:
            return task.result()
        except WorkerFailed:
            raise Refusal(QueueLimit.READING_FAILED) from None

    async def _grade_all(self, turns: Batches, progress: Progress) -> list[bytes]:
        graded: dict[int, bytes] = {}
        batches, asker = range(len(turns.pickled)), progress.asker

        async def grade(at: int, rank: float) -> float:
            graded[at], seconds = await self._engine.review(rank, grade_batch, turns.pickled[at])
            progress.done = min(len(graded) * TURNS_EACH, progress.total)
            return seconds

        async def grade_until_asked() -> None:
            for at in batches:
                if not asker.done():
                    await grade(at, LAST)

        async def keep_grading(waiting: Iterator[int]) -> None:
            for at in waiting:
                seconds = await grade(at, self._seconds_had[asker.result()])
                self._seconds_had[asker.result()] += seconds

        unasked = asyncio.create_task(grade_until_asked())
        graders = []
        try:
            either: list[asyncio.Future[Any]] = [unasked, asker]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if unasked.done():
                unasked.result()
            # A batch that is still waiting in last place is asked for again, at its new rank.
            waiting = (at for at in batches if at not in graded)
            graders = [asyncio.create_task(keep_grading(waiting)) for _ in range(WORKERS)]
            await asyncio.gather(*graders)
        finally:
            for grader in (unasked, *graders):
                grader.cancel()
        return [graded[at] for at in batches]
