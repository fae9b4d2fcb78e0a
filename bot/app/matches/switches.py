"""Switching Auto-roll and Finish for me on and off, for the current game."""

from dataclasses import replace
from enum import StrEnum, auto

from bot.app.attention import Attention
from bot.app.callers import Caller
from bot.app.errors import Reason
from bot.app.matches import clocks, computer, lifecycle, loading, saving
from bot.app.matches.table import Table
from bot.app.services import Services
from bot.rules.errors import Refusal


class Switch(StrEnum):
    ROLL = auto()
    FINISH = auto()
    STOP_ROLL = auto()
    STOP_FINISH = auto()


async def change(
    services: Services, caller: Caller, match_id: int, game: int, switch: Switch
) -> Table:
    """Either player may, at any time. If it is their turn, play carries on at once."""
    async with services.db.transaction() as db:
        table = await loading.load(db, match_id, caller)
        seat = table.seat_of(caller)
        if table.match.over or table.match.game != game or loading.is_replaced(table, caller):
            raise Refusal(Reason.OLD_BOARD)
        services[Attention].note(table.ref, caller.user_id)
        own = {
            Switch.ROLL: table.switches[seat]._replace(roll=True),
            Switch.FINISH: table.switches[seat]._replace(finish=True),
            Switch.STOP_ROLL: table.switches[seat]._replace(roll=False),
            Switch.STOP_FINISH: table.switches[seat]._replace(finish=False),
        }[switch]
        table = await saving.save(db, replace(table, switches=seat.put(table.switches, own)))
        if seat is table.match.actor and not clocks.flag_has_fallen(table, services.now()):
            table = await lifecycle.carry_on(services, db, table, caller.request_id)
    return await computer.take_turns(services, table)
