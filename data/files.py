"""The database as a file: whether it is sound and ours, and copies of it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from data.errors import StorageError, Trouble, trouble_behind

# "BkGm": tells our files from other programs' databases.
APPLICATION_ID = 0x426B476D

Check = Literal["quick_check", "integrity_check"] | None


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(Trouble.UNWRITABLE, path) from error
    except sqlite3.Error as error:
        raise StorageError(trouble_behind(error) or Trouble.DAMAGED, path) from error


def _look_into(path: Path) -> closing[sqlite3.Connection]:
    # On closing, a writable connection would fold a leftover log into the file. With no log
    # there is nothing to fold, and a read-only one would leave its own side files behind.
    mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode={mode}", uri=True))


def inspect(path: Path, check: Check = None) -> int:
    """Its schema version, found without changing it. Raises StorageError."""
    with explaining(path), _look_into(path) as connection:
        owner, version, objects = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if objects and owner != APPLICATION_ID:
            raise StorageError(Trouble.FOREIGN, path)
        if check and connection.execute(f"PRAGMA {check}(1)").fetchone() != ("ok",):
            raise StorageError(Trouble.DAMAGED, path)
        return int(version)


def is_backup(path: Path) -> bool:
    """The header tells: a database that a bot has used is in WAL mode, and a backup is not."""
    with explaining(path), path.open("rb") as file:
        header = file.read(72)
    return not header or (header[18:19] == b"\1" and header[68:] == APPLICATION_ID.to_bytes(4))


def back_up(path: Path, target: Path) -> None:
    """A consistent copy in one file, safe while the bot runs. It appears whole or not at all."""
    inspect(path)
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        with explaining(target):
            partial.touch(mode=0o600)
            with _look_into(path) as source, closing(sqlite3.connect(partial)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                sound = copy.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            if not sound:
                raise StorageError(Trouble.DAMAGED, path)
            partial.replace(target)
    finally:
        if partial.is_file():
            partial.unlink()
