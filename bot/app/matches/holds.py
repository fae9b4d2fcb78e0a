"""Holding a player's slow clock until a time, for a holiday, an extension or a pause.

Every hold begins at the moment that it is made, so a match needs only the latest end for each
side, and holds that overlap are not counted twice.
"""

from dataclasses import replace

from bot.app.core.services import Services
from bot.app.matches import clocks, loading, saving
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.table import Hold, Table
from bot.rules.actions import Action, Forfeit
from bot.rules.clock import LIVE_PACES
from bot.rules.match import Seat
from data.play import holds, matches
from data.storage.database import Transaction


async def taken_up(db: Transaction, table: Table, now: float) -> Table:
    """Returns the table with the holds that its sides have now. It stores nothing."""
    stored = [await holds.ends(db, table.id, side.id) for side in table.sides]
    first, second = (Hold(*(end if end > now else 0 for end in ends)) for ends in stored)
    return replace(table, timer=clocks.held(table, (first, second), now))


async def refresh(services: Services, db: Transaction, table: Table) -> Table:
    """Call this when anything that holds one of a table's sides has begun, moved or ended."""
    current = await taken_up(db, table, services.now())
    services[Feed].tell_on_commit(db, Change(table.server.id, table.id, can_wait=True))
    return await saving.save(db, current)


async def refresh_player(services: Services, db: Transaction, player_id: int) -> None:
    for table in loading.readable(await matches.open_of(db, player_id)):
        # A holiday is shown even where a longer hold leaves the clock as it was.
        timer = replace(table.timer, redraw_at=clocks.redraw_now(table, services.now()))
        await refresh(services, db, replace(table, timer=timer))


async def refresh_event(services: Services, db: Transaction, tournament_id: int) -> None:
    playing = await holds.matches_in(db, tournament_id)
    for table in loading.readable(await matches.get_many(db, playing)):
        await refresh(services, db, table)


async def end_holiday(services: Services, db: Transaction, player_id: int) -> None:
    """Ends any holiday that is under way, and gives back its whole days."""
    if await holds.is_on_holiday(db, player_id, services.now()):
        await holds.end_holiday(db, player_id, services.now())
        await refresh_player(services, db, player_id)


async def before_action(
    services: Services, db: Transaction, table: Table, seat: Seat, action: Action
) -> Table:
    """Ends the holiday of someone who moves in a slow match against a person."""
    is_move = seat is table.match.actor and not isinstance(action, Forfeit)
    if (
        not is_move
        or table.is_between_games
        or table.is_practice
        or table.terms.clock in LIVE_PACES
    ):
        return table
    if not table.timer.holds[seat].is_holiday(services.now()):
        return table
    await end_holiday(services, db, table.sides[seat].id)
    return await loading.reload(db, table)
