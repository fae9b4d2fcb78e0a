import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from data.errors import StorageError, Trouble
from data.storage import files, schema


def run(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def overwrite(path, at):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xa5" * 4096)


@pytest.mark.parametrize(
    ("spoil", "trouble"),
    [
        (lambda path: run(path, "PRAGMA user_version = 999"), Trouble.NEWER),
        (lambda path: run(path, "PRAGMA application_id = 7"), Trouble.FOREIGN),
        (lambda path: path.write_text("a shopping list\n" * 100), Trouble.DAMAGED),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), Trouble.DAMAGED),
        (lambda path: overwrite(path, 0), Trouble.DAMAGED),
        (lambda path: overwrite(path, 10 * 4096), Trouble.DAMAGED),
    ],
)
def test_an_unusable_file_is_refused_untouched(tmp_path, spoil, trouble):
    path = tmp_path / "games.db"
    schema.prepare(path)
    spoil(path)
    before = path.read_bytes(), set(tmp_path.iterdir())
    with pytest.raises(StorageError) as error:
        schema.prepare(path)
    assert error.value.trouble is trouble
    assert (path.read_bytes(), set(tmp_path.iterdir())) == before


def test_a_backup_is_taken_before_a_migration(tmp_path, monkeypatch):
    path, released = tmp_path / "games.db", schema.migrations()
    schema.prepare(path)
    monkeypatch.setattr(schema, "migrations", lambda: [*released, "CREATE TABLE new (x)"])
    schema.prepare(path)
    assert files.inspect(path) == len(released) + 1
    assert files.inspect(tmp_path / f"games.db.v{len(released)}.backup") == len(released)


def test_processes_may_start_together(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(schema.prepare, [tmp_path / "games.db"] * 4))
    assert files.inspect(tmp_path / "games.db", "integrity_check") == len(schema.migrations())


async def test_only_its_owner_may_read_the_database_or_a_backup(services, tmp_path):
    services.db.path.chmod(0o644)
    schema.prepare(services.db.path)
    files.back_up(services.db.path, tmp_path / "copy.db")
    assert {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()} == {0o600}
