"""The computer's turns. It acts through the same referee as a person."""

import logging
import secrets

from bot.app import play, tables
from bot.app.club import Club
from bot.app.tables import Table
from bot.engine.opponent import Strength, decide
from bot.engine.workers import Outage, Priority
from bot.rules.errors import Refusal

logger = logging.getLogger(__name__)


async def take_turns(club: Club, table: Table) -> Table:
    """Act until a person is awaited. If the engine is out, the background task tries again."""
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
        async with club.db.transaction() as db:
            thought_about, table = table.ref, await tables.load(db, table.id)
            if table.ref == thought_about:
                table = await play.perform(db, table, table.match.actor, action, club.now())
    return table
