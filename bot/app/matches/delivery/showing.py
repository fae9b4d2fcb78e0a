"""What a front end shows of a table, and its reports of who has been shown which moment.

The first report starts a side's clock, and a typed move counts only after one.
"""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cachetools import LRUCache

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import loading, saving
from bot.app.matches.delivery import updates
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Hooks, TableView
from bot.app.matches.table import BoardRef, Table
from bot.rules.match import Seat
from data.storage.database import Reader, Transaction

BOTH_SIDES = tuple(Seat)
TABLES_KEPT = 2000


class Showing(NamedTuple):
    """All that is needed to show a table, whichever kind it is."""

    update: Update
    view: TableView


async def of(services: Services, update: Update, asked_for: bool = True) -> Showing:
    kind = services[Hooks].kind_of(update.table)
    return Showing(update, await kind.view(services, update, asked_for))


async def is_overtaken(services: Services, table: Table) -> bool:
    """Returns whether a move has come since a group's table was read.

    A group is stored apart from its table. So whatever was read of it meanwhile must not be shown,
    or the new moment's buttons would stand under the old position.
    """
    if not table.terms.group:
        return False
    return (await loading.reload(services.db.reader, table)).ref != table.ref


async def report(services: Services, showing: Showing, sides: Sequence[Seat]) -> None:
    """Notes that these sides have been shown a table. A channel reports by its receipts."""
    services[Sightings].note(showing.update.table.ref, sides)
    async with services.db.transaction() as db:
        table = await loading.reload(db, showing.update.table)
        await saving.save(db, await start_clocks(services, db, table, showing, sides))


async def seen_on_page(services: Services, update: Update, user_id: int) -> None:
    """Notes that a visible page has drawn a moment, which starts its clock if nothing else has.

    If anyone who must act is not on a page, that is left to the channel, which is shown the moment
    at once and may have to ping them. So a page never settles a ping or a notice.
    """
    services[Sightings].note_page(update.table.ref, user_id)
    if await _to_start(services, services.db.reader, update.table):
        async with services.db.transaction() as db:
            if table := await _to_start(services, db, update.table):
                shown = await of(services, replace(update, table=table, notice=None))
                await saving.save(db, await start_clocks(services, db, table, shown, BOTH_SIDES))


async def _to_start(services: Services, db: Reader, seen: Table) -> Table | None:
    """Returns the table as it is stored, if it is still at this moment and pages may start it."""
    table = await loading.reload(db, seen)
    if table.ref != seen.ref or updates.is_untimed(services, table):
        return None
    waiting = await services[Hooks].kind_of(table).waiting(db, table)
    return table if waiting.is_unstarted and _all_look(services, table, waiting.user_ids) else None


async def everyone_is_looking(services: Services, db: Reader, table: Table) -> bool:
    """Returns whether everyone who must act has the table on a visible page."""
    if not services[Attention].is_on_a_page(table):
        return False
    waiting = await services[Hooks].kind_of(table).waiting(db, table)
    return _all_look(services, table, waiting.user_ids)


def _all_look(services: Services, table: Table, user_ids: Sequence[int]) -> bool:
    return bool(user_ids) and all(services[Attention].is_looking(table, each) for each in user_ids)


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
    on_pages: set[int] = field(default_factory=set)
    """The user IDs of those whose own pages have drawn it."""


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

    def note_page(self, ref: BoardRef, user_id: int) -> None:
        """A page speaks for one person, since the rest of their side may have only the channel."""
        self._of(ref).on_pages.add(user_id)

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
            if caller.user_id in sighting.on_pages:
                return True
        return table.delivery.shown_seq == table.seq

    def _of(self, ref: BoardRef) -> _Sighting:
        sighting = self._latest.get(ref.match_id)
        if sighting is None or sighting.ref.seq < ref.seq:
            sighting = self._latest[ref.match_id] = _Sighting(ref)
        return sighting if sighting.ref == ref else _Sighting(ref)
