"""The work that comes due with time, and no request."""

from dataclasses import dataclass

from bot.app import challenges, clocks, play, tables
from bot.app.challenges import Challenge
from bot.app.clocks import Notice
from bot.app.club import Club
from bot.app.delivery import RETRY_SECONDS
from bot.app.tables import Status, Table
from bot.rules.actions import Forfeit
from bot.rules.events import Ending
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


async def attend(club: Club, match_id: int) -> tuple[Table, Notice | None] | None:
    """Do what has come due for a match, or return it with what the caller must do.

    That is to post a notice, which stays due until `notified`; or else to have the computer act.
    """
    async with club.db.transaction() as db:
        now, stored = club.now(), await tables.stored(db, match_id)
        if stored.row.status == Status.OFFERED:
            await challenges.close(db, Challenge(*stored), Status.LAPSED, now)
        if stored.row.status != Status.PLAYING:
            return None
        table = Table.of(stored)
        if clocks.abandoned_at(table) <= now:
            table = await play.perform(db, table, table.match.actor, Forfeit(Ending.ABANDONED), now)
            await table.updated(db, post_at=now)
            return None
        if table.computer_to_act:
            await table.updated(db, due_at=now + RETRY_SECONDS[1])
            return table, None
        notice = clocks.next_notice(table)
        if notice is None or notice[1] > now:
            await table.updated(db, due_at=clocks.next_due(table))
            return None
        await table.updated(db, due_at=now + RETRY_SECONDS[1])
        return table, Notice.OUT_OF_TIME if clocks.out_of_time(table, now) else notice[0]


async def notified(club: Club, table: Table, notice: Notice) -> None:
    async with club.db.transaction() as db:
        current = await tables.load(db, table.id)
        if current.ref == table.ref:
            await current.updated(db, **clocks.noticed(current, notice))


async def set_aside(club: Club, match_id: int) -> None:
    """Keep a match that cannot be handled from the head of the queue."""
    async with club.db.transaction() as db:
        await matches.delay(db, match_id, club.now() + SET_ASIDE_SECONDS)
