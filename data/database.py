"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from data import schema
from data.errors import StorageError, Trouble, trouble_behind

BUSY_SECONDS = 5


class _Trip(NamedTuple):
    """A statement's values, with the writes that are to run before it."""

    values: Sequence[object]
    writes: list[tuple[str, list[Sequence[object]]]]


class _Sqlite(sqlite3.Connection):
    """The end of a trip, on aiosqlite's thread."""

    def execute(self, sql: str, trip: Any = None, /) -> sqlite3.Cursor:
        for write, rows in trip.writes:
            for values in rows:
                super().execute(write, values)
        return super().execute(sql, trip.values)


class Connection:
    """Runs statements in order.

    A trip to the connection's thread costs far more than a statement does, and a transaction
    makes every other wait. So a write whose answer is not needed goes with the next that is.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._writes: list[tuple[str, list[Sequence[object]]]] = []

    async def run(self, sql: str, *values: object) -> list[Any]:
        trip, self._writes = _Trip(values, self._writes), []
        return list(await self._connection.execute_fetchall(sql, trip))

    async def write(self, sql: str, *values: object) -> None:
        await self.write_many(sql, [values])

    async def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._writes.append((sql, list(rows)))

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(sql, *values)
        return rows[0][0] if rows else None

    async def insert(self, table: str, **values: object) -> int | None:
        """The new row's ID, or None when a uniqueness constraint turned it away."""
        sql = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks(values)})"
        row_id: int | None = await self.value(
            f"{sql} ON CONFLICT DO NOTHING RETURNING id", *values.values()
        )
        return row_id

    async def update(self, table: str, row_id: int, **changes: object) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        await self.write(f"UPDATE {table} SET {columns} WHERE id = ?", *changes.values(), row_id)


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
        self._lockouts = 0

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Raises StorageError."""
        await asyncio.to_thread(schema.prepare, path)
        connect = partial(
            aiosqlite.connect, path, isolation_level=None, timeout=BUSY_SECONDS, factory=_Sqlite
        )
        async with connect() as writer, connect() as reader:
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
        lockouts = self._lockouts
        async with self._lock:
            # Each would otherwise wait out the same lock in turn.
            if self._lockouts != lockouts:
                raise StorageError(Trouble.BUSY, self.path)
            try:
                await connection.write("BEGIN IMMEDIATE")
                yield connection
                await connection.run("COMMIT")
            except BaseException as error:
                await asyncio.shield(self._writer.rollback())
                if trouble := trouble_behind(error):
                    self._lockouts += trouble is Trouble.BUSY
                    raise StorageError(trouble, self.path) from error
                raise
