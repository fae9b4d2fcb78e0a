"""What a restore must not undo, kept beside the backups: who was forgotten, and the numbers used.

Every method raises OSError, and is for a thread, since the folder may be on a slow disk.
"""

import hmac
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from filelock import FileLock

from data.storage import files

_KEY_BYTES = 32
_ENTRY = re.compile(r"(\d{4}-\d\d-\d\dT[\d:]{8}\.\d{6}\+00:00) ([0-9a-f]{64})")


def hash_of(key: bytes, server_id: int | None, user_id: int | str) -> str:
    """Returns the hash that stands for a person in one server, or in all with no `server_id`.

    Someone known only from an imported file has `@username` in place of a user ID.
    """
    scope = "everywhere" if server_id is None else server_id
    return hmac.digest(key, f"{scope}:{user_id}".encode(), "sha256").hex()


def last_forgotten(key: bytes, listed: dict[str, str], server_id: int, user_id: int | str) -> str:
    """Returns the date of the person's last `/forget` that covers this server, or ""."""
    return max(listed.get(hash_of(key, scope, user_id), "") for scope in (server_id, None))


@dataclass(frozen=True, slots=True)
class Ledger:
    folder: Path
    name: str
    """The name of the database's file, with which the names of these files begin."""

    @classmethod
    def of(cls, database: Path, backups: Path | None = None) -> "Ledger":
        real = files.real(database)
        return cls(backups or real.parent / "backups", real.name)

    @classmethod
    def all_in(cls, folder: Path) -> list["Ledger"]:
        return [cls(folder, path.stem) for path in folder.glob("*.forgotten")]

    def key(self) -> bytes:
        """Returns the key of the hashes, which is drawn on first use."""
        # The folder is only read if there is a key, since a folder of backups may be read-only.
        if len(self._read("forgotten.key")) < 2 * _KEY_BYTES:
            with self._locked():
                if not self._read("forgotten.key"):
                    self._append("forgotten.key", [token_hex(_KEY_BYTES)])
        return self._read("forgotten.key").encode()

    def forgotten(self) -> dict[str, str]:
        """Returns the latest date of each hash. A line that a crash cut short is passed over."""
        return {digest: date for date, digest in sorted(_ENTRY.findall(self._read("forgotten")))}

    def add_forgotten(self, entries: Iterable[str]) -> None:
        """Adds entries to the ledger, each of which is a date, a space and a hash."""
        with self._locked():
            self._append("forgotten", entries)

    def highest_range(self) -> int:
        return max(map(int, re.findall(r"[0-9]+", self._read("ranges"))), default=0)

    def note_range(self, number: int) -> None:
        if number > self.highest_range():
            with self._locked():
                self._append("ranges", [str(number)])

    def adopt(self, other: "Ledger") -> None:
        """Takes over the ledger that came with a backup.

        Its list is taken only if this one has no other key, since one list cannot have two keys.
        """
        self.note_range(other.highest_range())
        if listed := other.forgotten():
            with self._locked():
                if not self._read("forgotten.key"):
                    self._append("forgotten.key", [other._read("forgotten.key")])
            if self.key() == other.key():
                new = listed.items() - self.forgotten().items()
                self.add_forgotten(f"{date} {digest}" for digest, date in sorted(new))

    def _locked(self) -> FileLock:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self._path("forgotten.lock"))

    def _path(self, ending: str) -> Path:
        return self.folder / f"{self.name}.{ending}"

    def _read(self, ending: str) -> str:
        path = self._path(ending)
        return path.read_text("ascii", "replace").strip() if path.exists() else ""

    def _append(self, ending: str, lines: Iterable[str]) -> None:
        self._path(ending).touch(0o600)
        with self._path(ending).open("a") as file:
            # Each begins its own line, whatever a crash left of the one before.
            file.writelines(f"\n{line}" for line in lines)
            file.flush()
            os.fsync(file.fileno())
