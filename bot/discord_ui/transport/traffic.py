"""Keeps the bot's own requests within what Discord allows its host."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable

import discord

# Discord allows 50, and discord.py learns of that limit only by being refused.
REQUESTS_A_SECOND = 40
BAN_SECONDS = (60, 3600)

logger = logging.getLogger(__name__)


class Traffic:
    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._recent: deque[float] = deque(maxlen=REQUESTS_A_SECOND)
        self._banned_until = float("-inf")
        self._last_wait = 0.0

    @property
    def banned(self) -> bool:
        return self._steady() < self._banned_until

    async def wait_for_turn(self) -> None:
        now = time.monotonic()
        full = len(self._recent) == self._recent.maxlen
        turn = max(now, self._recent[0] + 1) if full else now
        self._recent.append(turn)
        if turn > now:
            await asyncio.sleep(turn - now)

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

    def succeeded(self) -> None:
        self._banned_until, self._last_wait = float("-inf"), 0
