"""Checking and copying the database without running the bot. These raise StorageError."""

import os
from pathlib import Path

from data import files, schema
from data.errors import StorageError, Trouble


def check(path: Path) -> bool:
    """Reads every page. False when there is no database yet, though there is a place for one."""
    files.require_sqlite(path)
    with files.explaining(path):
        if path.exists() and path.stat().st_size:
            schema.usable_version(path, "integrity_check")
            return True
    check_place(path)
    return False


def check_place(path: Path) -> None:
    """That a file could be created there, with any folders that are missing."""
    with files.explaining(path):
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise StorageError(Trouble.UNWRITABLE, path)


def has_contents(path: Path) -> bool:
    with files.explaining(path):
        return path.is_file() and files.inspect(path) > 0


def is_automatic_backup(path: Path) -> bool:
    """A daily one or one from before an upgrade, which the bot will delete in time."""
    return has_contents(path) and files.real(path).suffix == ".backup" and files.is_backup(path)


def may_overwrite(path: Path, target: Path) -> bool:
    """A backup replaces an earlier backup, and no other file."""
    return is_another_file(path, target) and (not target.exists() or files.is_backup(target))


def is_another_file(path: Path, target: Path) -> bool:
    """Not the database under any name, nor a file that SQLite keeps beside it, nor a folder."""
    with files.explaining(target):
        if files.real(target) in (files.beside(path, "-wal"), files.beside(path, "-shm")):
            return False
        return not target.exists() or (target.is_file() and not target.samefile(path))


def back_up(path: Path, target: Path) -> None:
    files.back_up(path, target)
