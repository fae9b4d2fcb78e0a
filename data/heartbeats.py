"""When each shard was last known to be serving."""

from data.database import Reader, Transaction
from data.servers import ShardSet


async def put(db: Transaction, shards: ShardSet, now: float) -> None:
    rows = [(shards[0], shard, now) for shard in shards[1]]
    await db.write_many(
        "INSERT OR REPLACE INTO heartbeats (total, shard, at) VALUES (?, ?, ?)", rows
    )


async def last(db: Reader, total: int, shard: int) -> float | None:
    """When the number of shards has changed, any shard of the old number stands in."""
    sql = "SELECT max(at) FROM heartbeats WHERE shard = ? OR total != ?"
    at: float | None = await db.value(sql, shard, total)
    return at
