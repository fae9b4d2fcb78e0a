"""What every use case works with."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bot.app.attention import Attention
from bot.app.ledger import Ledger
from bot.app.matches.table import Table
from bot.app.puzzles.searches import Searches
from bot.app.shared_reads import SharedReads
from bot.app.steady_clock import SteadyClock
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.database import Database, Transaction


class MatchListener(Protocol):
    """Something that depends on results. It is told inside the transaction that made the change,
    so the two are stored together or not at all."""

    async def ended(self, services: "Services", db: Transaction, table: Table) -> None: ...

    async def voided(self, services: "Services", db: Transaction, table: Table) -> None: ...


@dataclass(slots=True)
class Services:
    db: Database
    now: SteadyClock
    engine: Engine
    reviews: ReviewQueue
    listeners: Sequence[MatchListener]
    attention: Attention
    ledger: Ledger
    searching: set[int] = field(default_factory=set)
    """The user IDs of those who have a deeper analysis under way."""
    puzzle_searches: Searches = field(default_factory=Searches)
    event_reads: SharedReads = field(default_factory=SharedReads)
    """Of a whole tournament, in order to show it."""
