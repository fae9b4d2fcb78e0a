"""Why a database cannot be used."""

import sqlite3
from enum import StrEnum, auto
from pathlib import Path


class Trouble(StrEnum):
    UNWRITABLE = auto()
    DAMAGED = auto()
    NEWER = auto()
    FOREIGN = auto()
    BUSY = auto()
    FULL = auto()
    MIGRATION = auto()
    BAD_PATH = auto()
    OLD_SQLITE = auto()
    ALREADY_SERVED = auto()
    BOT_RUNNING = auto()
    NO_SUCH_SERVER = auto()
    SERVER_IN_BOTH = auto()
    NUMBERS_TAKEN = auto()
    BAD_COPY = auto()
    LOST = auto()
    MISSING = auto()
    MOVE_UNFINISHED = auto()


class StorageError(Exception):
    """Nothing was written."""

    def __init__(self, trouble: Trouble, path: Path, **facts: object) -> None:
        super().__init__(f"{trouble}: {path}")
        self.trouble = trouble
        self.path = path
        self.facts = facts


class MigrationError(StorageError):
    """A mistake in one of our migrations, and no fault of the file."""

    def __init__(self, path: Path, number: int, cause: str) -> None:
        super().__init__(Trouble.MIGRATION, path, number=number, cause=cause)


_TROUBLES = {
    sqlite3.SQLITE_BUSY: Trouble.BUSY,
    sqlite3.SQLITE_LOCKED: Trouble.BUSY,
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_IOERR: Trouble.FULL,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNWRITABLE,
    sqlite3.SQLITE_READONLY: Trouble.UNWRITABLE,
    sqlite3.SQLITE_PERM: Trouble.UNWRITABLE,
}


def trouble_behind(error: BaseException) -> Trouble | None:
    """Returns what is wrong with the file or the disk, or None if the error is a bug."""
    if isinstance(error, StorageError):
        return error.trouble
    return _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
