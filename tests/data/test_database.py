import asyncio
import sqlite3
from contextlib import closing

import pytest

from data import database, notes, schema
from data.errors import StorageError, Trouble


async def test_a_cancelled_transaction_is_rolled_back(club):
    written = asyncio.Event()

    async def write():
        async with club.db.transaction() as db:
            await notes.put(db, "lost", "yes")
            assert await notes.get(db, "lost") == "yes"
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    assert await notes.get(club.db.reader, "lost") is None
    task.cancel()
    async with club.db.transaction() as db:
        await notes.put(db, "kept", "yes")
    assert await club.db.reader.run("SELECT name FROM notes") == [("kept",)]


async def test_commits_are_durable(club):
    async with club.db.transaction() as db:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [await db.value(f"PRAGMA {name}") for name in names] == ["wal", 2, 1]


async def test_a_full_disk_is_named_and_loses_nothing(club):
    async with club.db.transaction() as db:
        await notes.put(db, "kept", "yes")
        await db.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError) as error:
        async with club.db.transaction() as db:
            await notes.put(db, "large", "x" * 100_000)
    assert error.value.trouble is Trouble.FULL
    assert await club.db.reader.run("SELECT name FROM notes") == [("kept",)]


def test_a_failed_migration_changes_neither_schema_nor_version(tmp_path, monkeypatch):
    path, released = tmp_path / "games.db", schema.migrations()
    schema.prepare(path)
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE half (x); OOPS"])
    with pytest.raises(StorageError):
        schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(released),)
        assert db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'half'").fetchall() == []


async def test_a_write_that_fails_on_the_way_to_the_commit_undoes_the_rest(club):
    with pytest.raises(sqlite3.IntegrityError):
        async with club.db.transaction() as db:
            await db.write_many("INSERT INTO notes VALUES (?, '')", [["a"], ["b"], ["a"]])
    assert await club.db.reader.run("SELECT * FROM notes") == []


async def test_those_waiting_on_a_locked_database_fail_together(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    async with database.Database.open(tmp_path / "locked.db") as db:

        async def write():
            async with db.transaction() as connection:
                await notes.put(connection, "a", "b")

        with closing(sqlite3.connect(db.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            errors = await asyncio.gather(write(), write(), write(), return_exceptions=True)
        assert [error.trouble for error in errors] == [Trouble.BUSY] * 3
        assert [error.__cause__ is None for error in errors] == [False, True, True]
        await write()
