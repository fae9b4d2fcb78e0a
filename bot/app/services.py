"""What every use case works with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.app.matches.table import Table
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.database import Database, Transaction


class MatchListener(Protocol):
    """Something that depends on results. It is told inside the transaction that made the change,
    so the two are stored together or not at all."""

    async def ended(self, db: Transaction, table: Table, now: float) -> None: ...

    async def voided(self, db: Transaction, table: Table, now: float) -> None: ...


@dataclass(slots=True)
class Services:
    db: Database
    now: Callable[[], float]
    engine: Engine
    reviews: ReviewQueue
    listeners: Sequence[MatchListener]
