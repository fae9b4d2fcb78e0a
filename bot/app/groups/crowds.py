"""Keeps a crowd in one channel from standing ahead of everybody else at the database."""

import asyncio
from weakref import WeakValueDictionary

_queues: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


def one_at_a_time(channel_id: int) -> asyncio.Lock:
    """Held for a request's reads and writes, and never while waiting for Discord or the engine.

    Reads and writes are served in order, so another game then waits for one request, not hundreds.
    """
    return _queues.setdefault(channel_id, asyncio.Lock())
