"""Boards that still have to shrink to a line."""

from typing import NamedTuple

from data.database import Connection, columns, marks
from data.servers import Shards


class OldBoard(NamedTuple):
    message_id: int
    match_id: int
    channel_id: int
    from_seq: int
    to_seq: int


async def add(db: Connection, boards: list[OldBoard], due_at: float) -> None:
    sql = f"INSERT OR REPLACE INTO old_boards VALUES ({marks(OldBoard._fields)}, ?)"
    await db.write_many(sql, [(*board, due_at) for board in boards])


async def due(db: Connection, now: float, shards: Shards, limit: int) -> list[OldBoard]:
    rows = await db.run(
        f"SELECT {columns(OldBoard._fields, 'o')} FROM old_boards o"
        " CROSS JOIN matches m ON m.id = o.match_id"
        f" WHERE o.due_at <= ? AND {shards.holding('m.server_id')} ORDER BY o.due_at LIMIT ?",
        *(now, limit),
    )
    return [OldBoard(*row) for row in rows]


async def remove(db: Connection, message_ids: list[int]) -> None:
    await db.write_many("DELETE FROM old_boards WHERE message_id = ?", zip(message_ids))
