"""Notes what a match's channel has been shown, and what it has refused."""

from dataclasses import dataclass, replace

from bot.app.matches import clocks, loading, saving
from bot.app.matches.delivery import pings
from bot.app.matches.delivery.updates import Update
from bot.app.matches.table import TIDY_WITHIN, Delivery, Parked, Table
from bot.app.servers.server import Shards
from bot.app.services import Services
from data import matches, old_boards
from data.old_boards import OldBoard

RETRY_SECONDS = (2, 10)


@dataclass(slots=True)
class Receipt:
    """A message shows this update."""

    update: Update
    message_id: int | None
    pinged: bool = False
    replaced: OldBoard | None = None


async def behind(services: Services, shards: Shards) -> list[int]:
    """The matches whose board the background task is now to post."""
    return await matches.waiting(services.db.reader, "post_at", services.now(), shards)


async def shown(services: Services, receipts: dict[int, Receipt]) -> None:
    """Note these boards, by match ID, and start their clocks. Those noted leave `receipts`.

    One transaction notes all the receipts that arrived while it waited for its turn. Under load,
    a transaction for each board would double the time that moves wait for theirs.
    """
    async with services.db.transaction() as db:
        now, batch = services.now(), dict(receipts)
        known = {match_id: receipt.update.table for match_id, receipt in batch.items()}
        for table in loading.readable(await matches.get_many(db, list(batch)), known):
            receipt = batch[table.id]
            if table.delivery.message_id != receipt.message_id:
                receipt.replaced = old_board(table, receipt.update.table.seq)
            await saving.save(db, _once_shown(table, receipt, now))
        replaced = [receipt.replaced for receipt in batch.values() if receipt.replaced]
        await old_boards.add(db, replaced, now + TIDY_WITHIN)
    for match_id, receipt in batch.items():
        if receipts.get(match_id) is receipt:
            del receipts[match_id]


def _once_shown(table: Table, receipt: Receipt, now: float) -> Table:
    seq = receipt.update.table.seq
    if table.seq != seq:
        post_at = table.delivery.post_at or now
        return replace(table, delivery=Delivery(seq, receipt.message_id, post_at))
    call_at = table.timer.call_at
    if receipt.pinged:
        call_at = None
    elif pings.may_need_a_call(receipt.update):
        call_at = now + clocks.call_after(table)
    timer = clocks.started(table, now, call_at)
    return replace(table, delivery=Delivery(seq, receipt.message_id), timer=timer)


def old_board(table: Table, to_seq: int) -> OldBoard | None:
    """The message that shows a table now, as one that is to be tidied away."""
    message_id, shown_seq = table.delivery.message_id, table.delivery.shown_seq
    if message_id is None:
        return None
    return OldBoard(message_id, table.id, table.place.channel_id, shown_seq, to_seq)


async def postpone(services: Services, update: Update) -> None:
    """Try again later, less and less often. A player who cannot be answered is not timed."""
    table = update.table
    soonest, latest = RETRY_SECONDS
    wait = min(max(soonest, services.now() - table.timer.touched_at), latest)
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        # The clock may have been put back since the board was made.
        table = replace(table, timer=clocks.stopped(table, min(update.now, services.now())))
        await saving.save(db, table.to_post_at(services.now() + wait))


async def park(services: Services, table: Table, charge: bool = True) -> None:
    """Stop posting, and stop the clock, until the board is shown again.

    Without `charge`, the time since the last board is forgiven: the channel may have closed then.
    """
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        forgiven = replace(table.timer, started_at=None)
        timer = clocks.stopped(table, services.now()) if charge else forgiven
        delivery = replace(table.delivery, post_at=None, parked=Parked.REFUSED)
        await saving.save(db, replace(table, delivery=delivery, timer=replace(timer, call_at=None)))
