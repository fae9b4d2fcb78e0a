"""Connections and transactions."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from data import schema
from data.errors import StorageError, trouble_behind

BUSY_SECONDS = 5


class Connection:
    """Runs statements. Each is one trip to the connection's thread, which is what costs time."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, values))

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(sql, *values)
        return rows[0][0] if rows else None

    async def run_many(self, sql: str, rows: Iterable[Iterable[object]]) -> None:
        await self._connection.executemany(sql, rows)

    async def insert(self, table: str, **values: object) -> int | None:
        """The new row's ID, or None when a uniqueness constraint turned it away."""
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks(values)})"
        row_id: int | None = await self.value(
            f"{sql} ON CONFLICT DO NOTHING RETURNING id", *values.values()
        )
        return row_id

    async def update(self, table: str, row_id: int, **changes: object) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        await self.run(f"UPDATE {table} SET {columns} WHERE id = ?", *changes.values(), row_id)


def marks(values: Iterable[object]) -> str:
    return ", ".join("?" for _ in values)


def columns(fields: Iterable[str], table: str) -> str:
    return ", ".join(f"{table}.{field}" for field in fields)


class Database:
    """`reader` sees only what is committed, and never waits for a writer."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection):
        self.path = path
        self.reader = Connection(reader)
        self._writer = writer
        # Coroutines that share a connection share its transaction, so they take turns.
        self._lock = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Raises StorageError."""
        await asyncio.to_thread(schema.prepare, path)
        async with (
            aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS) as writer,
            aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS) as reader,
        ):
            await writer.executescript(
                # secure_delete overwrites what is erased, so that a forgotten name is really gone.
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            )
            await reader.executescript("PRAGMA query_only = ON")
            yield cls(path, writer, reader)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        """All of it is on disk when this ends, or none is. Await nothing but SQL inside."""
        connection = Connection(self._writer)
        async with self._lock:
            try:
                await connection.run("BEGIN IMMEDIATE")
                yield connection
                await self._writer.commit()
            except BaseException as error:
                await asyncio.shield(self._writer.rollback())
                if trouble := trouble_behind(error):
                    raise StorageError(trouble, self.path) from error
                raise
