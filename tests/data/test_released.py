"""What a release stored opens whole in every later version."""

import json
import random
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.matches import loading, turns
from bot.app.startup import open_services
from data.play import matches
from data.storage import files, schema
from tests.bot.app.people import caller
from tests.data.contents import contents
from tests.data.live_copies import live_copy
from tests.data.make_release import FOLDER
from tests.games import Time, random_action


def test_the_current_schema_has_its_fixture(tmp_path):
    fixture = shutil.copy(FOLDER / f"v{len(schema.migrations())}.sqlite", tmp_path / "old.db")
    schema.prepare(tmp_path / "new.db")
    # A migration that has been released must not be edited.
    assert tables_of(fixture) == tables_of(tmp_path / "new.db")
    assert files.inspect(fixture, "integrity_check") == len(schema.migrations())


def test_the_current_fixture_has_a_row_in_every_table(tmp_path):
    fixture = shutil.copy(FOLDER / f"v{len(schema.migrations())}.sqlite", tmp_path / "old.db")
    with closing(sqlite3.connect(fixture)) as db:
        names = [row[0] for row in db.execute("SELECT name FROM sqlite_schema WHERE type='table'")]
        assert [name for name in names if not db.execute(f"SELECT 1 FROM {name}").fetchone()] == []


def tables_of(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.execute("SELECT name, sql FROM sqlite_schema"))


@pytest.mark.parametrize("fixture", sorted(FOLDER.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_a_released_database_opens_whole_and_its_games_go_on(fixture, tmp_path):
    async with open_services(live_copy(fixture, tmp_path / "old.db"), Time()) as services:
        assert await contents(services) == json.loads(fixture.with_suffix(".json").read_text())
        (stored,) = await matches.open_of(services.db.reader, 1)
        table = loading.table_from(stored)
        action = random_action(table.match, random.Random(1))
        assert (await turns.act(services, caller(table.actor.user_id), action)).seq > table.seq
