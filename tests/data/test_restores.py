import shutil

import pytest

from data.storage import files, restores, schema
from data.storage.database import Database
from tests.data.make_release import FOLDER


async def is_pending(path):
    async with Database.open(path) as db:
        return await restores.pending(db.reader)


async def test_a_database_in_ordinary_use_is_no_backup(tmp_path):
    assert [await is_pending(tmp_path / "games.db") for _ in range(2)] == [False, False]


async def test_a_backup_keeps_its_mark_until_it_is_settled(tmp_path):
    path, copy = tmp_path / "games.db", tmp_path / "copy.db"
    schema.prepare(path)
    files.back_up(path, copy)
    assert [await is_pending(each) for each in (path, copy, copy)] == [False, True, True]
    async with Database.open(copy) as db, db.transaction() as transaction:
        await restores.settle(transaction)
    assert not await is_pending(copy)


@pytest.mark.parametrize("name", ["v1.sqlite", "v11.sqlite"])
async def test_a_backup_that_a_release_made_is_recognised(tmp_path, name):
    assert await is_pending(shutil.copyfile(FOLDER / name, tmp_path / "games.db"))
