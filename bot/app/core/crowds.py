"""Keeps a crowd in one channel or server from standing ahead of everybody else at the database."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


@dataclass(slots=True)
class _Reading:
    done: bool = False
    value: Any = None


class SharedReads:
    """Reads one thing at a time, so that other games' reads go in between.

    Only those who asked before a reading began share it, so nobody is given anything out of date.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._not_begun: dict[Hashable, _Reading] = {}

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        reading = self._not_begun.setdefault(key, _Reading())
        async with self._lock:
            if not reading.done:
                if self._not_begun.get(key) is reading:
                    del self._not_begun[key]
                reading.value = await read()
                reading.done = True
        value: T = reading.value
        return value


_queues: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


def one_at_a_time(key: Hashable) -> asyncio.Lock:
    """Returns the lock that everyone who names this key shares.

    A channel's ID is the key for a request's reads and writes. Those are served in order, so
    another game then waits for one request, not hundreds. Never hold that lock while waiting for
    Discord or the engine.
    """
    return _queues.setdefault(key, asyncio.Lock())
