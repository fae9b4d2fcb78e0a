"""A match that a restore has given a new dice secret: telling its table, and its lost buttons."""

from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches.table import Table
from bot.rules.errors import Refusal
from data.play import matches


async def announced(services: Services, table: Table, message_id: int) -> None:
    async with services.db.transaction() as db:
        await matches.update(db, table.id, announced_in=message_id)


async def refuse_if_lost(services: Services, match_id: int, message_id: int) -> None:
    """Refuses a button for this match on any message from before its table was told.

    The match passes through the same sequence numbers, steps and games as in the history that was
    lost, so nothing in such a button shows that it was made for another position.
    """
    if await matches.told_after(services.db.reader, match_id, message_id):
        raise Refusal(Cause.OLD_BOARD)
