"""What a tournament's channel has yet to be told."""

from data.database import Named, Reader, Transaction
from data.servers import ShardSet, on


async def add(db: Transaction, **values: object) -> None:
    await db.insert("announcements", **values)


async def due(db: Reader, now: float, shards: ShardSet) -> list[int]:
    """Only each event's oldest, so that they arrive in order."""
    rows = await db.run(
        "SELECT a.id FROM announcements a CROSS JOIN tournaments t ON t.id = tournament_id"
        " WHERE a.id IN (SELECT min(id) FROM announcements GROUP BY tournament_id)"
        f" AND a.due_at <= ? AND {on(shards, 'server_id')}",
        now,
    )
    return [row[0] for row in rows]


async def get(db: Reader, announcement_id: int) -> Named | None:
    return await db.first("SELECT * FROM announcements WHERE id = ?", announcement_id)


async def put_off(db: Transaction, announcement_id: int, until: float) -> None:
    await db.update("announcements", announcement_id, {"due_at": until})


async def withdraw(db: Transaction, tournament_id: int, news: str) -> bool:
    """Whether any such news had yet to be told."""
    sql = "DELETE FROM announcements WHERE tournament_id = ? AND news = ? RETURNING id"
    return bool(await db.run(sql, tournament_id, news))


async def remove(db: Transaction, announcement_id: int) -> None:
    await db.write("DELETE FROM announcements WHERE id = ?", announcement_id)
