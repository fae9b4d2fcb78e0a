"""Creates the database file and brings its schema up to date."""

import os
import sqlite3
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from data.errors import StorageError, Trouble
from data.files import Check, back_up, beside, explaining, inspect, require_sqlite
from data.migrating import migrate

# A check reads every page. Past this size that would hold up each start, so it is left to
# migrations, backups and the doctor.
CHECKED_AT_START = 50_000_000

RESTORED = "restored"
"""The name of the note that marks a restored backup. See `data.restores`."""


def migrations() -> list[str]:
    folder = files("data") / "migrations"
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


def mark_restored(connection: sqlite3.Connection) -> None:
    connection.execute("INSERT OR IGNORE INTO main.notes (name, value) VALUES (?, '')", [RESTORED])


def prepare(path: Path) -> None:
    """Raises StorageError."""
    require_sqlite(path)
    with explaining(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        small = path.stat().st_size <= CHECKED_AT_START
        version, scripts = usable_version(path, "quick_check" if small else None), migrations()
        # It holds the secrets of dice that are still to be rolled.
        for suffix in ("", "-wal", "-shm"):
            with suppress(FileNotFoundError, PermissionError):
                beside(path, suffix).chmod(0o600)
        if 0 < version < len(scripts):
            back_up(path, beside(path, f".v{version}.backup"))
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            # Every version has left its backups out of WAL mode. The note takes over from that
            # sign before the next line removes it.
            if version and connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                mark_restored(connection)
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts[version:], version + 1):
                migrate(connection, path, number, script)
