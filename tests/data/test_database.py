import asyncio
import sqlite3
from contextlib import closing

import pytest

from data.errors import StorageError, Trouble
from data.storage import database, notes
from data.storage.database import Transaction

OUR_NOTES = "SELECT name FROM notes WHERE name NOT IN ('identity', 'commits')"


async def test_a_cancelled_transaction_is_rolled_back(services):
    written = asyncio.Event()

    async def write():
        async with services.db.transaction() as db:
            await notes.put(db, "lost", "yes")
            assert await notes.get(db, "lost") == "yes"
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    assert await notes.get(services.db.reader, "lost") is None
    task.cancel()
    async with services.db.transaction() as db:
        await notes.put(db, "kept", "yes")
    assert await services.db.reader.run(OUR_NOTES) == [("kept",)]


async def test_commits_are_durable(services):
    async with services.db.transaction() as db:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [await db.value(f"PRAGMA {name}") for name in names] == ["wal", 2, 1]


async def test_a_full_disk_is_named_and_loses_nothing(services):
    async with services.db.transaction() as db:
        await notes.put(db, "kept", "yes")
        await db.run("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError) as error:
        async with services.db.transaction() as db:
            await notes.put(db, "large", "x" * 100_000)
    assert error.value.trouble is Trouble.FULL
    assert await services.db.reader.run(OUR_NOTES) == [("kept",)]


async def test_a_write_that_fails_on_the_way_to_the_commit_undoes_the_rest(services):
    with pytest.raises(sqlite3.IntegrityError):
        async with services.db.transaction() as db:
            await db.write_many("INSERT INTO notes VALUES (?, '')", [["a"], ["b"], ["a"]])
    assert await services.db.reader.run(OUR_NOTES) == []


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


async def test_the_reader_cannot_write(services):
    reader = services.db.reader
    writing = set(vars(Transaction)) - {"run"} - set(dir(object)) - {"__module__"}
    assert "write" in writing
    assert not any(hasattr(reader, name) for name in writing)
    with pytest.raises(sqlite3.OperationalError, match="readonly"):
        await reader.run("INSERT INTO notes VALUES ('a', 'b')")
    assert await reader.run(OUR_NOTES) == []
