"""Opens the services, and says which parts of the application listen for results."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.app.ranking import ratings
from bot.app.services import Services
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.database import Database


@asynccontextmanager
async def open_services(
    path: Path, now: Callable[[], float] = time.time
) -> AsyncIterator[Services]:
    """Raises StorageError."""
    async with Database.open(path) as db:
        engine = Engine()
        reviews = ReviewQueue(engine)
        try:
            yield Services(db, now, engine, reviews, listeners=[ratings])
        finally:
            await reviews.close()
            await engine.close()
