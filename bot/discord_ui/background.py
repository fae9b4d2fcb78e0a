"""The one task that does what no request is waiting for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.app import computer, delivery, places, reviewing, schedule
from bot.app.club import Club
from bot.discord_ui.courier import Courier
from bot.discord_ui.presence import Presence
from bot.discord_ui.replies import SEND_ERRORS, describe, is_permanent
from bot.discord_ui.tasks import finish
from bot.presenter.timekeeping import notice_card
from bot.presenter.voice import Voice
from data.errors import StorageError

TICK_SECONDS = 0.5
JOBS_AT_ONCE = 16
STOP_SECONDS = 2
# Unknown channel, missing access, locked thread.
CHANNEL_CLOSED = (10003, 50001, 160005)

logger = logging.getLogger(__name__)


class Background:
    def __init__(self, club: Club, courier: Courier, presence: Presence) -> None:
        self._club = club
        self._courier = courier
        self._presence = presence
        self._jobs: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._slots = asyncio.Semaphore(JOBS_AT_ONCE)
        self._task = asyncio.create_task(self._run())

    async def stop(self) -> None:
        """Lets the jobs under way finish, if they are quick: a send cut short may be repeated."""
        self._task.cancel()
        await finish([self._task, *self._jobs.values()], within=STOP_SECONDS)

    async def _run(self) -> None:
        while True:
            try:
                await self._tick()
            except StorageError as error:
                logger.error("background work is waiting for the database: %s", error)
            except Exception:
                logger.exception("background work failed")
            await asyncio.sleep(TICK_SECONDS)

    async def _tick(self) -> None:
        await self._presence.beat()
        await self._courier.shrinker.forget_done()
        await places.purge_removed(self._club, self._presence.serving)
        await reviewing.purge_uploads(self._club)
        agenda = await schedule.agenda(self._club, self._presence.serving)
        for match_id in agenda.behind:
            if not self._courier.lock(match_id).locked():
                self._start("show", match_id, partial(self._courier.show, match_id))
        for match_id in agenda.due:
            self._start("attend", match_id, partial(self._attend, match_id))
        for board in agenda.old_boards:
            self._start(
                "shrink", board.match_id, partial(self._courier.shrinker.shrink_queued, board)
            )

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

    async def _attend(self, match_id: int) -> None:
        due = await schedule.attend(self._club, match_id)
        if due is None:
            return
        table, notice = due
        if notice is None:
            await computer.take_turns(self._club, table)
            await self._courier.show(match_id)
            return
        card = notice_card(Voice(table.server.language), table, notice, self._club.now())
        try:
            await self._courier.post(table.row.channel_id, card, f"{notice}{table.ref}")
        except SEND_ERRORS as error:
            logger.warning("match %d: its notice was not posted: %s", match_id, describe(error))
            if not is_permanent(error):
                return
            # Where the bot merely may not speak first, commands still work, and so do clocks.
            if getattr(error, "code", None) in CHANNEL_CLOSED:
                await delivery.park(self._club, table, charge=False)
                return
        await schedule.notified(self._club, table, notice)
