"""Opens the services, and says which parts of the application listen for results."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.app.attention import Attention
from bot.app.groups.chouettes import scoring
from bot.app.groups.teams import joining as teams
from bot.app.hosting import restoring
from bot.app.ledger import Ledger
from bot.app.ranking import ratings
from bot.app.services import Services
from bot.app.steady_clock import SteadyClock
from bot.app.tournaments.fixtures import results
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.database import Database


@asynccontextmanager
async def open_services(
    path: Path, now: SteadyClock | None = None, backups: Path | None = None
) -> AsyncIterator[Services]:
    """`backups` is their folder, if it is not the usual one. Raises StorageError."""
    async with Database.open(path) as db:
        engine = Engine()
        reviews = ReviewQueue(engine)
        clock = now or SteadyClock()
        listeners = [ratings, results, teams, scoring]
        attention, ledger = Attention(clock.steady), Ledger.of(path, backups)
        services = Services(db, clock, engine, reviews, listeners, attention, ledger)
        try:
            await restoring.make_safe(services)
            yield services
        finally:
            await reviews.close()
            await engine.close()
