"""Servers and their settings.

A chat, which is a direct or group message, is a small club of its own, so it is stored as a server.
Its ID is its channel's, negated, which no real server's can be.
"""

from typing import NamedTuple

from data.storage.database import Reader, Transaction, columns

ShardSet = tuple[int, tuple[int, ...]]
"""How many shards there are in all, and the numbers of some."""
ONE_EACH = 0
"""With this in place of the number of shards, a ShardSet lists single servers by their IDs."""


class ServerRow(NamedTuple):
    id: int
    language: str = ""
    """This is empty until a language is chosen."""
    threads: bool = False
    season: int = 1
    removed_at: float | None = None
    without_bot: int = 0


_SELECT = f"SELECT {columns(ServerRow._fields, 'servers')} FROM servers"


def is_chat(server_id: int) -> bool:
    return server_id < 0


def shard_key(server_id: int) -> int:
    """Returns the number whose remainder is a server's shard. Discord sends chats to shard 0."""
    return max(server_id, 0) >> 22


def on(shards: ShardSet, column: str) -> str:
    """Returns an SQL condition on a column of server IDs. The terminal's server is on no shard."""
    total, ids = int(shards[0]), ", ".join(str(int(shard)) for shard in shards[1])
    shard = column if total == ONE_EACH else f"(max({column}, 0) >> 22) % {total}"
    return f"(+{column} != 0 AND {shard} IN ({ids}))"


async def get(db: Reader, server_id: int) -> ServerRow:
    return await db.one(ServerRow, f"{_SELECT} WHERE id = ?", server_id) or ServerRow(server_id)


async def club(db: Reader, server_id: int) -> tuple[str | None, int | None]:
    """Returns the server's time zone and its organisers' role."""
    rows = await db.run("SELECT timezone, organiser_role_id FROM servers WHERE id = ?", server_id)
    return rows[0] if rows else (None, None)


async def page_slug(db: Reader, server_id: int) -> str | None:
    slug: str | None = await db.value("SELECT page_slug FROM servers WHERE id = ?", server_id)
    return slug


async def used_at(db: Reader, chat_id: int) -> float | None:
    at: float | None = await db.value("SELECT used_at FROM servers WHERE id = ?", chat_id)
    return at


async def with_page(db: Reader, slug: str) -> int | None:
    sql = "SELECT id FROM servers WHERE page_slug = ? AND removed_at IS NULL"
    server_id: int | None = await db.value(sql, slug)
    return server_id


async def ensure(db: Transaction, server_id: int) -> None:
    await db.insert("servers", id=server_id, language="")


async def update(db: Transaction, server_id: int, **changes: object) -> None:
    await ensure(db, server_id)
    await db.update("servers", server_id, changes)


async def on_shards(db: Reader, shards: ShardSet) -> list[ServerRow]:
    return [ServerRow(*row) for row in await db.run(f"{_SELECT} WHERE {on(shards, 'id')}")]


async def erase_some(db: Transaction, server_id: int) -> bool:
    """Deletes a little of a server's data, and returns False once the server itself has gone."""
    in_server = "WHERE server_id = ?1 LIMIT 50"
    for sql in (
        "DELETE FROM tournaments WHERE id = (SELECT id FROM tournaments WHERE server_id = ?1)",
        f"DELETE FROM puzzles WHERE id IN (SELECT id FROM puzzles {in_server})",
        f"DELETE FROM matches WHERE id IN (SELECT id FROM matches {in_server})",
        f"DELETE FROM standings WHERE player_id IN (SELECT player_id FROM standings {in_server})",
        f"DELETE FROM reviews WHERE id IN (SELECT id FROM reviews {in_server})",
    ):
        if await db.run(f"{sql} RETURNING 1", server_id):
            return True
    db.leave_no_trace()
    await db.write("DELETE FROM servers WHERE id = ?", server_id)
    return False
