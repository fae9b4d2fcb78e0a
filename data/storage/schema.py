"""Creates the database file and brings its schema up to date."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from importlib import resources
from pathlib import Path

from data.errors import StorageError, Trouble
from data.storage import files, lineage
from data.storage.files import Check, back_up, beside, explaining, inspect, require_sqlite
from data.storage.lineage import Seen
from data.storage.migrating import migrate
from data.storage.write_lock import locked

# A check reads every page. Past this size that would hold up each start, so it is left to
# migrations, backups and the doctor.
CHECKED_AT_START = 50_000_000

RESTORED = "restored"
"""The name of the note that marks a restored backup. See `data.restores`."""


def migrations() -> list[str]:
    folder = resources.files("data") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts]


def usable_version(path: Path, check: Check) -> int:
    """Refuses, untouched, a file that is damaged, not ours, from a newer version or read-only."""
    version = inspect(path)
    if version > len(migrations()):
        raise StorageError(Trouble.NEWER, path)
    if not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)):
        raise StorageError(Trouble.UNWRITABLE, path)
    return inspect(path, check) if check else version


def mark_restored(connection: sqlite3.Connection, only: Sequence[int] = ()) -> None:
    """The note lists the servers that came from a backup. An empty one means all of them."""
    connection.execute(
        "INSERT INTO main.notes (name, value) VALUES (?1, ?2) ON CONFLICT (name) DO UPDATE"
        " SET value = CASE WHEN '' IN (value, ?2) THEN '' ELSE value || ' ' || ?2 END",
        [RESTORED, " ".join(map(str, only))],
    )


def is_marked(connection: sqlite3.Connection, db: str = "main") -> bool:
    sql = f"SELECT 1 FROM {db}.notes WHERE name = ?"
    return bool(connection.execute(sql, [RESTORED]).fetchall())


def prepare(path: Path) -> None:
    """Makes the database ready for this version to use, or raises StorageError."""
    require_sqlite(path)
    with explaining(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lineage.set_aside_stray_log(path)
        if not path.exists():
            path.touch(mode=0o600)
        small = path.stat().st_size <= CHECKED_AT_START
        usable_version(path, "quick_check" if small else None)
        # It holds the secrets of dice that are still to be rolled.
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError, PermissionError):
                beside(path, suffix).chmod(0o600)
        with (
            locked(path),
            closing(sqlite3.connect(path, isolation_level=None)) as connection,
        ):
            connection.executescript("PRAGMA synchronous = FULL; PRAGMA secure_delete = ON")
            _bring_into_use(connection, path)


def _bring_into_use(connection: sqlite3.Connection, path: Path) -> None:
    (version,), scripts = connection.execute("PRAGMA user_version").fetchone(), migrations()
    if version and _is_restored(connection, path):
        if not files.is_intact(connection):
            raise StorageError(Trouble.DAMAGED, path)
        mark_restored(connection)
    if 0 < version < len(scripts):
        target = beside(path, f".v{version}.backup")
        if target.exists() and is_marked(connection):
            # That copy is of the database that was replaced, and may be newer than this one.
            target = beside(path, f".v{version}.restored.backup")
        # A row that refers to nothing must not keep a release's database from opening.
        back_up(path, target, check_references=target.exists())
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[version:], version + 1):
        migrate(connection, path, number, script)
    if (stamp := lineage.stamp(connection)).commits < 0:
        lineage.begin(connection)
        stamp = lineage.stamp(connection)
    connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    Seen(stamp, lineage.main_file_stamp(path, stamp) or lineage.Stamp()).write(files.real(path))


def _is_restored(connection: sqlite3.Connection, path: Path) -> bool:
    """Every version leaves its backups out of WAL mode. Any other copy is known by being older."""
    if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        return True
    return not lineage.stamp(connection).follows(Seen.read(path).whole)
