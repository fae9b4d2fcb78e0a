"""Keeps a crowd in one channel or server from standing ahead of everybody else at the database."""

import asyncio
from weakref import WeakValueDictionary

_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def one_at_a_time(place_id: int) -> asyncio.Lock:
    """Held for a request's reads and writes, and never while waiting for Discord or the engine.

    Reads and writes are served in order, so another game then waits for one request, not hundreds.
    """
    return _queues.setdefault(place_id, asyncio.Lock())
