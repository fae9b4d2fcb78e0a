"""Keeps two processes on one database from answering for the same servers.

Each process writes its shards in a folder beside the database, and holds a lock on that claim.
The system drops the lock however the process ends, so a claim that is not locked is a dead one.
"""

import json
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from math import gcd
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from data.errors import StorageError, Trouble
from data.storage import files

_TURN_SECONDS = 10


class Claim(NamedTuple):
    shard_count: int
    ids: Sequence[int]

    @classmethod
    def of(cls, count: int | None, ids: Sequence[int] | None) -> "Claim":
        """Makes a claim on these shards, or on every shard with no `ids`."""
        return cls(count, ids) if count and ids else cls(1, [0])

    def overlaps(self, other: "Claim") -> bool:
        """Some server is on both shard i of m and shard j of n when i = j modulo gcd(m, n)."""
        common = gcd(self.shard_count, other.shard_count)
        return not {i % common for i in self.ids}.isdisjoint(j % common for j in other.ids)


@contextmanager
def claiming(database: Path, count: int | None, ids: Sequence[int] | None) -> Iterator[Path]:
    """Gives the file to report its health in. Raises StorageError if any of the shards is taken."""
    claim = Claim.of(count, ids)
    with ExitStack() as held:
        with files.explaining(database):
            folder = files.beside(database, "-locks")
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            # Processes that start together take turns, so that exactly one of them wins.
            with FileLock(folder / "turn.lock", timeout=_TURN_SECONDS):
                if any(claim.overlaps(other) for other in _living_claims(folder).values()):
                    raise StorageError(Trouble.ALREADY_SERVED, database)
                path = folder / f"{uuid.uuid4().hex}.json"
                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
                path.write_text(json.dumps(claim))
        yield path.with_suffix(".report")


@contextmanager
def without_a_bot(path: Path) -> Iterator[None]:
    """Claims every shard, which also keeps a bot from starting meanwhile."""
    with ExitStack() as held:
        try:
            held.enter_context(claiming(path, None, None))
        except StorageError as error:
            if error.trouble is Trouble.ALREADY_SERVED:
                raise StorageError(Trouble.BOT_RUNNING, path) from error
            raise
        yield


def living(database: Path) -> dict[Path, Claim]:
    """Returns the claims of running processes, by the file in which each reports its health."""
    with files.explaining(database):
        folder = files.beside(database, "-locks")
        if not folder.is_dir():
            return {}
        with FileLock(folder / "turn.lock", timeout=_TURN_SECONDS):
            return _living_claims(folder)


def _living_claims(folder: Path) -> dict[Path, Claim]:
    """Clears the dead ones away."""
    found = {}
    for path in list(folder.glob("*.json")):
        lock = path.with_suffix(".lock")
        try:
            with FileLock(lock, timeout=0):
                path.unlink()
        except Timeout:
            found[path.with_suffix(".report")] = Claim(*json.loads(path.read_text()))
        else:
            for suffix in (".lock", ".report", ".partial"):
                path.with_suffix(suffix).unlink(missing_ok=True)
    return found
