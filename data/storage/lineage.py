"""Tells which database a file is a copy of, and whether it is older than the last one seen here.

A database has an identity and counts its commits, both in its notes. A small file beside it
records the same two things. That file stays behind when the database is replaced, and so gives the
replacement away, however it was made.
"""

import hashlib
import io
import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from data.errors import Trouble, trouble_behind
from data.storage import files
from data.storage.write_lock import locked

_RECORD_BYTES = 256


class Stamp(NamedTuple):
    identity: str = ""
    """It is empty in a file that only an earlier version has used."""
    commits: int = -1
    """A backup has no count, so it is older than any database in use."""

    def follows(self, earlier: "Stamp") -> bool:
        same = self.identity == earlier.identity
        return not earlier.identity or (same and self.commits >= earlier.commits)


class Seen(NamedTuple):
    """What was last seen of a database. It may lag behind after a crash, but is never ahead."""

    whole: Stamp = Stamp()
    main_file: Stamp = Stamp()
    """This leaves out the commits that are only in the -wal file."""
    log: str = ""
    """The salt of the -wal file, which tells it from one that a replacement brought along."""

    @classmethod
    def read(cls, path: Path) -> "Seen":
        try:
            whole, main_file, log = json.loads(files.beside(path, "-seen").read_bytes())
        except (OSError, ValueError):
            return cls()
        return cls(Stamp(*whole), Stamp(*main_file), log)

    def write(self, real: Path) -> None:
        """Records this state.

        It runs after each commit, so it overwrites in place and takes a path with no links.
        """
        with suppress(OSError):
            record = json.dumps((self.whole, self.main_file, _salt(real)))
            descriptor = os.open(f"{real}-seen", os.O_WRONLY | os.O_CREAT, 0o600)
            try:
                os.write(descriptor, record.encode().ljust(_RECORD_BYTES))
            finally:
                os.close(descriptor)


def begin(connection: sqlite3.Connection) -> None:
    """Gives the database an identity and a count, unless it has them."""
    # Copies that an earlier version made of one database are to get the same identity.
    first = connection.execute("SELECT secret FROM matches ORDER BY id LIMIT 1").fetchone()
    connection.execute(
        "INSERT OR IGNORE INTO notes (name, value) VALUES ('identity', ?), ('commits', 0)",
        [hashlib.blake2b(first[0] if first else os.urandom(32), digest_size=16).hexdigest()],
    )


def count_commit(connection: sqlite3.Connection) -> int:
    """Returns the new count."""
    sql = "UPDATE notes SET value = value + 1 WHERE name = 'commits' RETURNING value"
    return max((int(value) for (value,) in connection.cursor().execute(sql)), default=-1)


def stamp(connection: sqlite3.Connection) -> Stamp:
    cursor = connection.cursor()
    if not cursor.execute("PRAGMA table_info(notes)").fetchall():
        return Stamp()
    sql = "SELECT name, value FROM notes WHERE name IN ('identity', 'commits')"
    found = dict(cursor.execute(sql))
    return Stamp(found.get("identity", ""), int(found.get("commits", -1)))


def main_file_stamp(path: Path, expected: Stamp) -> Stamp | None:
    """Reads the main file without its -wal. Returns None if it makes no sense alone.

    That is no fault: a checkpoint may leave the file half updated until the next one. For the
    same reason, a stamp older than `expected` is believed only if the whole file is sound.
    """
    try:
        with closing(sqlite3.connect(f"{files.real(path).as_uri()}?immutable=1", uri=True)) as main:
            found = stamp(main)
            return found if found.follows(expected) or files.is_intact(main) else None
    except sqlite3.DatabaseError as error:
        if trouble_behind(error) is not Trouble.DAMAGED:
            raise
        return Stamp() if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB else None


def set_aside_stray_log(path: Path) -> None:
    """Renames a -wal file that was written for another file, which SQLite would apply to this one.

    It is for a process that does not have the database open. See `files.is_backup`.
    """
    with files.explaining(path):
        log = files.beside(path, "-wal")
        if not log.exists():
            return
        with locked(path):
            if log.exists() and _has_stray_log(path):
                files.beside(path, "-shm").unlink(missing_ok=True)
                log.rename(files.beside(path, f".{files.dated()}.stray-wal"))


def _has_stray_log(path: Path) -> bool:
    # No -wal is ever written for an empty file, or for one that is not in WAL mode.
    if not path.exists() or files.is_backup(path):
        return True
    seen = Seen.read(path)
    if seen.log != _salt(files.real(path)):
        return False
    found = main_file_stamp(path, seen.main_file)
    return found is not None and not found.follows(seen.main_file)


def _salt(real: Path) -> str:
    """Returns the random part of the log's header. SQLite draws it again for each new log."""
    with io.FileIO(f"{real}-wal") as log:
        return log.read(24)[16:].hex()


def is_copy_of(copy: Path, path: Path) -> bool:
    """Returns whether both files come from one database. Raises StorageError."""
    theirs, ours = _identity(copy), _identity(path)
    if theirs and ours:
        return theirs == ours
    # Earlier versions gave no identity. No two databases draw the same dice secret.
    for sql in ("SELECT secret FROM matches", "SELECT id FROM servers"):
        if rows := _rows(copy, f"{sql} ORDER BY id LIMIT 10000"):
            return not rows.isdisjoint(_rows(path, f"{sql} ORDER BY id LIMIT 10000"))
    return True


def is_empty(path: Path) -> bool:
    """Returns whether it knows of no player."""
    return not _rows(path, "SELECT 1 FROM players LIMIT 1")


def _identity(path: Path) -> str:
    with files.explaining(path), files.look_into(path) as connection:
        return stamp(connection).identity


def _rows(path: Path, sql: str) -> set[tuple[object, ...]]:
    if not files.inspect(path):
        return set()
    with files.explaining(path), files.look_into(path) as connection:
        return set(connection.execute(sql))
