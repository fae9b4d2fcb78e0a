"""What comes due for a match with time: a lapse, a ping, a forfeit or the computer's turn."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.app.matches import clocks, computer, lifecycle, loading, saving
from bot.app.matches.challenges.challenge import Challenge, close
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.receipts import RETRY_SECONDS
from bot.app.matches.table import Status, Table
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.rules.clock import Pace
from bot.rules.events import Ending
from data import matches

SET_ASIDE_SECONDS = 300


async def due(services: Services, shards: Shards) -> list[int]:
    return await matches.waiting(services.db.reader, "due_at", services.now(), shards)


async def do_due_work(
    services: Services, match_id: int, can_hear: Callable[[int], Awaitable[bool]]
) -> tuple[Table, Notice | None] | None:
    """A table is returned when its board is to be shown. A notice stays due until `notified`.

    `can_hear` says whether a move made in a server would be reaching us. If not, no flag falls.
    """
    row = (found := await loading.stored(services.db.reader, match_id)).row
    fallen = False
    if row.status == Status.PLAYING and row.clock != Pace.RELAXED:
        fallen = clocks.flag_has_fallen(loading.table_from(found), services.now())
        if fallen and not await can_hear(found.server.id):
            return None
    async with services.db.transaction() as db:
        now, found = services.now(), await loading.stored(db, match_id)
        if found.row.status == Status.OFFERED:
            await close(db, Challenge.of(found), Status.LAPSED, now)
        if found.row.status != Status.PLAYING:
            return None
        table = loading.table_from(found)
        timed_out = clocks.flag_has_fallen(table, now)
        if timed_out and not fallen:
            # It fell while this waited for the database. It stays due, and `can_hear` is asked.
            return None
        if timed_out or clocks.abandoned_at(table) <= now:
            ending = Ending.TIMED_OUT if timed_out else Ending.ABANDONED
            return await lifecycle.forfeit(services, db, table, table.match.actor, ending), None
        notice = clocks.notice_due(table, now)
        begun = (services.attention.has_touched_turn(table, user) for user in table.actor.user_ids)
        if notice is Notice.TURN and any(begun):
            notice = Notice.QUIET
        if notice is None and not table.computer_to_act:
            await saving.save(db, table.next_due_at(clocks.next_due(table)))
            return None
        # The alarm rings again soon, in case what follows fails.
        table = await saving.save(db, table.next_due_at(now + RETRY_SECONDS[1]))
    return await computer.take_turns(services, table), notice


async def notified(services: Services, table: Table, notice: Notice) -> None:
    async with services.db.transaction() as db:
        current = await loading.reload(db, table)
        if current.ref == table.ref:
            timer = clocks.noticed(current, notice, services.now())
            await saving.save(db, replace(current, timer=timer))


async def set_aside(services: Services, match_id: int) -> None:
    """Put off a match whose work fails, so that it does not come first every time."""
    async with services.db.transaction() as db:
        await matches.delay(db, match_id, services.now() + SET_ASIDE_SECONDS)
