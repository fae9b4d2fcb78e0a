"""What a front end shows of a table, and its reports of who has been shown which moment.

The first report starts a side's clock, and any report lets that side's typed move count.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from cachetools import LRUCache

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import loading, saving
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Hooks, TableView
from bot.app.matches.table import BoardRef, Table
from bot.rules.match import Seat
from data.storage.database import Transaction

BOTH_SIDES = tuple(Seat)
TABLES_KEPT = 2000


class Showing(NamedTuple):
    """All that is needed to show a table, whichever kind it is."""

    update: Update
    view: TableView


async def of(services: Services, update: Update, asked_for: bool = True) -> Showing:
    kind = services[Hooks].kind_of(update.table)
    return Showing(update, await kind.view(services, update, asked_for))


async def report(services: Services, showing: Showing, sides: Sequence[Seat]) -> None:
    """Notes that these sides have been shown a table. A channel reports by its receipts."""
    services[Sightings].note(showing.update.table.ref, sides)
    async with services.db.transaction() as db:
        table = await loading.reload(db, showing.update.table)
        await saving.save(db, await start_clocks(services, db, table, showing, sides))


async def start_clocks(
    services: Services, db: Transaction, table: Table, showing: Showing, sides: Sequence[Seat]
) -> Table:
    """Returns the table as it is to be saved. Showing a moment that has passed starts nothing."""
    if table.ref != showing.update.table.ref:
        return table
    return await services[Hooks].kind_of(table).shown(services, db, table, showing.view, sides)


@dataclass(slots=True)
class _Sighting:
    ref: BoardRef
    after_request: dict[Seat, int] = field(default_factory=dict)
    arrived: asyncio.Event | None = None


class Sightings:
    """Remembers, in memory alone, which sides have been shown each table's latest moment."""

    def __init__(self) -> None:
        self._latest: LRUCache[int, _Sighting] = LRUCache(TABLES_KEPT)

    @contextmanager
    def sending(self, ref: BoardRef) -> Iterator[None]:
        """A player can see a board before we hear that it has arrived, so their move waits."""
        arrived = self._of(ref).arrived = asyncio.Event()
        try:
            yield
        finally:
            arrived.set()

    def note(self, ref: BoardRef, sides: Sequence[Seat], after_request: int = 0) -> None:
        """Requests with IDs up to `after_request` were sent before this could be seen."""
        noted = self._of(ref).after_request
        for seat in sides:
            noted[seat] = min(after_request, noted.get(seat, after_request))

    async def could_see(self, table: Table, seat: Seat, caller: Caller) -> bool:
        """Returns whether this side had been shown this moment when the caller sent their
        request.
        """
        sighting = self._latest.get(table.id)
        if sighting and sighting.ref == table.ref:
            if seat not in sighting.after_request and sighting.arrived:
                await sighting.arrived.wait()
            if seat in sighting.after_request:
                return caller.request_id is None or sighting.after_request[seat] < caller.request_id
        return table.delivery.shown_seq == table.seq

    def _of(self, ref: BoardRef) -> _Sighting:
        sighting = self._latest.get(ref.match_id)
        if sighting is None or sighting.ref.seq < ref.seq:
            sighting = self._latest[ref.match_id] = _Sighting(ref)
        return sighting if sighting.ref == ref else _Sighting(ref)
