"""Messages that a newer one has replaced, until each is deleted or rewritten."""

from typing import NamedTuple

from data.database import DUE_AT_ONCE, Reader, Transaction, columns, into
from data.servers import ShardSet, on


class OldBoard(NamedTuple):
    message_id: int
    match_id: int
    channel_id: int
    from_seq: int
    to_seq: int


async def add(db: Transaction, boards: list[OldBoard], due_at: float) -> None:
    sql = f"INSERT OR REPLACE {into('old_boards', [*OldBoard._fields, 'due_at'])}"
    await db.write_many(sql, [(*board, due_at) for board in boards])


async def due(db: Reader, now: float, shards: ShardSet) -> list[OldBoard]:
    rows = await db.run(
        f"SELECT {columns(OldBoard._fields, 'o')} FROM old_boards o"
        " CROSS JOIN matches m ON m.id = o.match_id"
        f" WHERE o.due_at <= ? AND {on(shards, 'm.server_id')} ORDER BY o.due_at LIMIT ?",
        *(now, DUE_AT_ONCE),
    )
    return [OldBoard(*row) for row in rows]


async def put_off(db: Transaction, message_id: int, due_at: float) -> None:
    await db.write("UPDATE old_boards SET due_at = ? WHERE message_id = ?", due_at, message_id)


async def remove(db: Transaction, boards: list[OldBoard]) -> None:
    """A message that has been queued again for a later moment stays."""
    sql = "DELETE FROM old_boards WHERE message_id = ? AND to_seq = ?"
    await db.write_many(sql, [(board.message_id, board.to_seq) for board in boards])
