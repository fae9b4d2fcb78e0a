"""Notes what a match's channel has been shown, and what it has refused."""

from dataclasses import dataclass, replace

from bot.app import outbox
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import clocks, loading, saving
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.delivery.showing import BOTH_SIDES, Showing, everyone_is_looking, start_clocks
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import SHOW_BOARD, TIDY_WITHIN, Delivery, OldBoard, Parked, Table
from bot.rules.errors import Refusal
from data.play import matches
from data.storage.database import Transaction

RETRY_SECONDS = (2, 10)
EDIT_GAP = 2
"""Changes that nobody is waiting to see are gathered into one edit every so many seconds."""


@dataclass(slots=True)
class Receipt:
    """A receipt says that a message shows a table."""

    showing: Showing
    message_id: int
    replaced: OldBoard | None = None


async def shown(services: Services, receipts: dict[int, Receipt], tidied: list[OldBoard]) -> None:
    """Notes these boards, by match ID, and starts their clocks. Those noted leave `receipts`.

    One transaction notes all the receipts that arrived while it waited for its turn, and the old
    messages that have been `tidied` since the last. Under load, a transaction for each would
    double the time that moves wait for theirs.
    """
    async with services.db.transaction() as db:
        now, batch, gone = services.now(), dict(receipts), tidied[:]
        await outbox.rewritten(db, [(old.message_id, old.facts) for old in gone])
        for table in loading.readable(await matches.get_many(db, list(batch))):
            receipt = batch[table.id]
            seen = receipt.showing.update.table
            if table.delivery.message_id != receipt.message_id:
                receipt.replaced = OldBoard.of(table, seen.seq)
            if receipt.replaced:
                await receipt.replaced.queue(db, now + TIDY_WITHIN)
            if table.delivery.parked:
                tell_of_clock(services, db, table.server.id, table.id)
            table = await start_clocks(services, db, table, receipt.showing, BOTH_SIDES)
            await saving.save(db, replace(table, delivery=Delivery(seen.seq, receipt.message_id)))
            await SHOW_BOARD.finish(db, table.id, seen.delivery.behind, now + EDIT_GAP)
    tidied[:] = [old for old in tidied if old not in gone]
    for match_id, receipt in batch.items():
        if receipts.get(match_id) is receipt:
            del receipts[match_id]


def tell_of_clock(services: Services, db: Transaction, server_id: int, match_id: int) -> None:
    """Tells pages that a match has been parked or taken up again. No board is sent for it."""
    services[Feed].tell_on_commit(db, Change(server_id, match_id, can_wait=True))


async def postpone(services: Services, update: Update) -> None:
    """Tries again later, less and less often. A player who has no page either is not timed."""
    table = update.table
    soonest, latest = RETRY_SECONDS
    wait = min(max(soonest, services.now() - table.timer.touched_at), latest)
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        if not await everyone_is_looking(services, db, table):
            # The clock may have been put back since the board was made.
            timer = clocks.stopped(table, min(update.now, services.now()))
            await saving.save(db, replace(table, timer=timer))
        await SHOW_BOARD.schedule(db, table.id, services.now() + wait)


async def park(services: Services, table: Table, charge: bool = True) -> None:
    """Stops posting, and stops the clock, until the board is shown again.

    Without `charge`, the time since the last board is forgiven: the channel may have closed then.
    """
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        forgiven = replace(table.timer, started_at=None)
        timer = clocks.stopped(table, services.now()) if charge else forgiven
        delivery = replace(table.delivery, parked=Parked.REFUSED)
        await saving.save(db, replace(table, delivery=delivery, timer=replace(timer, call_at=None)))
        await SHOW_BOARD.schedule(db, table.id, None)
        if not table.delivery.parked:
            tell_of_clock(services, db, table.server.id, table.id)
        for listener in services[Hooks].on_park:
            await listener(services, db, table)


async def skip_notice(services: Services, table: Table, notice: Notice) -> None:
    """Gives up a notice that the channel has refused. The clock runs on unannounced."""
    async with services.db.transaction() as db:
        current = await loading.reload(db, table)
        if current.ref == table.ref:
            # A quiet notice would come round again, and be refused again.
            last = Notice.TURN if notice is Notice.QUIET else notice
            timer = clocks.noticed(current, last, services.now())
            await saving.save(db, replace(current, timer=timer))


async def new_dice_announced(services: Services, table: Table, message_id: int) -> None:
    async with services.db.transaction() as db:
        await matches.update(db, table.id, announced_in=message_id)


async def refuse_if_lost(services: Services, match_id: int, message_id: int) -> None:
    """Refuses a button for this match on any message from before its table was told.

    The match passes through the same sequence numbers, steps and games as in the history that was
    lost, so nothing in such a button shows that it was made for another position.
    """
    if await matches.told_after(services.db.reader, match_id, message_id):
        raise Refusal(Cause.OLD_BOARD)
