"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, closing
from contextvars import ContextVar
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import aiosqlite

from data.errors import StorageError, Trouble, trouble_behind
from data.storage import schema
from data.storage.write_guard import WriteGuard

BUSY_SECONDS = 5
T = TypeVar("T")

_Writes = list[tuple[str, list[Sequence[object]]]]
"""Statements, each with the rows of values to run it for."""

Named = dict[str, Any]
"""A row, by column name."""


STEPS_A_CHECK = 1000

MOST_CHECKS = 3
"""A query gets a few thousand of SQLite's steps, which is well under a millisecond."""

READS_AT_A_STRETCH = 8
"""After this many quick reads other tasks get a turn, so that a long series cannot stall them."""

# Each task counts its own, so that requests of one kind pause alike and keep their order.
_reads = ContextVar("reads", default=0)


class _Batch(NamedTuple):
    """A statement's values, with the writes that are to run before it."""

    values: Sequence[object]
    writes: _Writes
    named: bool = False
    erases: bool = False


class _Sqlite(sqlite3.Connection):
    """Runs a whole batch in one call on aiosqlite's thread."""

    def execute(self, sql: str, batch: Any = None, /) -> sqlite3.Cursor:
        for write, rows in batch.writes:
            for values in rows:
                super().execute(write, values)
        cursor = super().execute(sql, batch.values)
        if batch.named:
            names = [column[0] for column in cursor.description]
            cursor.row_factory = lambda _, row: dict(zip(names, row, strict=True))
        return cursor


class _Writer(_Sqlite):
    """Holds the guard from a transaction's first statement to its end."""

    def __init__(self, path: str, *arguments: Any, **options: Any) -> None:
        super().__init__(path, *arguments, **options)
        self._guard = WriteGuard(Path(path), BUSY_SECONDS)
        self._changes_before = 0

    def execute(self, sql: str, batch: Any = None, /) -> sqlite3.Cursor:
        if not self.in_transaction:
            self._guard.enter()
            self._changes_before = self.total_changes
            self.cursor().execute("BEGIN IMMEDIATE")
        if sql != "COMMIT":
            return super().execute(sql, batch)
        nothing = super().execute("", batch)
        self._guard.commit(self, self.total_changes > self._changes_before, batch.erases)
        self._guard.leave()
        return nothing

    def rollback(self) -> None:
        try:
            super().rollback()
        finally:
            self._guard.leave()

    def close(self) -> None:
        self.rollback()
        with self._guard.closing_last():
            super().close()


class Reader:
    """Asks questions. It has no method that writes, and SQLite refuses a write passed to `run`."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, *values: object, named: bool = False) -> list[Any]:
        return list(await self._connection.execute_fetchall(sql, _Batch(values, [], named)))

    async def named(self, sql: str, *values: object) -> list[Named]:
        return await self.run(sql, *values, named=True)

    async def first(self, sql: str, *values: object) -> Named | None:
        return next(iter(await self.named(sql, *values)), None)

    async def column(self, sql: str, *values: object) -> list[Any]:
        """Returns the first column of every row."""
        return [row[0] for row in await self.run(sql, *values)]

    async def one(self, kind: Callable[..., T], sql: str, *values: object) -> T | None:
        """Returns the first row as a `kind`, or None."""
        rows = await self.run(sql, *values)
        return kind(*rows[0]) if rows else None

    async def value(self, sql: str, *values: object) -> Any:
        """Returns the first column of the first row, or None."""
        rows = await self.run(sql, *values)
        return rows[0][0] if rows else None


class QuickReader(Reader):
    """Answers small queries on the event loop, and leaves the rest to the connection's thread.

    Handing a query to another thread costs several times what looking up a row does. In WAL mode a
    reader waits for no writer, so these cannot stall the loop.
    """

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        super().__init__(connection)
        self._own = sqlite3.connect(path, isolation_level=None, timeout=0, factory=_Sqlite)
        self._own.set_progress_handler(self._has_had_its_time, STEPS_A_CHECK)
        self._checks = 0
        self._own.executescript("PRAGMA query_only = ON")

    async def run(self, sql: str, *values: object, named: bool = False) -> list[Any]:
        _reads.set(_reads.get() + 1)
        if _reads.get() % READS_AT_A_STRETCH == 0:
            await asyncio.sleep(0)
        rows = self.at_once(sql, *values, named=named)
        return await super().run(sql, *values, named=named) if rows is None else rows

    def at_once(self, sql: str, *values: object, named: bool = False) -> list[Any] | None:
        """Returns a query's rows, or None if it would take long, would have to wait, or fails."""
        self._checks = 0
        try:
            return self._own.execute(sql, _Batch(values, [], named)).fetchall()
        except sqlite3.Error:
            return None

    def close(self) -> None:
        self._own.close()

    def _has_had_its_time(self) -> bool:
        self._checks += 1
        return self._checks > MOST_CHECKS


class Transaction(Reader):
    """Reads and writes, in order.

    Handing work to the connection's thread costs far more than a statement does, and every other
    transaction waits meanwhile. So a write is held back until the next read or the commit, and
    any error in it is raised there.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._writes: _Writes = []
        self._erases = False
        self.callbacks: list[Callable[[], None]] = []

    def after_commit(self, callback: Callable[[], None]) -> None:
        """Has this called once the transaction is on disk, and never if it is taken back."""
        self.callbacks.append(callback)

    def leave_no_trace(self) -> None:
        """Has the -wal file emptied after the commit, since it holds what this one erases."""
        self._erases = True

    async def run(self, sql: str, *values: object, named: bool = False) -> list[Any]:
        batch, self._writes = _Batch(values, self._writes, named, self._erases), []
        return list(await self._connection.execute_fetchall(sql, batch))

    async def write(self, sql: str, *values: object) -> None:
        """Queues a statement. It runs, and can fail, with the next read or the commit."""
        await self.write_many(sql, [values])

    async def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._writes.append((sql, list(rows)))

    async def insert(self, table: str, **values: object) -> int | None:
        """Returns the new row's ID, or None when a uniqueness constraint turned it away."""
        row_id: int | None = await self.value(
            f"INSERT {into(table, values)} ON CONFLICT DO NOTHING RETURNING id", *values.values()
        )
        return row_id

    async def update(self, table: str, row_id: int, changes: Mapping[str, object]) -> None:
        columns = ", ".join(f"{column} = ?" for column in changes)
        await self.write(f"UPDATE {table} SET {columns} WHERE id = ?", *changes.values(), row_id)


def into(table: str, fields: Iterable[str]) -> str:
    """Returns the middle of an INSERT. It names its columns, so that adding one breaks nothing."""
    names = list(fields)
    return f"INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"


def columns(fields: Iterable[str], table: str) -> str:
    return ", ".join(f"{table}.{field}" for field in fields)


class Database:
    """`reader` sees only what is committed, and never waits for a writer."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: Reader) -> None:
        self.path = path
        self.reader = reader
        self._writer = writer
        # Coroutines that share a connection share its transaction, so they take turns.
        self._lock = asyncio.Lock()
        self._lockouts = 0
        self.lost = asyncio.Event()
        """It is set when a transaction finds the file deleted or replaced. None succeeds again."""

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator["Database"]:
        """Opens the database for as long as the context lasts, or raises StorageError."""
        await asyncio.to_thread(schema.prepare, path)
        connect = partial(aiosqlite.connect, path, isolation_level=None, timeout=BUSY_SECONDS)
        async with connect(factory=_Writer) as writer, connect(factory=_Sqlite) as reader:
            await writer.executescript(
                # secure_delete overwrites what is erased, so that a forgotten name is really gone.
                "PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            )
            await reader.executescript("PRAGMA query_only = ON")
            with closing(QuickReader(reader, path)) as quick:
                yield cls(path, writer, quick)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Opens a transaction, all or none of which is on disk when it ends.

        Await only SQL inside.
        """
        transaction = Transaction(self._writer)
        lockouts = self._lockouts
        async with self._lock:
            # The transaction ahead found the file locked by another program. Those queued
            # behind it fail at once, or each would wait BUSY_SECONDS in turn.
            if self._lockouts != lockouts:
                raise StorageError(Trouble.BUSY, self.path)
            try:
                yield transaction
                await transaction.run("COMMIT")
            except BaseException as error:
                await asyncio.shield(self._writer.rollback())
                if trouble := trouble_behind(error):
                    self._lockouts += trouble is Trouble.BUSY
                    if trouble is Trouble.LOST:
                        self.lost.set()
                    raise StorageError(trouble, self.path) from error
                raise
        for callback in transaction.callbacks:
            callback()
