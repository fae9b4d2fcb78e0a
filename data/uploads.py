"""The moves of uploaded records."""

from data.database import DUE_AT_ONCE, Named, Reader, Transaction, into
from data.servers import ShardSet, on


async def keep(db: Transaction, **values: object) -> None:
    """One that is sent again is kept from then."""
    await db.write(
        f"INSERT {into('uploads', values)}"
        " ON CONFLICT (key) DO UPDATE SET expires_at = excluded.expires_at",
        *values.values(),
    )


async def get(db: Reader, server_id: int, upload_id: int) -> Named | None:
    sql = "SELECT * FROM uploads WHERE server_id = ? AND id = ?"
    return await db.first(sql, server_id, upload_id)


async def id_of(db: Reader, key: str) -> int | None:
    upload_id: int | None = await db.value("SELECT id FROM uploads WHERE key = ?", key)
    return upload_id


async def start_of_review(db: Reader, review_id: int) -> str | None:
    """Returns the reviewed record's opening state, without reading its moves."""
    sql = "SELECT start FROM reviews JOIN uploads USING (key) WHERE reviews.id = ?"
    start: str | None = await db.value(sql, review_id)
    return start


async def of_review(db: Reader, review_id: int) -> int | None:
    sql = "SELECT uploads.id FROM reviews JOIN uploads USING (key) WHERE reviews.id = ?"
    upload_id: int | None = await db.value(sql, review_id)
    return upload_id


async def expired(db: Reader, now: float, shards: ShardSet) -> list[int]:
    sql = f"SELECT id FROM uploads WHERE expires_at <= ? AND {on(shards, 'server_id')} LIMIT ?"
    return [row[0] for row in await db.run(sql, now, DUE_AT_ONCE)]


async def remove(db: Transaction, upload_id: int) -> None:
    await db.write("DELETE FROM uploads WHERE id = ?", upload_id)


async def remove_all_of(db: Transaction, player_id: int) -> None:
    await db.write("DELETE FROM uploads WHERE uploader_id = ?", player_id)
