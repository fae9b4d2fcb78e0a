"""Checking and copying the database without running the bot. These raise StorageError."""

import os
import re
from contextlib import suppress
from pathlib import Path

from bot.app.core.ledger import Ledger
from bot.app.hosting.backup_folder import BackupFolder
from data.errors import StorageError, Trouble
from data.storage import files, lineage, replacing, schema


def check(path: Path) -> bool:
    """Reads every page. False when there is no database yet, though there is a place for one."""
    files.require_sqlite(path)
    with files.explaining(path):
        if path.exists():
            lineage.set_aside_stray_log(path)
        if path.exists() and path.stat().st_size:
            schema.usable_version(path, "integrity_check")
            with files.look_into(path) as connection:
                if not files.references_hold(connection):
                    raise StorageError(Trouble.DAMAGED, path)
            return True
    check_place(path)
    return False


def check_place(path: Path) -> None:
    """Checks that a file could be created at this path, with any folders that are missing."""
    with files.explaining(path):
        folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise StorageError(Trouble.UNWRITABLE, path)


def move_flag(path: Path) -> Path:
    """Returns the file that exists while servers are moving into or out of the database."""
    return files.beside(path, "-moving")


def refuse_unsafe_start(backups: BackupFolder) -> None:
    """Refuses a database in the middle of a move, or one that is gone although it has backups."""
    path = backups.database
    if has_contents(path):
        if os.path.lexists(flag := move_flag(path)):
            raise StorageError(Trouble.MOVE_UNFINISHED, path, flag=flag)
        return
    # A folder that cannot be read is reported by `doctor`, and when a backup is due.
    with suppress(OSError):
        if copies := backups.latest_copies():
            newest = max(copies, key=lambda copy: copy.stat().st_mtime_ns)
            raise StorageError(Trouble.MISSING, path, backup=newest)


def has_contents(path: Path) -> bool:
    with files.explaining(path):
        if not path.is_file():
            return False
        lineage.set_aside_stray_log(path)
        return files.inspect(path) > 0


def is_automatic_backup(path: Path) -> bool:
    """Returns whether this is a daily or pre-upgrade backup, which the bot deletes in time."""
    return has_contents(path) and files.real(path).suffix == ".backup" and files.is_backup(path)


def may_overwrite(path: Path, target: Path) -> bool:
    """Returns whether `target` is free or is a backup. No other file is replaced."""
    return is_another_file(path, target) and (not target.exists() or files.is_backup(target))


def would_lose(path: Path, backup: Path) -> bool:
    """Returns whether a copy of `path` is no successor to the backup.

    That is so if the backup is another database's, or has players while `path` has none.
    """
    try:
        if not backup.exists() or lineage.is_empty(backup):
            return False
        return lineage.is_empty(path) or not lineage.is_copy_of(backup, path)
    except StorageError as error:
        # A damaged backup is worth less than a sound one.
        if error.path == backup and error.trouble is Trouble.DAMAGED:
            return False
        raise


def dated_name() -> str:
    return f"backgammon-{files.dated()}.db"


def is_another_file(path: Path, target: Path) -> bool:
    """Returns False for the database under any name, a file that SQLite keeps by it, or a
    folder.
    """
    with files.explaining(target):
        if files.real(target) in (files.beside(path, "-wal"), files.beside(path, "-shm")):
            return False
        return not target.exists() or (target.is_file() and not target.samefile(path))


def back_up(path: Path, target: Path) -> None:
    files.back_up(path, target)


def replace(backups: BackupFolder, backup: Path) -> Path | None:
    """Puts the backup in the database's place, and returns where the database is kept."""
    ledger = Ledger.of(backups.database, backups.path)
    # A daily backup may come from another machine or an old folder, with its ledger beside it.
    name = re.sub(r"\.[0-9]+\.[0-9-]{10}\.backup$", "", backup.name)
    with files.explaining(ledger.folder):
        ledger.adopt(Ledger(backup.parent, name))
    return replacing.replace(backups.database, backup)
