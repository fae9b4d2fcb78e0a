import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.app.startup import open_services
from data.errors import MigrationError
from data.storage import files, schema
from tests.bot.app.people import caller, win
from tests.released import V1

REBUILD = """
    -- A comment; with a semicolon.
    CREATE TABLE new_reviews (
        id INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE,
        server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE, note TEXT DEFAULT 'a;b'
    );
    DELETE FROM review_decisions;
    DROP TABLE reviews;
    ALTER TABLE new_reviews RENAME TO reviews;
    CREATE TABLE new_servers (id INTEGER PRIMARY KEY, language TEXT);
    INSERT INTO new_servers SELECT id, language FROM servers;
    DROP TABLE servers;
    ALTER TABLE new_servers RENAME TO servers;
"""


@pytest.fixture
def path(tmp_path):
    path = shutil.copy(V1 / "club.sqlite", tmp_path / "games.db")
    schema.prepare(path)
    return path


@pytest.fixture
def add_migration(path, monkeypatch):
    released = schema.migrations()
    return lambda script: monkeypatch.setattr(schema, "migrations", lambda: [*released, script])


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE half (x); OOPS", "syntax error"),
        ("CREATE TABLE half (x); INSERT INTO notes VALUES ('a', NULL)", "NOT NULL"),
        ("DELETE FROM players WHERE id = 1", "refers to a missing row of players"),
    ],
)
def test_a_mistaken_migration_is_named_and_changes_nothing(path, add_migration, script, cause):
    before, version = dump(path), files.inspect(path)
    add_migration(script)
    with pytest.raises(MigrationError) as error:
        schema.prepare(path)
    assert cause in error.value.facts["cause"]
    assert error.value.facts["number"] == version + 1
    assert (dump(path), files.inspect(path)) == (before, version)


def test_a_rebuilt_table_keeps_the_rows_that_refer_to_it_and_reuses_no_id(path, add_migration):
    add_migration(REBUILD)
    schema.prepare(path)
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("SELECT count(*) FROM matches").fetchone() == (19,)
        sql = "INSERT INTO reviews (key, server_id) VALUES ('a', 1) RETURNING id, note"
        assert db.execute(sql).fetchone() == (2, "a;b")


async def test_a_new_column_in_every_table_breaks_no_statement(path, add_migration):
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
        tables = {name for (name,) in db.execute(sql)}
    add_migration("".join(f"ALTER TABLE {name} ADD COLUMN extra TEXT;" for name in tables))
    async with open_services(path) as services:
        assert (await win(services, caller(1), caller(2))).match.over
    source = "".join(p.read_text("utf-8") for p in V1.parents[2].glob("data/**/*.py"))
    assert not [name for name in tables if f"INTO {name} VALUES" in source]
