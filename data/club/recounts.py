"""Seasons whose ratings are to be worked out again."""

from data.storage.database import Reader, Transaction


async def ask(db: Transaction, server_id: int, season: int) -> None:
    sql = """INSERT INTO recounts (server_id, season, asked) VALUES (?, ?, 1)
        ON CONFLICT DO UPDATE SET asked = asked + 1"""
    await db.write(sql, server_id, season)


async def times_asked(db: Reader, server_id: int, season: int) -> int:
    sql = "SELECT asked FROM recounts WHERE server_id = ? AND season = ?"
    return int(await db.value(sql, server_id, season) or 0)


async def waiting(db: Reader, server_id: int) -> list[int]:
    return await db.column("SELECT season FROM recounts WHERE server_id = ?", server_id)


async def finish(db: Transaction, server_id: int, season: int, asked: int) -> None:
    sql = "DELETE FROM recounts WHERE server_id = ? AND season = ? AND asked = ?"
    await db.write(sql, server_id, season, asked)
