"""The one task that does what no request is waiting for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.app.errors import Reason
from bot.app.servers.server import Shards
from bot.discord_ui.gateway.shard_uptime import ShardUptime
from bot.discord_ui.tasks import finish
from bot.rules.errors import Refusal
from data.errors import StorageError

TICK_SECONDS = 0.5
STOP_SECONDS = 2

Item = TypeVar("Item", bound=Hashable)

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Duty(Generic[Item]):
    """One kind of background work. An item stays due until doing it has stored that it is not."""

    name: str
    due: Callable[[Shards], Awaitable[Iterable[Item]]]
    do: Callable[[Item], Awaitable[None]]
    set_aside: Callable[[Item], Awaitable[None]] | None = None
    """Puts off an item on which `do` met a bug."""
    at_once: int = 16
    """Each duty has its own slots, so a backlog in one cannot hold up another."""


class Background:
    def __init__(self, duties: Sequence[Duty[Any]], uptime: ShardUptime) -> None:
        self._duties = duties
        self._uptime = uptime
        self._jobs: dict[tuple[str, Hashable], asyncio.Task[None]] = {}
        self._slots = {duty.name: asyncio.Semaphore(duty.at_once) for duty in duties}
        self._task = asyncio.create_task(self._run())

    @property
    def jobs(self) -> list[object]:
        return list(self._jobs.values())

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
        # First, so that time lost to a stall is given back before any clock is looked at.
        await self._uptime.beat()
        if self._uptime.stalled:
            return
        for duty in self._duties:
            for item in await self._due(duty):
                # Each is a task of its own, so that one slow or broken item holds up no other.
                if (duty.name, item) not in self._jobs:
                    self._jobs[duty.name, item] = asyncio.create_task(self._do(duty, item))

    async def _due(self, duty: Duty[Item]) -> Iterable[Item]:
        try:
            return await duty.due(self._uptime.serving)
        except StorageError as error:
            logger.error("could not find what to %s: %s", duty.name, error)
        except Exception:
            logger.exception("could not find what to %s", duty.name)
        return ()

    async def _do(self, duty: Duty[Item], item: Item) -> None:
        try:
            async with self._slots[duty.name]:
                await duty.do(item)
        except StorageError as error:
            logger.error("could not %s %s: %s", duty.name, item, error)
        except Exception as error:
            if isinstance(error, Refusal) and error.cause is Reason.GONE:
                # It was erased meanwhile.
                return
            logger.exception("could not %s %s", duty.name, item)
            if duty.set_aside:
                with suppress(StorageError):
                    await duty.set_aside(item)
        finally:
            del self._jobs[duty.name, item]
