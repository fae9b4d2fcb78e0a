"""Puts a backup in the place of a database, and keeps the database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from data.errors import StorageError, Trouble, trouble_behind
from data.storage import files, lineage, schema


def replace(path: Path, backup: Path) -> Path | None:
    """Returns where the old database is kept, if there was one. Raises StorageError."""
    if files.inspect(backup) > len(schema.migrations()):
        raise StorageError(Trouble.NEWER, backup)
    lineage.set_aside_stray_log(path)
    staged = files.beside(path, ".restoring")
    with files.explaining(path):
        try:
            files.back_up(backup, staged)
            kept = _keep(path) if path.exists() and path.stat().st_size else None
            staged.replace(files.real(path))
        finally:
            staged.unlink(missing_ok=True)
    return kept


def _keep(path: Path) -> Path:
    """Renames the database with its log, so that even a damaged one is kept whole."""
    _require_unused(path)
    kept = files.beside(path, f".{files.dated()}.replaced")
    files.real(path).rename(kept)
    if (log := files.beside(path, "-wal")).exists():
        log.rename(files.beside(kept, "-wal"))
    files.beside(path, "-shm").unlink(missing_ok=True)
    return kept


def _require_unused(path: Path) -> None:
    """Finds whatever has the database open without claiming a shard, such as a terminal game."""
    try:
        with closing(sqlite3.connect(path, timeout=1)) as connection:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
    except sqlite3.DatabaseError as error:
        if trouble_behind(error) is not Trouble.DAMAGED:
            raise
