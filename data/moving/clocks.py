"""Gives servers back the time since they were last served, which differs between databases."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

from data.club.servers import ONE_EACH, ShardSet, shard_key
from data.storage.database import Transaction

Credit = Callable[[Transaction, ShardSet, float, float], Awaitable[None]]
"""Gives some shards so many seconds back, as of a moment."""


class Direct(Transaction):
    """Runs the bot's own statements in a plain connection's transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._plain = connection

    async def run(self, sql: str, *values: object, named: bool = False) -> list[Any]:
        cursor = self._plain.execute(sql, values)
        names = [column[0] for column in cursor.description or ()]
        return [dict(zip(names, row, strict=True)) if named else row for row in cursor]

    async def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._plain.executemany(sql, rows)


def catch_up(
    connection: sqlite3.Connection, db: str, server_ids: Iterable[int], credit: Credit, now: float
) -> None:
    """Brings these servers of `main` up to `now`, from when `db` says that they were last
    served.
    """
    beats = connection.execute(f"SELECT total, shard, at FROM {db}.heartbeats").fetchall()
    if not beats:
        return
    latest, stopped = max(at for *_, at in beats), defaultdict(list)
    for server_id in server_ids:
        own = (at for total, shard, at in beats if shard_key(server_id) % total == shard)
        stopped[max(own, default=latest)].append(server_id)

    async def give_back() -> None:
        for at, ids in stopped.items():
            await credit(Direct(connection), (ONE_EACH, tuple(ids)), now - at, now)

    asyncio.run(give_back())


def all_served_until(connection: sqlite3.Connection, now: float) -> None:
    """A heartbeat for shard 0 of 1 covers every server, so the next start credits from `now`."""
    connection.execute("DELETE FROM main.heartbeats")
    connection.execute("INSERT INTO main.heartbeats (total, shard, at) VALUES (1, 0, ?)", [now])
