"""Messages that no longer show how things stand, and wait to be rewritten."""

from bot.app import codec
from bot.app.matches import challenges, loading
from bot.app.matches.challenges import Challenge
from bot.app.matches.delivery import SHRINK_WITHIN
from bot.app.matches.table import Table
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.rules.events import Event
from data import log, old_boards
from data.old_boards import OldBoard

__all__ = ["OldBoard", "due", "postpone", "rewritten", "subject_of"]


async def due(services: Services, shards: Shards) -> list[OldBoard]:
    return await old_boards.due(services.db.reader, services.now(), shards)


async def subject_of(services: Services, board: OldBoard) -> Challenge | tuple[Table, list[Event]]:
    """The challenge that the message showed, or what was done on it."""
    db = services.db.reader
    if board.from_seq == 0:
        return await challenges.load(db, board.match_id)
    entries = await log.read(db, board.match_id, board.from_seq, board.to_seq)
    return await loading.load(db, board.match_id), codec.read_events(entries)


async def rewritten(services: Services, message_ids: list[int]) -> None:
    async with services.db.transaction() as db:
        await old_boards.remove(db, message_ids)


async def postpone(services: Services, board: OldBoard) -> None:
    async with services.db.transaction() as db:
        await old_boards.add(db, [board], services.now() + SHRINK_WITHIN)
