"""What comes due for a match with time: a lapse, a notice, a forfeit or the computer's turn."""

from dataclasses import replace

from bot.app.matches import challenges, clocks, computer, lifecycle, loading, saving
from bot.app.matches.challenges import Challenge
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery import RETRY_SECONDS
from bot.app.matches.table import Status, Table
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.rules.events import Ending
from data import matches

SET_ASIDE_SECONDS = 300


async def due(services: Services, shards: Shards) -> list[int]:
    return await matches.waiting(services.db.reader, "due_at", services.now(), shards)


async def do_due_work(services: Services, match_id: int) -> tuple[Table, Notice | None] | None:
    """Do what has come due. A table is returned when its channel has something to be told.

    That is a notice, which stays due until `notified`; or else its new board.
    """
    async with services.db.transaction() as db:
        now, found = services.now(), await loading.stored(db, match_id)
        if found.row.status == Status.OFFERED:
            await challenges.close(db, Challenge.of(found), Status.LAPSED, now)
        if found.row.status != Status.PLAYING:
            return None
        table = loading.table_from(found)
        if (timed_out := clocks.flag_has_fallen(table, now)) or clocks.abandoned_at(table) <= now:
            ending = Ending.TIMED_OUT if timed_out else Ending.ABANDONED
            return await lifecycle.forfeit(services, db, table, table.match.actor, ending), None
        notice = clocks.next_notice(table)
        if not table.computer_to_act and (notice is None or notice[1] > now):
            await saving.save(db, table.next_due_at(clocks.next_due(table)))
            return None
        # The alarm rings again soon, in case what follows fails.
        table = await saving.save(db, table.next_due_at(now + RETRY_SECONDS[1]))
    if table.computer_to_act or notice is None:
        return await computer.take_turns(services, table), None
    return table, Notice.OUT_OF_TIME if clocks.out_of_time(table, now) else notice[0]


async def notified(services: Services, table: Table, notice: Notice) -> None:
    async with services.db.transaction() as db:
        current = await loading.reload(db, table)
        if current.ref == table.ref:
            await saving.save(db, replace(current, timer=clocks.noticed(current, notice)))


async def set_aside(services: Services, match_id: int) -> None:
    """Put off a match whose work fails, so that it does not come first every time."""
    async with services.db.transaction() as db:
        await matches.delay(db, match_id, services.now() + SET_ASIDE_SECONDS)
