"""What happens to writes when the file is shared, deleted or replaced, and what they leave."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.admin import forgetting, membership
from data.errors import StorageError, Trouble
from data.storage import database, files, notes, schema
from data.storage.database import Database
from data.storage.write_lock import locked
from tests.bot.app.people import SERVER, begin, caller


async def put(db, value):
    async with db.transaction() as transaction:
        await notes.put(transaction, "move", value)


def move_in(path):
    with files.look_into(path) as connection:
        return connection.execute("SELECT value FROM notes WHERE name = 'move'").fetchone()[0]


def another_database(path):
    schema.prepare(other := path.with_name("other.db"))
    shutil.copyfile(other, path)


LOSSES = {
    "deleted": lambda path, _: path.unlink(),
    "log deleted": lambda path, _: files.beside(path, "-wal").unlink(),
    "folder deleted": lambda path, _: shutil.rmtree(path.parent),
    "backup renamed onto it": lambda path, backup: backup.replace(path),
    "backup copied over it": lambda path, backup: shutil.copyfile(backup, path),
    "another copied over it": lambda path, _: another_database(path),
    "emptied": lambda path, _: path.write_bytes(b""),
    "cut short": lambda path, _: path.write_bytes(path.read_bytes()[:5000]),
    "text": lambda path, _: path.write_text("a shopping list\n" * 100_000),
}


@pytest.mark.parametrize("loss", LOSSES)
async def test_a_lost_file_takes_no_write_even_on_closing(tmp_path, loss):
    path, backup = tmp_path / "state" / "games.db", tmp_path / "good.db"
    async with Database.open(path) as db:
        await put(db, "first")
        files.back_up(path, backup)
        await put(db, "second")
        LOSSES[loss](path, backup)
        left = path.exists() and path.read_bytes()
        for _ in range(2):
            with pytest.raises(StorageError) as error:
                await put(db, "third")
            assert error.value.trouble is Trouble.LOST and db.lost.is_set()
    assert (path.exists() and path.read_bytes()) == left
    rescued = [move_in(each) for each in path.parent.glob("*.rescued")]
    assert rescued == (["second"] if "deleted" in loss or "renamed" in loss else [])


async def test_checkpoints_are_not_taken_for_a_replacement(new_database):
    async with Database.open(new_database) as first, Database.open(new_database) as second:
        with closing(sqlite3.connect(new_database, isolation_level=None)) as tool:
            for step in range(40):
                # A long read leaves the main file half updated by the checkpoints meanwhile.
                if step % 10 == 3:
                    tool.execute("BEGIN").execute("SELECT * FROM notes").fetchall()
                elif step % 10 == 8:
                    tool.execute("COMMIT").execute("PRAGMA wal_checkpoint").fetchall()
                async with (first, second)[step % 2].transaction() as transaction:
                    await notes.put(transaction, f"large {step % 7}", "x" * 1_000_000)
            tool.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        new_database.touch()
        await put(first, "last")
    assert move_in(new_database) == "last"
    assert not files.beside(new_database, "-wal").exists()


async def test_a_commit_and_its_checkpoint_keep_every_other_writer_out(new_database):
    kept_out = {}

    def try_the_lock(statement):
        try:
            with locked(new_database, 0):
                kept_out[statement] = False
        except StorageError:
            kept_out[statement] = True

    async with Database.open(new_database) as db:
        await db._writer.set_trace_callback(try_the_lock)
        await put(db, "first")
        await db._writer.set_trace_callback(None)
        with locked(new_database, 0):
            pass
    assert {"BEGIN IMMEDIATE", "COMMIT", "PRAGMA wal_checkpoint(TRUNCATE)"} <= set(kept_out)
    assert all(kept_out.values())


async def test_a_writer_waits_for_the_lock_off_the_event_loop(new_database):
    async with Database.open(new_database) as db:
        with locked(new_database):
            writing = asyncio.create_task(put(db, "first"))
            await asyncio.sleep(0.05)
            assert not writing.done() and await notes.get(db.reader, "move") is None
        await writing
        assert await notes.get(db.reader, "move") == "first"


async def test_a_lock_that_is_never_freed_is_a_busy_database(new_database, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    async with Database.open(new_database) as db:
        with locked(new_database), pytest.raises(StorageError) as error:
            await put(db, "first")
        assert error.value.trouble is Trouble.BUSY
        await put(db, "second")


def files_naming(services, name):
    found = [each for each in services.db.path.parent.rglob("*") if each.is_file()]
    return [each.name for each in found if name in each.read_bytes()]


async def test_a_forgotten_name_is_in_no_file(services):
    await put(services.db, "heartbeat")
    await begin(services, caller(71), caller(72))
    assert files_naming(services, b"Player 71") == ["games.db-wal"]
    await forgetting.forget(services, caller(71), everywhere=False)
    assert files_naming(services, b"Player 71") == []


async def test_a_name_forgotten_during_a_backup_goes_with_the_next_commit(services):
    await begin(services, caller(71), caller(72))
    with files.look_into(services.db.path) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM players").fetchall()
        await forgetting.forget(services, caller(71), everywhere=False)
        assert files_naming(services, b"Player 71")
    await put(services.db, "heartbeat")
    assert files_naming(services, b"Player 71") == []


async def test_an_erased_server_is_in_no_file(services):
    await put(services.db, "heartbeat")
    await begin(services, caller(71), caller(72))
    await membership.removed(services, SERVER)
    services.now.advance(days=30)
    await membership.erase(services, SERVER)
    assert files_naming(services, b"Player 7") == []
