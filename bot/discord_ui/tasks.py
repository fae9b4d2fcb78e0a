"""Bringing tasks to an end."""

import asyncio
from collections.abc import Iterable
from typing import Any


async def finish(tasks: Iterable[asyncio.Task[Any]], within: float) -> None:
    """Wait for them, and cancel those that take longer."""
    if running := list(tasks):
        _, late = await asyncio.wait(running, timeout=within)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)
