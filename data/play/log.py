"""What came of each action of a match."""

from data.storage.database import Reader, Transaction


async def append(
    db: Transaction, match_id: int, seq: int, events: str, request_id: int | None
) -> None:
    sql = "INSERT INTO log (match_id, seq, events, request_id) VALUES (?, ?, ?, ?)"
    await db.write(sql, match_id, seq, events, request_id)


async def has_request(db: Reader, match_id: int, request_id: int) -> bool:
    sql = "SELECT 1 FROM log WHERE match_id = ? AND request_id = ?"
    return bool(await db.run(sql, match_id, request_id))


async def read(db: Reader, match_id: int, after: int, through: int) -> list[str]:
    sql = "SELECT events FROM log WHERE match_id = ? AND seq > ? AND seq <= ? ORDER BY seq"
    return await db.column(sql, match_id, after, through)
