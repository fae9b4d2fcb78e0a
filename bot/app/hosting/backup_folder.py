"""The folder of daily backups: adding today's, and deleting the oldest."""

import glob
import re
import shutil
import threading
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from data import files
from data.errors import StorageError, Trouble

SPARE_BYTES = 50_000_000
"""A backup leaves this much of its disk free, since games may be saved on the same one."""


class Backup(NamedTuple):
    number: int
    """Counts up. It gives the order, which the dates do not if the system clock was ever wrong."""
    day: str
    path: Path


@dataclass(frozen=True, slots=True)
class BackupFolder:
    database: Path
    keep: int
    chosen: Path | None = None
    """None is `backups` beside the database."""

    @property
    def path(self) -> Path:
        return self.chosen or files.real(self.database).parent / "backups"

    @property
    def _name(self) -> str:
        return files.real(self.database).name

    def backups(self) -> list[Backup]:
        """This database's, oldest first. Any other file in the folder is left alone."""
        pattern = re.escape(self._name) + r"\.([0-9]+)\.([0-9]{4}-[0-9]{2}-[0-9]{2})\.backup"
        named = [(re.fullmatch(pattern, path.name), path) for path in self.path.glob("*.backup")]
        return sorted(Backup(int(name[1]), name[2], path) for name, path in named if name)

    def bring_up_to_date(self, today: date, stop: threading.Event) -> Path | None:
        """The new backup. None if today has one, or another process is making it.

        Raises StorageError, or files.Stopped soon after `stop` is set.
        """
        with files.explaining(self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                with FileLock(self.path / f"{self._name}.lock", timeout=0):
                    self._delete_surplus()
                    return self._add(today, stop)
            except Timeout:
                return None

    def _add(self, today: date, stop: threading.Event) -> Path | None:
        newest = max(self.backups(), default=None)
        if newest and newest.day == today.isoformat():
            return None
        if shutil.disk_usage(self.path).free < files.size(self.database) + SPARE_BYTES:
            raise StorageError(Trouble.FULL, self.path)
        number = newest.number + 1 if newest else 1
        target = self.path / f"{self._name}.{number:04}.{today}.backup"
        files.back_up(self.database, target, stop)
        self._delete_surplus()
        return target

    def _delete_surplus(self) -> None:
        backups = self.backups()
        surplus = [backup.path for backup in backups[: -self.keep]]
        # What a process left when it was killed in the middle of a copy.
        surplus += self.path.glob(f"{glob.escape(self._name)}.[0-9]*.backup.*.partial*")
        if len(backups) >= self.keep:
            surplus += self._from_before_upgrades(files.backup_version(backups[-self.keep].path))
        for path in surplus:
            path.unlink(missing_ok=True)

    def _from_before_upgrades(self, oldest_version: int) -> list[Path]:
        """The copies made before a migration, once every daily backup is from after it."""
        return [
            path
            for database in {self.database, files.real(self.database)}
            for version in range(1, oldest_version)
            for ending in ("", ".*.partial*")
            for path in database.parent.glob(
                f"{glob.escape(database.name)}.v{version}.backup{ending}"
            )
        ]
