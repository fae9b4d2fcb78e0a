"""The computer's turns. It acts through the same referee as a person."""

import logging
import secrets

from bot.app import play, tables
from bot.app.club import Club
from bot.app.tables import Table
from bot.engine.opponent import Strength, decide
from bot.engine.workers import Outage, Priority
from bot.rules.actions import Action
from bot.rules.errors import Refusal
from data.errors import StorageError

logger = logging.getLogger(__name__)


async def take_turns(club: Club, table: Table) -> Table:
    """Act until a person is awaited. After a failure, the background task tries again."""
    while table.computer_to_act:
        strength = Strength(table.actor.computer or "")
        try:
            action = await club.engine.run(
                Priority.MOVE, decide, table.match, strength, secrets.randbits(64)
            )
        except Refusal as refusal:
            assert isinstance(refusal.cause, Outage)
            logger.warning("match %d: the computer cannot move: %s", table.id, refusal.cause)
            break
        try:
            table = await _act(club, table, action)
        except StorageError as error:
            # The person's own move is safe, and must not be reported as lost.
            logger.error("match %d: the computer's move was not saved: %s", table.id, error)
            break
    return table


async def _act(club: Club, thought_about: Table, action: Action) -> Table:
    async with club.db.transaction() as db:
        table = await tables.load(db, thought_about.id)
        if table.ref != thought_about.ref:
            return table
        return await play.perform(db, table, table.match.actor, action, club.now())
