"""The work that comes due with time, and no request."""

from dataclasses import dataclass

from bot.app import challenges
from bot.app.club import Club
from bot.app.tables import Status
from data import matches, old_boards
from data.old_boards import OldBoard
from data.servers import Shards

BATCH = 200
SET_ASIDE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Agenda:
    behind: list[int]
    """Matches whose channel has not seen their latest board."""
    due: list[int]
    old_boards: list[OldBoard]


async def agenda(club: Club, shards: Shards) -> Agenda:
    db, now = club.db.reader, club.now()
    return Agenda(
        await matches.waiting(db, "post_at", now, shards, BATCH),
        await matches.waiting(db, "due_at", now, shards, BATCH),
        await old_boards.due(db, now, shards, BATCH),
    )


async def attend(club: Club, match_id: int) -> None:
    """Do what has come due for a match."""
    async with club.db.transaction() as db:
        challenge = await challenges.load(db, match_id)
        if challenge.row.status == Status.OFFERED:
            await challenges.close(db, challenge, Status.LAPSED, club.now())


async def set_aside(club: Club, match_id: int) -> None:
    """Keep a match that cannot be handled from the head of the queue."""
    async with club.db.transaction() as db:
        await matches.delay(db, match_id, club.now() + SET_ASIDE_SECONDS)
