"""Reads what has happened at a table lately, in order to show it."""

from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches import archive, clocks, computer, loading
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.update import Update, only_a_roll
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import Table
from bot.engine.workers import Outage
from data.play import matches
from data.storage.database import Reader

# This is enough actions to hold the last few turns, with a roll before each and offers between.
_RECENT = 12
NEWCOMER_GAMES = 3


async def update_for(
    services: Services, table: Table, since: int | None = None, notice: Notice | None = None
) -> Update:
    """Builds the update of what followed `since`, or else of what the channel has not seen."""
    db, over = services.db.reader, table.match.over
    behind = table.seq - (table.delivery.shown_seq if since is None else since)
    log = await loading.log_of(db, table, after=0 if over else table.seq - behind - _RECENT)
    told = max(behind, 1)
    unshown = loading.flattened(log[-told:]) if behind else []
    # A roll is no news by itself, so the play before it stays in view.
    told += only_a_roll(loading.flattened(log[-told:]))
    events = loading.flattened(log) if over else []
    return Update(
        table,
        unshown,
        news=loading.flattened(log[-told:]),
        earlier=loading.flattened(log[-told - _RECENT : -told]),
        now=services.now(),
        draft=services[Attention].draft(table),
        engine_outage=await _why_computer_waits(services, table),
        notice=notice,
        for_a_newcomer=await _is_for_a_newcomer(db, table),
        is_untimed=is_untimed(services, table),
        consequences=await services[Hooks].consequences(services, table, events) if over else None,
        record=archive.record_file(table, events) if over else None,
    )


async def _why_computer_waits(services: Services, table: Table) -> Outage | Cause | None:
    if await computer.is_held_back(services, table):
        return Cause.COMPUTER_HELD_BACK
    return services.engine.outage if table.computer_to_act else None


def is_untimed(services: Services, table: Table) -> bool:
    return bool(table.delivery.parked) or services.is_cut_off(table.server.id)


async def _is_for_a_newcomer(db: Reader, table: Table) -> bool:
    """An earlier match counts as one game, however long it was."""
    reader = table.sides[table.match.actor.other] if table.computer_to_act else table.actor
    finished = await matches.count_finished(db, reader.id, up_to=NEWCOMER_GAMES)
    return finished + table.match.game <= NEWCOMER_GAMES


def notice_due(services: Services, table: Table) -> Notice | None:
    """Returns what the channel is now to be told unasked, such as a reminder.

    The call to a player who has the table on a page stays due until they leave it.
    """
    notice = None if table.match.over else clocks.notice_due(table, services.now())
    if notice is not Notice.TURN:
        return notice
    attention, user_ids = services[Attention], table.awaited_ids
    if all(attention.has_just_looked(table, each) for each in user_ids):
        return None
    has_begun = all(attention.has_touched_turn(table, each) for each in user_ids)
    return Notice.QUIET if has_begun else notice
