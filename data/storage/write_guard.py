"""What surrounds each write: one lock for all processes, and a look at the file."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from data.errors import StorageError, Trouble
from data.storage import files, lineage
from data.storage.lineage import Seen, Stamp
from data.storage.write_lock import WriteLock

_READERS_MILLISECONDS = 100


class WriteGuard:
    """Guards each write. Its methods block, so call them on the writing connection's thread."""

    def __init__(self, path: Path, busy_seconds: float) -> None:
        self._lost = False
        self._path = files.real(path)
        self._named = path
        self._busy_seconds = busy_seconds
        self._log = files.beside(path, "-wal")
        with files.explaining(path):
            self._lock = WriteLock(path)
            uri = f"{self._path.as_uri()}?mode=ro"
            self._spare = sqlite3.connect(uri, uri=True)
            self._identity = lineage.stamp(self._spare).identity
            self._inodes = (self._path.stat().st_ino, self._log.stat().st_ino)
        self._size_and_time = (0, 0)
        self._overwritten = False
        self._seen = Seen.read(path)
        # A process that was killed may have erased something and not yet emptied the log.
        self._log_holds_erased = True

    def enter(self) -> None:
        """Takes the write lock and checks the file. If it raises StorageError, it holds no lock."""
        with files.explaining(self._named):
            if not self._lost:
                self._lock.acquire(self._busy_seconds)
            try:
                self._lost = self._lost or not self._is_in_place()
                if self._lost:
                    raise StorageError(Trouble.LOST, self._named)
            except BaseException:
                self.leave()
                raise

    def commit(self, connection: sqlite3.Connection, changed: bool, erased: bool) -> None:
        commits = lineage.count_commit(connection) if changed else None
        connection.commit()
        if commits is not None:
            self._seen = self._seen._replace(whole=Stamp(self._identity, commits))
            self._seen.write(self._path)
        if erased or self._log_holds_erased:
            self._empty_log(connection, _READERS_MILLISECONDS if erased else 0)

    def leave(self) -> None:
        self._lock.release()

    @contextmanager
    def closing_last(self) -> Iterator[None]:
        """Surrounds the closing of the process's last other connection.

        The last to close folds the log into the file, unless it is read-only. So the spare one
        closes first if the file is still ours, and otherwise last.
        """
        with suppress(StorageError):
            self.enter()
            self.leave()
        if not self._lost:
            self._spare.close()
        with closing(self._spare), closing(self._lock):
            yield
            if self._lost and not self._overwritten:
                self._rescue()

    def _rescue(self) -> None:
        """Saves a copy of a deleted file, which can be read for as long as it is open."""
        with suppress(StorageError, OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            target = files.beside(self._path, f".{files.dated()}.rescued")
            files.save(self._spare, target, threading.Event(), check_references=False)

    def _empty_log(self, connection: sqlite3.Connection, wait: int) -> None:
        """The log keeps old versions of pages. While a backup reads it, each commit tries again."""
        self._log_holds_erased = True
        cursor = connection.cursor()
        cursor.execute(f"PRAGMA busy_timeout = {wait}")
        # The commit is on disk, so a failure here must not be reported as its failure.
        with suppress(sqlite3.Error):
            busy, *_ = cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            self._log_holds_erased = bool(busy)
        cursor.execute(f"PRAGMA busy_timeout = {int(self._busy_seconds * 1000)}")

    def _is_in_place(self) -> bool:
        try:
            main, log = self._path.stat(), self._log.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
        if self._inodes != (main.st_ino, log.st_ino):
            return False
        if self._size_and_time != (main.st_size, main.st_mtime_ns):
            self._overwritten = self._is_another_file(shrunk=main.st_size < self._size_and_time[0])
            self._size_and_time = (main.st_size, main.st_mtime_ns)
        return not self._overwritten

    def _is_another_file(self, shrunk: bool) -> bool:
        """Tells whether a changed main file had another copied over it, or merely a checkpoint."""
        seen = Seen.read(self._path)
        found = lineage.main_file_stamp(self._path, seen.main_file)
        if found is None:
            return shrunk
        if not found.follows(seen.main_file):
            return True
        self._seen = seen._replace(main_file=found)
        self._seen.write(self._path)
        return False
