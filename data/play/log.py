"""What came of each action of a match."""

from data.storage.database import Reader, Transaction


async def append(
    db: Transaction, match_id: int, seq: int, events: str, request_id: int | None
) -> bool:
    """Adds an entry to the log, or returns False if this request has been acted on already."""
    sql = """INSERT INTO log (match_id, seq, events, request_id) VALUES (?, ?, ?, ?)
        ON CONFLICT (match_id, request_id) DO NOTHING RETURNING 1"""
    return bool(await db.run(sql, match_id, seq, events, request_id))


async def read(db: Reader, match_id: int, after: int, through: int) -> list[str]:
    sql = "SELECT events FROM log WHERE match_id = ? AND seq > ? AND seq <= ? ORDER BY seq"
    return await db.column(sql, match_id, after, through)
