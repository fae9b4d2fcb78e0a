"""The searches for a puzzle that are under way. It is in memory."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary


class Searches:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._awaited: list[int] = []

    def running(self, server_id: int) -> asyncio.Lock:
        """Held while searching, so that a server has one search however many people ask."""
        return self._locks.setdefault(server_id, asyncio.Lock())

    @contextmanager
    def awaiting(self, server_id: int) -> Iterator[None]:
        self._awaited.append(server_id)
        try:
            yield
        finally:
            self._awaited.remove(server_id)

    def is_awaited(self, server_id: int) -> bool:
        return server_id in self._awaited
