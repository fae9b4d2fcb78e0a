"""Stored reviews."""

from typing import NamedTuple

from data import servers
from data.database import Connection, columns


class ReviewRow(NamedTuple):
    id: int
    match_id: int | None
    names: str | None
    body: str


_SELECT = f"SELECT {columns(ReviewRow._fields, 'reviews')} FROM reviews"


async def add(db: Connection, server_id: int, **values: object) -> None:
    await servers.ensure(db, server_id)
    await db.insert("reviews", server_id=server_id, **values)


async def get(db: Connection, server_id: int, review_id: int) -> ReviewRow | None:
    rows = await db.run(f"{_SELECT} WHERE server_id = ? AND id = ?", server_id, review_id)
    return ReviewRow(*rows[0]) if rows else None


async def with_key(db: Connection, key: str) -> ReviewRow | None:
    rows = await db.run(f"{_SELECT} WHERE key = ?", key)
    return ReviewRow(*rows[0]) if rows else None


async def any_expired(db: Connection, now: float) -> bool:
    return bool(await db.run("SELECT 1 FROM reviews WHERE expires_at <= ? LIMIT 1", now))


async def remove_expired(db: Connection, now: float) -> None:
    await db.write("DELETE FROM reviews WHERE expires_at <= ?", now)


async def remove_uploads(db: Connection, player_id: int) -> None:
    await db.write("DELETE FROM reviews WHERE uploader_id = ?", player_id)
