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

from data import files
from data.errors import StorageError, Trouble

_TURN_SECONDS = 10


class _Claim(NamedTuple):
    shard_count: int
    ids: Sequence[int]

    def overlaps(self, other: "_Claim") -> bool:
        """Some server is on both shard i of m and shard j of n when i = j modulo gcd(m, n)."""
        common = gcd(self.shard_count, other.shard_count)
        return not {i % common for i in self.ids}.isdisjoint(j % common for j in other.ids)


@contextmanager
def claiming(database: Path, count: int | None, ids: Sequence[int] | None) -> Iterator[None]:
    """No `ids` means every shard. Raises StorageError if a running process has any of them."""
    claim = _Claim(count, ids) if count and ids else _Claim(1, [0])
    with ExitStack() as held:
        with files.explaining(database):
            folder = files.beside(database, "-locks")
            folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(mode=0o700, exist_ok=True)
            # Processes that start together take turns, so that exactly one of them wins.
            with FileLock(folder / "turn.lock", timeout=_TURN_SECONDS):
                if any(claim.overlaps(other) for other in _living_claims(folder)):
                    raise StorageError(Trouble.ALREADY_SERVED, database)
                path = folder / f"{uuid.uuid4().hex}.json"
                held.enter_context(FileLock(path.with_suffix(".lock"), timeout=0))
                path.write_text(json.dumps(claim))
        yield


def _living_claims(folder: Path) -> list[_Claim]:
    """Clears the dead ones away."""
    living = []
    for path in list(folder.glob("*.json")):
        lock = path.with_suffix(".lock")
        try:
            with FileLock(lock, timeout=0):
                path.unlink()
        except Timeout:
            living.append(_Claim(*json.loads(path.read_text())))
        else:
            lock.unlink(missing_ok=True)
    return living
