"""Servers and their settings."""

from typing import NamedTuple

from data.database import Connection, columns


class Server(NamedTuple):
    id: int
    language: str = "en"
    threads: bool = False
    season: int = 1
    removed_at: float | None = None


class Shards(NamedTuple):
    """Some of Discord's shards, and so the servers on them."""

    total: int
    ids: tuple[int, ...]

    def holding(self, column: str) -> str:
        """An SQL condition on a column of server IDs. The terminal's server is on no shard."""
        ids = ", ".join(str(int(shard)) for shard in self.ids)
        return f"(+{column} > 0 AND ({column} >> 22) % {int(self.total)} IN ({ids}))"


async def get(db: Connection, server_id: int) -> Server:
    sql = f"SELECT {columns(Server._fields, 'servers')} FROM servers WHERE id = ?"
    rows = await db.run(sql, server_id)
    return Server(*rows[0]) if rows else Server(server_id)


async def ensure(db: Connection, server_id: int) -> None:
    await db.insert("servers", id=server_id)


async def update(db: Connection, server_id: int, **changes: object) -> None:
    await ensure(db, server_id)
    await db.update("servers", server_id, **changes)


async def on_shards(db: Connection, shards: Shards) -> list[Server]:
    sql = f"SELECT {columns(Server._fields, 'servers')} FROM servers WHERE {shards.holding('id')}"
    return [Server(*row) for row in await db.run(sql)]


async def removed_before(db: Connection, moment: float, shards: Shards) -> list[int]:
    sql = f"SELECT id FROM servers WHERE removed_at <= ? AND {shards.holding('id')}"
    return [row[0] for row in await db.run(sql, moment)]


async def erase(db: Connection, server_id: int) -> None:
    """Everything in the server goes with it."""
    await db.write("DELETE FROM servers WHERE id = ?", server_id)
