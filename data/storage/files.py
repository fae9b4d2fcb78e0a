"""The database as a file: whether it is sound and ours, and copies of it."""

import errno
import os
import secrets
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from data.errors import StorageError, Trouble, trouble_behind

# "BkGm": tells our files from other programs' databases.
APPLICATION_ID = 0x426B476D

Check = Literal["quick_check", "integrity_check"] | None
"""The quick check does not compare indexes with their tables, so it misses some damage."""

OLDEST_SQLITE = (3, 35, 0)
"""The first with RETURNING."""

_BAD_PATH = {errno.ENAMETOOLONG, errno.ELOOP, errno.ENOTDIR, errno.EINVAL, errno.EILSEQ}
_PAGES_AT_ONCE = 1024
_LONGEST_PREFIX = 200


class Stopped(Exception):
    """A backup was abandoned on request, and left nothing behind."""


def require_sqlite(path: Path) -> None:
    """Refuses an SQLite too old to read our SQL, which would look like damage to the file."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (
            ".".join(map(str, v)) for v in (sqlite3.sqlite_version_info, OLDEST_SQLITE)
        )
        raise StorageError(Trouble.OLD_SQLITE, path, found=found, needed=needed)


def real(path: Path) -> Path:
    """Follows a path's links. Unlike Path.resolve, it leaves a loop to fail later as an OSError."""
    return Path(os.path.realpath(path))


def beside(path: Path, suffix: str) -> Path:
    """Returns a companion file's path.

    SQLite keeps its own beside the real database, not a link.
    """
    return Path(f"{real(path)}{suffix}")


def dated() -> str:
    """Returns the time for a file's name, with an ending that no other file will have."""
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(3)}"


def size(path: Path) -> int:
    """Returns the most bytes that a copy can take."""
    return sum(each.stat().st_size for each in (path, beside(path, "-wal")) if each.exists())


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _BAD_PATH:
            raise StorageError(Trouble.BAD_PATH, path, cause=error.strerror) from error
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        raise StorageError(Trouble.FULL if full else Trouble.UNWRITABLE, path) from error
    except sqlite3.Error as error:
        raise StorageError(trouble_behind(error) or Trouble.DAMAGED, path) from error


def look_into(path: Path) -> closing[sqlite3.Connection]:
    # On closing, a writable connection would fold a leftover log into the file. With no log
    # there is nothing to fold, and a read-only one would leave its own side files behind.
    mode = "ro" if beside(path, "-wal").exists() else "rw"
    return closing(sqlite3.connect(f"{real(path).as_uri()}?mode={mode}", uri=True))


def inspect(path: Path, check: Check = None) -> int:
    """Returns a database's schema version without changing the file, or raises StorageError."""
    require_sqlite(path)
    with explaining(path), look_into(path) as connection:
        owner, version, objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if objects and owner != APPLICATION_ID:
            raise StorageError(Trouble.FOREIGN, path)
        if check and not is_intact(connection, check):
            raise StorageError(Trouble.DAMAGED, path)
        return int(version)


def is_intact(connection: sqlite3.Connection, check: Check = "integrity_check") -> bool:
    return bool(connection.execute(f"PRAGMA {check}(1)").fetchone() == ("ok",))


def references_hold(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA foreign_key_check").fetchone() is None


def is_backup(path: Path) -> bool:
    """Reads the header: a database that a bot has used is in WAL mode, and a backup is not.

    Never ask it of a database that this process has open. Closing the file drops SQLite's locks.
    """
    with explaining(path), path.open("rb") as file:
        header = file.read(72)
    return not header or (header[18:19] == b"\1" and header[68:] == APPLICATION_ID.to_bytes(4))


def backup_version(path: Path) -> int:
    """Returns the schema version in a backup's header."""
    with explaining(path), path.open("rb") as file:
        header = file.read(72)
    return int.from_bytes(header[60:64]) if header[68:] == APPLICATION_ID.to_bytes(4) else 0


def back_up(
    path: Path, target: Path, stop: threading.Event | None = None, check_references: bool = True
) -> None:
    """Makes a consistent copy in one file, and is safe while the bot runs."""
    inspect(path)
    with explaining(path), look_into(path) as source:
        if not save(source, target, stop or threading.Event(), check_references):
            raise StorageError(Trouble.DAMAGED, path)


def save(
    source: sqlite3.Connection, target: Path, stop: threading.Event, check_references: bool
) -> bool:
    """Returns whether the copy passed its checks. Only then does it appear, and it is whole."""
    # The target's name may be too long to add anything to.
    prefix = target.name if len(os.fsencode(target.name)) <= _LONGEST_PREFIX else "backup"
    with explaining(target):
        descriptor, name = tempfile.mkstemp(".partial", f"{prefix}.", target.parent)
        partial = Path(name)
        try:
            with os.fdopen(descriptor, "rb"), closing(sqlite3.connect(partial)) as copy:
                try:
                    _copy(source, copy, descriptor, stop)
                    sound = is_intact(copy) and (not check_references or references_hold(copy))
                except sqlite3.DatabaseError as error:
                    if stop.is_set():
                        raise Stopped from error
                    if trouble_behind(error) not in (Trouble.DAMAGED, None):
                        raise
                    sound = False
            if sound:
                partial.replace(target)
            return sound
        finally:
            for suffix in ("", "-journal", "-wal", "-shm"):
                beside(partial, suffix).unlink(missing_ok=True)


def _copy(
    source: sqlite3.Connection, copy: sqlite3.Connection, descriptor: int, stop: threading.Event
) -> None:
    def after_step(*_: int) -> None:
        if stop.is_set():
            raise Stopped
        # Flushed little by little, or a move's commit could wait behind the whole copy.
        os.fsync(descriptor)

    # Holds one moment of the database. Otherwise each move would start the copy again.
    source.execute("BEGIN")
    source.execute("SELECT count(*) FROM sqlite_schema").fetchall()
    source.backup(copy, pages=_PAGES_AT_ONCE, progress=after_step)
    source.rollback()
    # These two set a backup apart from a database in use. See `data.lineage` for the second.
    copy.executescript("PRAGMA journal_mode = DELETE; DELETE FROM notes WHERE name = 'commits'")
    copy.set_progress_handler(stop.is_set, 100_000)
