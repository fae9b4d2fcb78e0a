"""Keeps track of what a match's channel has been shown."""

from dataclasses import dataclass, replace

from bot.app.callers import Caller
from bot.app.matches import archive, clocks, loading, saving
from bot.app.matches.table import Delivery, Parked, Table
from bot.app.matches.terms import Stake
from bot.app.ranking import fair_play
from bot.app.ranking.ratings import RatingChange, changes_in
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.engine.workers import Outage
from bot.rules.errors import Refusal
from bot.rules.events import Event, GameBegan, Played, Rolled
from bot.rules.match import Seat
from data import matches, old_boards
from data.old_boards import OldBoard

# How long whoever made a change has to show it, before the background task does.
SHOW_WITHIN = 3
RETRY_SECONDS = (2, 10)
SHRINK_WITHIN = 10

# More actions than can come between two plays: a double, its take, and declined resignations.
_RECENT = 12


@dataclass(frozen=True, slots=True)
class Update:
    """A match as it stands, with what is needed to show it."""

    table: Table
    unshown: list[Event]
    """What has happened since the board that the channel last saw."""
    news: list[Event]
    """The same, or else the last thing worth telling."""
    last_play: Played | None
    now: float
    engine_outage: Outage | None
    ratings: list[RatingChange]
    """Each side's, once a match that moves ratings has ended."""
    record: archive.File | None
    stake: Stake
    """What the result counted for, which can be less than the terms say."""
    walked_out: Seat | None


async def current(services: Services, table: Table) -> Table:
    return await loading.reload(services.db.reader, table)


async def table_numbered(services: Services, match_id: int, caller: Caller | None = None) -> Table:
    return await loading.load(services.db.reader, match_id, caller)


async def update_for(services: Services, table: Table) -> Update:
    db, over, behind = services.db.reader, table.match.over, table.seq - table.delivery.shown_seq
    log = await loading.log_of(db, table, after=0 if over else table.seq - max(behind, _RECENT))
    events, news = loading.flattened(log), loading.flattened(log[-max(behind, 1) :])
    return Update(
        table,
        unshown=news if behind else [],
        news=loading.flattened(log[-2:]) if is_only_a_roll(news) else news,
        last_play=_last_play(loading.flattened(log[-max(behind, _RECENT) :])),
        now=services.now(),
        engine_outage=services.engine.outage if table.computer_to_act else None,
        ratings=await changes_in(db, table.id) if over else [],
        record=archive.record_file(table, events) if over else None,
        stake=fair_play.stake_of(table.terms, events) if over else table.terms.stake,
        walked_out=fair_play.walked_out(table.terms, events) if over else None,
    )


def is_only_a_roll(events: list[Event]) -> bool:
    return len(events) == 1 and isinstance(events[0], Rolled)


def _last_play(events: list[Event]) -> Played | None:
    for event in reversed(events):
        if isinstance(event, GameBegan):
            return None
        if isinstance(event, Played) and event.steps:
            return event
    return None


async def board_wanted(services: Services, caller: Caller) -> Table:
    """The caller's open match here, or else one whose end the channel never saw."""
    try:
        return (await loading.find(services.db.reader, caller))[0]
    except Refusal:
        latest = await loading.latest_here(services.db.reader, caller)
        if latest and latest.row.shown_seq < latest.row.seq:
            return loading.table_from(latest)
        raise


async def behind(services: Services, shards: Shards) -> list[int]:
    """The matches whose board the background task is now to post."""
    return await matches.waiting(services.db.reader, "post_at", services.now(), shards)


@dataclass(slots=True)
class Receipt:
    """A message shows this table."""

    table: Table
    message_id: int | None
    replaced: OldBoard | None = None


async def shown(services: Services, receipts: dict[int, Receipt]) -> None:
    """Note these boards, by match ID, and start their clocks. Those noted leave `receipts`.

    One transaction notes all the receipts that arrived while it waited for its turn. Under load,
    a transaction for each board would double the time that moves wait for theirs.
    """
    async with services.db.transaction() as db:
        now, batch = services.now(), dict(receipts)
        known = {match_id: receipt.table for match_id, receipt in batch.items()}
        for table in loading.readable(await matches.get_many(db, list(batch)), known):
            receipt = batch[table.id]
            seq = receipt.table.seq
            if table.delivery.message_id != receipt.message_id:
                receipt.replaced = old_board(table, seq)
            if table.seq == seq:
                timer, post_at = clocks.started(table, now), None
            else:
                timer, post_at = table.timer, table.delivery.post_at or now
            delivery = Delivery(seq, receipt.message_id, post_at)
            await saving.save(db, replace(table, delivery=delivery, timer=timer))
        replaced = [receipt.replaced for receipt in batch.values() if receipt.replaced]
        await old_boards.add(db, replaced, now + SHRINK_WITHIN)
    for match_id, receipt in batch.items():
        if receipts.get(match_id) is receipt:
            del receipts[match_id]


def old_board(table: Table, to_seq: int) -> OldBoard | None:
    """The message that shows a table now, as one that is to be rewritten."""
    message_id, shown_seq = table.delivery.message_id, table.delivery.shown_seq
    if message_id is None:
        return None
    return OldBoard(message_id, table.id, table.place.channel_id, shown_seq, to_seq)


async def postpone(services: Services, table: Table) -> None:
    """Try again later, less and less often."""
    soonest, latest = RETRY_SECONDS
    wait = min(max(soonest, services.now() - table.timer.touched_at), latest)
    async with services.db.transaction() as db:
        await saving.save(db, (await loading.reload(db, table)).to_post_at(services.now() + wait))


async def park(services: Services, table: Table, charge: bool = True) -> None:
    """Stop posting, and stop the clock, until the board is shown again.

    Without `charge`, the time since the last board is forgiven: the channel may have closed then.
    """
    async with services.db.transaction() as db:
        table = await loading.reload(db, table)
        forgiven = replace(table.timer, started_at=None)
        timer = clocks.stopped(table, services.now()) if charge else forgiven
        delivery = replace(table.delivery, post_at=None, parked=Parked.REFUSED)
        await saving.save(db, replace(table, delivery=delivery, timer=timer))
