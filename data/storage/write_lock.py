"""The lock that every process holds while it writes to a database or checkpoints it.

SQLite's own locks let one connection commit while another begins a checkpoint. Up to 3.51.2 that
can lose the commit and corrupt the file: see https://sqlite.org/wal.html#walresetbug.
"""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from data.errors import StorageError, Trouble
from data.storage import files

_POLL_SECONDS = 0.001
_UPGRADE_SECONDS = 600


class WriteLock:
    """A lock that writers take in turn.

    Its file stays open, since opening costs more than locking.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._descriptor = os.open(files.beside(path, "-lock"), os.O_RDWR | os.O_CREAT, 0o600)
        self._held = False

    def acquire(self, seconds: float) -> None:
        """Takes the lock, or raises StorageError if it stays taken for `seconds`."""
        deadline = time.monotonic() + seconds
        while not lock_descriptor(self._descriptor, blocking=False):
            if time.monotonic() >= deadline:
                raise StorageError(Trouble.BUSY, self._path)
            time.sleep(_POLL_SECONDS)
        self._held = True

    def release(self) -> None:
        if self._held:
            self._held = False
            unlock_descriptor(self._descriptor)

    def close(self) -> None:
        self.release()
        os.close(self._descriptor)


@contextmanager
def locked(path: Path, seconds: float = _UPGRADE_SECONDS) -> Iterator[None]:
    """Holds the lock once. By default it waits long enough for another process's upgrade."""
    with closing(WriteLock(path)) as lock:
        lock.acquire(seconds)
        yield
