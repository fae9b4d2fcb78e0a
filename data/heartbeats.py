"""When each shard was last known to be serving."""

from data.database import Connection
from data.servers import Shards


async def put(db: Connection, shards: Shards, now: float) -> None:
    rows = [(shards.total, shard, now) for shard in shards.ids]
    await db.write_many("INSERT OR REPLACE INTO heartbeats VALUES (?, ?, ?)", rows)


async def last(db: Connection, shard: Shards) -> float | None:
    """When the number of shards has changed, any shard of the old number stands in."""
    sql = "SELECT max(at) FROM heartbeats WHERE shard = ? OR total != ?"
    at: float | None = await db.value(sql, shard.ids[0], shard.total)
    return at
