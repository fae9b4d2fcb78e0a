"""When a channel's picture may lag, because everyone who must act has the table on a page, and
which pictures have yet to catch up."""

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.delivery import showing, updates
from bot.app.matches.table import Table
from bot.rules.events import GameWon
from data.play import matches

FOLLOW_SECONDS = 20
"""A picture that lags is sent at most this often."""


def has_missed(table: Table) -> bool:
    """Returns whether the channel lacks the latest moment, or the board that would restart play."""
    is_stopped = bool(table.delivery.parked) and not table.match.over
    return is_stopped or table.delivery.shown_seq < table.seq


async def tables_here(services: Services, caller: Caller) -> list[Table]:
    """Returns this channel's open tables, and the caller's latest, whose end may be unshown."""
    db = services.db.reader
    found = {each.row.id: each for each in await matches.open_at(db, caller.channel_id)}
    if latest := await loading.latest_here(db, caller):
        found[latest.row.id] = latest
    return list(loading.readable([each for each in found.values() if each.row.state]))


async def may_lag(services: Services, table: Table) -> bool:
    """A first board, a game's end, a notice and a restored table's new dice all go at once."""
    db, delivery = services.db.reader, table.delivery
    if delivery.behind is None or table.match.over or not table.seed.announced:
        return False
    if not await showing.everyone_is_looking(services, db, table):
        return False
    if delivery.parked:
        # It will probably refuse again, and Discord bans a host for too many refusals.
        return True
    if not (delivery.message_id and delivery.shown_seq) or updates.notice_due(services, table):
        return False
    unshown = await loading.events_of(db, table, after=delivery.shown_seq)
    return not any(isinstance(event, GameWon) for event in unshown)
