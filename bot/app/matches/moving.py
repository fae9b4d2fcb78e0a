"""Taking a match out of a channel that has stopped working."""

from dataclasses import replace

from bot.app.core import sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import clocks, loading, saving
from bot.app.matches.table import SHOW_BOARD, SHOW_WITHIN, Delivery, OldBoard, Table
from bot.rules.errors import Refusal, RuleCause
from bot.rules.match import Seat
from data.play import fixtures, matches
from data.storage.database import Transaction


def may_move(table: Table, seat: Seat, closed: bool) -> bool:
    """Tells whether this seat may move the match to another channel.

    Nobody may take it from a channel that works, or it could be hidden from an opponent until they
    forfeit.
    """
    return closed or table.place.moved_by is seat.other


async def continue_here(services: Services, caller: Caller, table: Table, closed: bool) -> None:
    """Moves a match here. `closed` says that this player or the bot cannot reach its channel."""
    async with services.db.transaction() as db:
        table, now = await loading.reload(db, table), services.now()
        seat = table.seat_of(caller)
        if table.match.over:
            raise Refusal(RuleCause.MATCH_OVER)
        if table.place.channel_id == caller.channel_id:
            return
        if not may_move(table, seat, closed):
            raise Refusal(Cause.CHANNEL_WORKS, channel=table.place.channel_id)
        place = replace(table.place, channel_id=caller.channel_id, moved_by=seat)
        await sight.note_thread(db, caller)
        await _unname_hidden_event(db, caller, table)
        await matches.unseat(db, table.id)
        await saving.seat(db, table.id, place.where, table.sides, caller.user_id)
        if left_behind := OldBoard.of(table, table.seq):
            await left_behind.queue(db, now)
        delivery = replace(table.delivery, message_id=None)
        await SHOW_BOARD.schedule(db, table.id, now + SHOW_WITHIN)
        timer = clocks.stopped(table, now)
        await saving.save(db, replace(table, place=place, delivery=delivery, timer=timer))


async def _unname_hidden_event(db: Transaction, caller: Caller, table: Table) -> None:
    """Makes the boards give an event's number, not its name, where people cannot see the event."""
    if table.terms.event and (fixture := await fixtures.of_match(db, table.id)):
        number = fixture["tournament_id"]
        if not await sight.is_for_all_here(db, caller, "tournaments", number):
            await matches.update(db, table.id, event=f"#{number}")


async def to_new_thread(db: Transaction, table: Table, channel_id: int, now: float) -> None:
    """Moves a match whose thread is gone to a new one, where its clock starts again."""
    place = replace(table.place, channel_id=channel_id, moved_by=None)
    await saving.note_own_thread(db, place)
    await matches.unseat(db, table.id)
    await saving.seat(db, table.id, place.where, table.sides)
    delivery = Delivery(table.delivery.shown_seq)
    await SHOW_BOARD.schedule(db, table.id, now)
    timer = replace(table.timer, started_at=None)
    await saving.save(db, replace(table, place=place, delivery=delivery, timer=timer))
