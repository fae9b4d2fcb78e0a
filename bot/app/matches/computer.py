"""The computer's turns. It acts through the same referee as a person."""

import logging
import secrets

from bot.app.core.callers import Caller
from bot.app.core.parties import Computer
from bot.app.core.services import Services
from bot.app.matches import lifecycle, loading
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import Table
from bot.engine.opponent import decide
from bot.engine.workers import Outage, Priority
from bot.rules.actions import Action
from bot.rules.errors import Refusal
from data.errors import StorageError

logger = logging.getLogger(__name__)


async def take_turns(services: Services, table: Table) -> Table:
    """Acts until a person is awaited. After a failure or a wait, the match's job tries again."""
    while not table.match.over and isinstance(computer := table.actor, Computer):
        if await is_held_back(services, table):
            break
        try:
            action = await services.engine.run(
                Priority.MOVE, decide, table.match, computer.strength, secrets.randbits(64)
            )
        except Refusal as refusal:
            assert isinstance(refusal.cause, Outage)
            logger.warning("match %d: the computer cannot move: %s", table.id, refusal.cause)
            break
        try:
            table = await _act(services, table, action)
        except StorageError as error:
            # The person's own move is safe, and must not be reported as lost.
            logger.error("match %d: the computer's move was not saved: %s", table.id, error)
            break
    return table


async def is_held_back(services: Services, table: Table) -> bool:
    """Returns whether the computer must wait, because its move would be advice on a live position.

    Only a game from a position can be steered to one.
    """
    if not (table.match.is_set_up and table.computer_to_act):
        return False
    person = Caller.on_behalf_of(table.sides[table.match.actor.other], table.place.where)
    return await services[Hooks].is_held_back(services, person, table.match)


async def _act(services: Services, thought_about: Table, action: Action) -> Table:
    async with services.db.transaction() as db:
        table = await loading.reload(db, thought_about)
        if table.ref != thought_about.ref:
            return table
        return await lifecycle.perform(services, db, table, table.match.actor, action)
