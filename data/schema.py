"""Creates the database file and brings its schema up to date."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from data.errors import StorageError, Trouble, trouble_behind

# "BkGm": tells our files from other programs' databases.
APPLICATION_ID = 0x426B476D


def migrations() -> list[str]:
    folder = files("data") / "migrations"
    scripts = sorted((f for f in folder.iterdir() if f.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text("utf-8") for script in scripts]


def prepare(path: Path) -> None:
    """Raises StorageError."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            _migrate(connection, path)
    except OSError as error:
        raise StorageError(Trouble.UNWRITABLE, path) from error
    except sqlite3.Error as error:
        raise StorageError(trouble_behind(error) or Trouble.DAMAGED, path) from error


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    scripts = migrations()
    version = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(scripts):
        raise StorageError(Trouble.NEWER, path)
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[version:], version + 1):
        # executescript commits whatever is open, so the transaction has to be in the script.
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f" PRAGMA user_version = {number}; COMMIT;"
        )
