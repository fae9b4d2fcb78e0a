"""A file that is put in a database's place by hand, with or without the old -wal beside it."""

import shutil

import pytest

from data.storage import files, lineage, notes, restores, schema
from data.storage.database import Database
from tests.data.make_release import FOLDER
from tests.data.test_write_guard import put


async def killed_after(path, value):
    """Leaves the files as a kill does, with the last commit in the -wal alone."""
    async with Database.open(path) as db:
        await put(db, value)
        await put(db, value)
        left = {each: each.read_bytes() for each in path.parent.glob(f"{path.name}*")}
    for each, content in left.items():
        each.write_bytes(content)


async def found_in(path):
    async with Database.open(path) as db:
        return await notes.get(db.reader, "move"), await restores.pending(db.reader)


async def played(path, value):
    async with Database.open(path) as db:
        await put(db, value)


async def test_a_database_keeps_its_own_log(new_database):
    await killed_after(new_database, "first")
    await killed_after(new_database, "second")
    assert await found_in(new_database) == ("second", False)


@pytest.mark.parametrize("copy", [files.back_up, shutil.copyfile])
@pytest.mark.parametrize("go_on", [played, killed_after])
async def test_any_older_copy_is_a_backup_and_gets_no_later_log(new_database, copy, go_on):
    await played(new_database, "first")
    copy(new_database, good := new_database.with_name("good.db"))
    await played(new_database, "second")
    await go_on(new_database, "third")
    shutil.copyfile(good, new_database)
    assert await found_in(new_database) == ("first", True)
    assert len(list(new_database.parent.glob("*.stray-wal"))) == (go_on is killed_after)


async def test_a_log_that_a_release_left_is_not_applied_to_its_backup(new_database):
    await killed_after(new_database, "first")
    files.beside(new_database, "-seen").unlink()
    shutil.copyfile(FOLDER / "v11.sqlite", new_database)
    assert await found_in(new_database) == (None, True)
    assert files.inspect(new_database, "integrity_check")


async def test_another_database_keeps_the_log_that_it_brings(new_database, tmp_path):
    await killed_after(new_database, "ours")
    await killed_after(tmp_path / "other.db", "theirs")
    for suffix in ("", "-wal"):
        files.beside(tmp_path / "other.db", suffix).replace(files.beside(new_database, suffix))
    assert await found_in(new_database) == ("theirs", True)


async def test_a_database_that_lost_its_log_has_gone_back_in_time(new_database):
    await played(new_database, "first")
    await killed_after(new_database, "second")
    files.beside(new_database, "-wal").unlink()
    assert (await found_in(new_database))[1]


def test_copies_that_a_release_made_are_known_by_their_matches(new_database, tmp_path):
    first, second = (shutil.copyfile(FOLDER / "v11.sqlite", tmp_path / name) for name in "ab")
    schema.prepare(first)
    assert lineage.is_copy_of(second, first) and not lineage.is_copy_of(second, new_database)
    schema.prepare(second)
    assert lineage.is_copy_of(second, first) and not lineage.is_copy_of(second, new_database)


def test_upgrading_a_restored_backup_keeps_the_copy_from_the_first_upgrade(tmp_path):
    path = tmp_path / "games.db"
    schema.prepare(shutil.copyfile(FOLDER / "v1.sqlite", path))
    inode = (first := tmp_path / "games.db.v1.backup").stat().st_ino
    schema.prepare(shutil.copyfile(FOLDER / "v1.sqlite", path))
    assert first.stat().st_ino == inode
