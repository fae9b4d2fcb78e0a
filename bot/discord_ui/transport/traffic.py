"""The one way by which a request reaches Discord.

A request is never cancelled: one that is cancelled while it waits out a global 429 leaves
discord.py hanging on every later one. So it runs as a task of its own, and only the wait for it
has a time limit.
"""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable, Hashable
from contextvars import ContextVar
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord
from cachetools import TTLCache
from discord.http import Ratelimit
from discord.webhook.async_ import AsyncDeferredLock

from bot.discord_ui.transport.messages import Message
from bot.discord_ui.transport.send_errors import UPLOADS_RESTRICTED, is_permanent

# Discord allows 50 for the whole bot, and discord.py learns of that limit only by being refused.
REQUESTS_A_SECOND = 40
BAN_SECONDS = (60, 3600)
# This is longer than the 25 seconds for which discord.py repeats a request after server errors.
WAIT_SECONDS = 30
EDIT_SECONDS = 5
"""The wait for an edit that its sender will try again."""
SILENT_SECONDS = 60
TEXT_ONLY_SECONDS = 3600
SERVERS_KEPT = 10_000

T = TypeVar("T")

logger = logging.getLogger(__name__)

before_each_try: ContextVar[Callable[[], None]] = ContextVar("try", default=lambda: None)
"""A request sets this to a function that raises if discord.py should not send it (again)."""

_releases: set[asyncio.Task[None]] = set()


def _release_in_the_background(lock: Any) -> None:
    """discord.py keeps back the answer that empties a bucket, by sleeping until the reset as it
    leaves the bucket's lock. In a task of its own, that sleep holds up only the later requests.

    These locks are private to discord.py, so pyproject.toml pins its minor version.
    """
    release = lock.__aexit__

    async def release_later(*arguments: Any) -> None:
        task = asyncio.create_task(release(*arguments))
        _releases.add(task)
        task.add_done_callback(_releases.discard)

    lock.__aexit__ = release_later


_release_in_the_background(Ratelimit)
_release_in_the_background(AsyncDeferredLock)


class Connector(aiohttp.TCPConnector):
    """Calls `before_each_try`. aiohttp's tracing could too, but it slows every request."""

    async def connect(self, *arguments: Any, **options: Any) -> aiohttp.connector.Connection:
        before_each_try.get()()
        return await super().connect(*arguments, **options)


class Banned(OSError):
    """The request was not made, because Discord is refusing this host."""


class Traffic:
    def __init__(self, steady: Callable[[], float], share: float = 1) -> None:
        """`share` is the fraction of the bot's shards that this process serves."""
        self._steady = steady
        rate = REQUESTS_A_SECOND * share
        self._recent: deque[float] = deque(maxlen=max(1, int(rate)))
        self._window = max(1, int(rate)) / rate
        self._banned_until = float("-inf")
        self._last_wait = 0.0
        self._unanswered_since = float("inf")
        self._under_way: dict[Hashable, asyncio.Future[Any]] = {}
        self.text_only: TTLCache[int, bool] = TTLCache(SERVERS_KEPT, TEXT_ONLY_SECONDS, steady)
        """The servers where Discord has lately refused an upload."""

    @property
    def banned(self) -> bool:
        return self._steady() < self._banned_until

    @property
    def is_silent(self) -> bool:
        """Whether Discord was asked something long ago, and has answered nothing since."""
        return self._steady() - self._unanswered_since > SILENT_SECONDS

    def is_busy_with(self, about: Hashable) -> bool:
        return about in self._under_way

    async def send(
        self,
        request: Callable[[], Awaitable[T]],
        about: Hashable = None,
        seconds: float | None = WAIT_SECONDS,
        by_token: bool = False,
    ) -> T:
        """Returns Discord's answer, or raises one of SEND_ERRORS.

        After a TimeoutError the request may still take effect. So requests `about` the same thing,
        such as a message's ID, go one at a time, and a late edit never overwrites a newer one.
        A request `by_token` uses an interaction, and does not count against the bot's allowance.
        """
        if not by_token:
            await self._wait_for_turn()
            if self.banned:
                raise Banned
            self._unanswered_since = min(self._unanswered_since, self._steady())
        key = object() if about is None else about
        async with asyncio.timeout(seconds):
            while earlier := self._under_way.get(key):
                await asyncio.wait([earlier])
            task = asyncio.ensure_future(request())
            self._under_way[key] = task
            task.add_done_callback(partial(self._ended, key, by_token))
            await asyncio.wait([task])
        return task.result()

    async def send_message(
        self,
        server_id: int,
        message: Message,
        request: Callable[[Message], Awaitable[T]],
        **options: Any,
    ) -> T:
        """Like `send`, but where Discord restricts uploads the message goes as text."""
        if server_id not in self.text_only:
            try:
                return await self.send(partial(request, message), **options)
            except discord.HTTPException as error:
                if error.code != UPLOADS_RESTRICTED:
                    raise
                logger.warning("server %d: uploads are restricted, so text is sent", server_id)
                self.text_only[server_id] = True
        return await self.send(partial(request, message.without_files()), **options)

    async def until_quiet(self) -> None:
        """Waits until no request is queued, and half of the allowance is spare."""
        half = ((self._recent.maxlen or 1) + 1) // 2
        while len(self._recent) >= half:
            if (wait := self._recent[-half] + self._window - time.monotonic()) <= 0:
                return
            await asyncio.sleep(wait)

    async def _wait_for_turn(self) -> None:
        now = time.monotonic()
        full = len(self._recent) == self._recent.maxlen
        turn = max(now, self._recent[0] + self._window) if full else now
        self._recent.append(turn)
        if turn > now:
            await asyncio.sleep(turn - now)

    def _ended(self, key: Hashable, by_token: bool, task: asyncio.Future[Any]) -> None:
        del self._under_way[key]
        if task.cancelled():
            return
        if error := task.exception():
            self.failed(error)
        elif not by_token:
            self._banned_until, self._last_wait = float("-inf"), 0
        if not by_token and (error is None or is_permanent(error)):
            self._unanswered_since = float("inf")

    def failed(self, error: BaseException) -> None:
        """A 429 that did not come by way of Discord's own servers is a ban on the whole host.
        Asking again too soon makes it longer."""
        if not isinstance(error, discord.HTTPException) or error.status != 429:
            return
        if "Via" not in error.response.headers and not self.banned:
            shortest, longest = BAN_SECONDS
            told = str(error.response.headers.get("Retry-After", ""))
            wait = max(shortest, 2 * self._last_wait, int(told) if told.isdecimal() else 0)
            self._last_wait = min(wait, longest)
            self._banned_until = self._steady() + self._last_wait
            logger.warning("Discord is refusing this host: waiting %d seconds", self._last_wait)
