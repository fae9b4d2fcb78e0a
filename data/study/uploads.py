"""The moves of uploaded records."""

from data.club.servers import ShardSet, on
from data.storage.database import Named, Reader, Transaction, into


async def keep(db: Transaction, **values: object) -> None:
    """Stores an upload. If it was stored before, this reading replaces that, and expires afresh."""
    await db.write(
        f"INSERT {into('uploads', values)}"
        " ON CONFLICT (key) DO UPDATE SET expires_at = excluded.expires_at,"
        " start = excluded.start, events = excluded.events, remarks = excluded.remarks",
        *values.values(),
    )


async def get(db: Reader, server_id: int, upload_id: int) -> Named | None:
    sql = "SELECT * FROM uploads WHERE server_id = ? AND id = ?"
    return await db.first(sql, server_id, upload_id)


async def id_of(db: Reader, key: str) -> int | None:
    return await db.one(int, "SELECT id FROM uploads WHERE key = ?", key)


async def start_of_review(db: Reader, review_id: int) -> str | None:
    """Returns the reviewed record's opening state, without reading its moves."""
    sql = "SELECT start FROM reviews JOIN uploads USING (key) WHERE reviews.id = ?"
    return await db.one(str, sql, review_id)


async def of_review(db: Reader, review_id: int) -> int | None:
    sql = "SELECT uploads.id FROM reviews JOIN uploads USING (key) WHERE reviews.id = ?"
    return await db.one(int, sql, review_id)


async def erase_one_expired(db: Transaction, server_id: int, now: float) -> None:
    """Deletes one upload that has been kept long enough, and one such upload's review."""
    for table in ("uploads", "reviews"):
        expired = f"SELECT id FROM {table} WHERE server_id = ? AND expires_at <= ? LIMIT 1"
        await db.write(f"DELETE FROM {table} WHERE id = ({expired})", server_id, now)


async def expire_by(db: Transaction, shards: ShardSet, latest: float) -> None:
    """Brings forward the erasure of the uploads, and their reviews, that would be kept longer."""
    for table in ("uploads", "reviews"):
        sql = f"UPDATE {table} SET expires_at = ?1 WHERE expires_at > ?1"
        await db.write(f"{sql} AND {on(shards, 'server_id')}", latest)


async def next_expiry(db: Reader, server_id: int) -> float | None:
    sql = """SELECT min(expires_at) FROM (SELECT expires_at FROM uploads WHERE server_id = ?1
        UNION ALL SELECT expires_at FROM reviews WHERE server_id = ?1 AND expires_at IS NOT NULL)"""
    expiry: float | None = await db.value(sql, server_id)
    return expiry
