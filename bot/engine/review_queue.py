"""The reviews that are being worked out."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.engine.grading import Grade, Turn, grade
from bot.engine.reviews import Review, summarise
from bot.engine.workers import WORKERS, Engine, Priority
from bot.rules.errors import Refusal
from bot.rules.match import Seat

MAX_REVIEWS = 8


class Crowding(StrEnum):
    ONE_REVIEW = auto()
    REVIEWS_FULL = auto()


@dataclass
class Progress:
    total: int
    done: int = 0
    task: asyncio.Task[Review] = field(init=False)


class ReviewQueue:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._running: dict[str, Progress] = {}
        self._people: set[Hashable] = set()

    @asynccontextmanager
    async def admitting(self, person: Hashable) -> AsyncIterator[None]:
        """One review a person at a time, from reading their file to its last turn."""
        if person in self._people:
            raise Refusal(Crowding.ONE_REVIEW)
        self._people.add(person)
        try:
            yield
        finally:
            self._people.remove(person)

    def start(
        self,
        key: str,
        turns: list[Turn],
        winner: Seat | None,
        keep: Callable[[Review], Awaitable[None]] | None = None,
    ) -> Progress:
        """Joins the review with this `key` if one is under way."""
        if outage := self._engine.outage:
            raise Refusal(outage)
        if key in self._running:
            return self._running[key]
        if len(self._running) >= MAX_REVIEWS:
            raise Refusal(Crowding.REVIEWS_FULL)

        async def review() -> Review:
            try:
                finished = summarise(await self._grade_all(turns, progress), winner)
                if keep:
                    await keep(finished)
                return finished
            finally:
                del self._running[key]

        progress = self._running[key] = Progress(len(turns))
        progress.task = asyncio.create_task(review())
        return progress

    def abandon(self) -> None:
        for progress in self._running.values():
            progress.task.cancel()

    async def _grade_all(self, turns: list[Turn], progress: Progress) -> list[Grade]:
        """A turn is a job, so the computer's move never waits for more than one."""
        grades: list[Grade] = []
        for at in range(0, len(turns), 4 * WORKERS):
            jobs = [
                self._engine.run(Priority.REVIEW, grade, t) for t in turns[at : at + 4 * WORKERS]
            ]
            grades += await asyncio.gather(*jobs)
            progress.done = len(grades)
        return grades
