"""Reviews for a front end that does not wait for one, but asks again until it is ready."""

import asyncio
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.core.callers import Caller
from bot.app.core.rate_limits import PEOPLE_KEPT, Allowance, RateLimits
from bot.app.core.services import Services
from bot.app.study import reviews
from bot.engine.review_queue import Progress

OUTCOME_SECONDS = 60
"""A failure is told to whoever asks within this long of it. After that, asking starts afresh."""


class TurnsReviewed(NamedTuple):
    done: int
    total: int
    """It is 0 until the match has been read."""


@dataclass
class _Work:
    task: asyncio.Task[None] = field(init=False)
    progress: Progress | None = None


class BackgroundReviews:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._running: dict[tuple[int, int], _Work] = {}
        self._outcomes: TTLCache[tuple[int, int], BaseException | None] = TTLCache(
            PEOPLE_KEPT, OUTCOME_SECONDS, services.now.steady
        )

    def ask(self, caller: Caller, match_id: int, redo: bool) -> TurnsReviewed | None:
        """Returns how far the review has got, or None once it is stored, or raises its failure.

        Only the first asking starts the work, and counts towards the person's limit.
        """
        services, key = self._services, (caller.user_id, match_id)
        if key in self._outcomes:
            if failure := self._outcomes.pop(key, None):
                raise failure
            return None

        def ended(task: asyncio.Task[None]) -> None:
            del self._running[key]
            if not task.cancelled():
                self._outcomes[key] = task.exception()

        if key not in self._running:
            services[RateLimits].spend(Allowance.REVIEWS, caller.user_id)
            work = self._running[key] = _Work()
            work.task = asyncio.create_task(self._review(work, caller, match_id, redo))
            work.task.add_done_callback(ended)
        progress = self._running[key].progress
        return TurnsReviewed(progress.done, progress.total) if progress else TurnsReviewed(0, 0)

    async def _review(self, work: _Work, caller: Caller, match_id: int, redo: bool) -> None:
        services = self._services
        async with services.reviews.admitting(caller.user_id):
            reviewable = await reviews.of_match(services, caller, match_id, redo)
            work.progress = await reviews.start(services, caller, reviewable)
            if work.progress:
                await asyncio.wait([work.progress.task])
                work.progress.result()
