"""The one task that does what no request is waiting for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.app import delivery, schedule
from bot.app.club import Club
from bot.discord_ui.courier import Courier
from data.errors import StorageError
from data.old_boards import OldBoard
from data.servers import Shards

TICK_SECONDS = 0.5
JOBS_AT_ONCE = 16

logger = logging.getLogger(__name__)


class Background:
    def __init__(self, club: Club, courier: Courier, shards: Callable[[], Shards]) -> None:
        """`shards` gives those that are connected now."""
        self._club = club
        self._courier = courier
        self._shards = shards
        self._jobs: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(JOBS_AT_ONCE)

    async def run(self) -> None:
        try:
            while True:
                try:
                    await self._tick()
                except StorageError as error:
                    logger.error("background work is waiting for the database: %s", error)
                except Exception:
                    logger.exception("background work failed")
                await asyncio.sleep(TICK_SECONDS)
        finally:
            for job in self._jobs.values():
                job.cancel()
            await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    async def _tick(self) -> None:
        await self._courier.forget_shrunk()
        agenda = await schedule.agenda(self._club, self._shards())
        for match_id in agenda.behind:
            if not self._courier.lock(match_id).locked():
                self._start("show", match_id, partial(self._courier.show, match_id))
        for match_id in agenda.due:
            self._start("attend", match_id, partial(self._attend, match_id))
        for board in agenda.old_boards:
            self._start("shrink", board.match_id, partial(self._shrink, board))

    def _start(self, kind: str, match_id: int, work: Callable[[], Awaitable[None]]) -> None:
        """Each job is a task of its own, so that one slow or broken match holds up no other."""

        async def job() -> None:
            try:
                async with self._slots:
                    await work()
            except StorageError as error:
                logger.error("match %d: could not %s: %s", match_id, kind, error)
            except Exception:
                logger.exception("match %d: could not %s, and is set aside", match_id, kind)
                with suppress(StorageError):
                    await schedule.set_aside(self._club, match_id)
            finally:
                del self._jobs[kind, match_id]

        if (kind, match_id) not in self._jobs:
            self._jobs[kind, match_id] = asyncio.create_task(job())

    async def _shrink(self, board: OldBoard) -> None:
        await delivery.postpone_shrinking(self._club, board)
        await self._courier.shrink(board)

    async def _attend(self, match_id: int) -> None:
        await schedule.attend(self._club, match_id)
