"""Keeps track of what a match's channel has been shown."""

from dataclasses import dataclass

from bot.app import archive, clocks, codec, tables
from bot.app.club import Caller, Club
from bot.app.tables import Booking, Table
from bot.engine.workers import Outage
from bot.rules.errors import Refusal
from bot.rules.events import Event, GameBegan, Played, Rolled
from bot.rules.match import Seat
from data import log, matches, old_boards, results
from data.database import Connection
from data.matches import Parked
from data.old_boards import OldBoard
from data.results import Result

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
    results: list[Result]
    record: archive.File | None


async def update_for(club: Club, table: Table) -> Update:
    db, row = club.db.reader, table.row
    entries = await log.read(db, table.id, min(row.shown_seq, row.seq - _RECENT), row.seq)
    behind = row.seq - row.shown_seq
    news = codec.read_events(entries[-max(behind, 1) :])
    unshown = news if behind else []
    if is_only_a_roll(news):
        news = codec.read_events(entries[-2:])
    return Update(
        table,
        unshown=unshown,
        news=news,
        last_play=_last_play(entries),
        now=club.now(),
        engine_outage=club.engine.outage if table.computer_to_act else None,
        results=await results.of_match(db, table.id) if table.match.over else [],
        record=await archive.record_file(db, table) if table.match.over else None,
    )


def is_only_a_roll(events: list[Event]) -> bool:
    return len(events) == 1 and isinstance(events[0], Rolled)


def _last_play(entries: list[str]) -> Played | None:
    for entry in reversed(entries):
        for event in reversed(codec.read_events([entry])):
            if isinstance(event, GameBegan):
                return None
            if isinstance(event, Played) and event.steps:
                return event
    return None


async def board_wanted(club: Club, caller: Caller) -> int:
    """The caller's open match here, or else one whose end the channel never saw."""
    try:
        return (await tables.find(club.db.reader, caller))[0].id
    except Refusal:
        latest = await tables.latest_here(club.db.reader, caller)
        if latest and latest.row.shown_seq < latest.row.seq:
            return latest.row.id
        raise


async def has_unshown_play(club: Club, table: Table, seat: Seat) -> bool:
    """Whether this player has made a play that no board shows yet."""
    if table.row.shown_seq == table.row.seq:
        return False
    unshown = await table.events(club.db.reader, after=table.row.shown_seq)
    return any(isinstance(e, Played) and e.seat is seat and not e.forced for e in unshown)


@dataclass(slots=True)
class Receipt:
    """A message shows a match as it stood at `seq`."""

    seq: int
    message_id: int | None
    replaced: OldBoard | None = None


async def shown(club: Club, receipts: dict[int, Receipt]) -> None:
    """Note these boards, by match ID, and start their clocks. Those noted leave `receipts`.

    It takes all that have gathered by the time it may write. Under load, one transaction for
    each board would keep moves waiting as long again as their own do.
    """
    async with club.db.transaction() as db:
        now, batch, rows = club.now(), dict(receipts), []
        for table in tables.readable(await matches.get_many(db, list(batch))):
            row, receipt = table.row, batch[table.id]
            if row.message_id != receipt.message_id:
                receipt.replaced = _board_of(table, receipt.seq)
            up_to_date = row.seq == receipt.seq
            rows.append(
                row._replace(
                    shown_seq=receipt.seq,
                    message_id=receipt.message_id,
                    post_at=None if up_to_date else row.post_at or now,
                    parked=Parked.NO,
                    **(clocks.started(table, now) if up_to_date else {}),
                )
            )
        replaced = [receipt.replaced for receipt in batch.values() if receipt.replaced]
        await old_boards.add(db, replaced, now + SHRINK_WITHIN)
        await matches.save_delivery(db, rows)
    for match_id, receipt in batch.items():
        if receipts.get(match_id) is receipt:
            del receipts[match_id]


async def retire_board(db: Connection, booking: Booking, to_seq: int, due_at: float) -> None:
    """Queue the message that shows a match or a challenge to be rewritten."""
    if board := _board_of(booking, to_seq):
        await old_boards.add(db, [board], due_at)


def _board_of(booking: Booking, to_seq: int) -> OldBoard | None:
    row = booking.row
    if row.message_id is None:
        return None
    return OldBoard(row.message_id, row.id, row.channel_id, row.shown_seq, to_seq)


async def postpone(club: Club, table: Table) -> None:
    """Try again later, less and less often."""
    soonest, latest = RETRY_SECONDS
    wait = min(max(soonest, club.now() - table.row.touched_at), latest)
    async with club.db.transaction() as db:
        await matches.update(db, table.id, post_at=club.now() + wait)


async def park(club: Club, table: Table, charge: bool = True) -> None:
    """Stop posting, and stop the clock, until the board is shown again.

    Without `charge`, the time since the last board is forgiven: the channel may have closed then.
    """
    async with club.db.transaction() as db:
        table = await tables.load(db, table.id)
        clock = clocks.stopped(table, club.now()) if charge else {"clock_started": None}
        await table.updated(db, post_at=None, parked=Parked.REFUSED, **clock)


async def record_of(club: Club, board: OldBoard) -> tuple[Table, list[Event]]:
    """What was done on an old board."""
    entries = await log.read(club.db.reader, board.match_id, board.from_seq, board.to_seq)
    return await tables.load(club.db.reader, board.match_id), codec.read_events(entries)


async def shrunk(club: Club, message_ids: list[int]) -> None:
    async with club.db.transaction() as db:
        await old_boards.remove(db, message_ids)


async def postpone_shrinking(club: Club, board: OldBoard) -> None:
    async with club.db.transaction() as db:
        await old_boards.add(db, [board], club.now() + SHRINK_WITHIN)
