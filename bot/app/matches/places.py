"""Where a person's matches are, and moving one to another channel."""

from dataclasses import replace

from bot.app.callers import Caller
from bot.app.errors import Reason, addressed_to
from bot.app.matches import clocks, delivery, lifecycle, loading, saving
from bot.app.matches.table import Place, Table
from bot.app.services import Services
from bot.rules.errors import Fault, Refusal
from bot.rules.match import Seat
from data import matches, old_boards
from data.database import Transaction


async def open_matches(services: Services, caller: Caller) -> list[Table]:
    """Those that await the caller come first, and then the longest untouched."""
    player = await caller.player(services.db.reader)
    if player is None:
        return []
    found = loading.readable(await matches.open_of(services.db.reader, player.id))
    return sorted(
        found, key=lambda table: (not table.actor.includes(caller.user_id), table.timer.touched_at)
    )


async def latest_number(services: Services, caller: Caller) -> int | None:
    """Of the caller's newest challenge or match in this channel."""
    latest = await loading.latest_here(services.db.reader, caller)
    return latest.row.id if latest else None


async def continue_here(services: Services, caller: Caller, table: Table) -> None:
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        seat = table.seat_of(caller)
        if table.match.over:
            raise Refusal(Fault.MATCH_OVER)
        if table.place.channel_id != caller.channel_id:
            # Otherwise a match could be hidden from an opponent until they forfeit.
            if not table.delivery.parked and table.place.moved_by is not seat.other:
                raise Refusal(Reason.CHANNEL_WORKS, channel=table.place.channel_id)
            with addressed_to(caller.user_id):
                await _move(db, table, caller.channel_id, services.now(), seat)


async def move_to_thread(services: Services, table: Table, thread_id: int) -> None:
    async with services.db.transaction() as db:
        await _move(db, await loading.reload(db, table), thread_id, services.now(), by=None)


async def _move(
    db: Transaction, table: Table, channel_id: int, now: float, by: Seat | None
) -> None:
    await matches.unseat(db, table.id)
    await lifecycle.seat(db, table.id, channel_id, table.sides[:: -1 if by else 1])
    if left_behind := delivery.old_board(table, table.seq):
        await old_boards.add(db, [left_behind], now)
    moved = replace(
        table,
        place=Place(table.server, channel_id, by),
        delivery=replace(table.delivery, message_id=None, post_at=now + delivery.SHOW_WITHIN),
        timer=clocks.stopped(table, now),
    )
    await saving.save(db, moved)
