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

from data.errors import StorageError, Trouble
from data.storage import files, lineage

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
    """If this is None, the folder is `backups` beside the database."""

    @property
    def path(self) -> Path:
        return self.chosen or files.real(self.database).parent / "backups"

    @property
    def _name(self) -> str:
        return files.real(self.database).name

    def backups(self) -> list[Backup]:
        """Returns those with this database's name, oldest first."""
        pattern = re.escape(self._name) + r"\.([0-9]+)\.([0-9]{4}-[0-9]{2}-[0-9]{2})\.backup"
        named = [(re.fullmatch(pattern, path.name), path) for path in self.path.glob("*.backup")]
        return sorted(Backup(int(name[1]), name[2], path) for name, path in named if name)

    def latest_copies(self) -> list[Path]:
        """Returns the newest daily backup, and the copies kept beside the database."""
        name, folder = glob.escape(self._name), files.real(self.database).parent
        endings = ("v[0-9]*.backup", "*.replaced", "*.rescued")
        beside = [path for ending in endings for path in folder.glob(f"{name}.{ending}")]
        return [backup.path for backup in self.backups()[-1:]] + beside

    def bring_up_to_date(self, today: date, stop: threading.Event) -> Path | None:
        """Makes and returns today's backup, or None if it exists or another process is making it.

        Raises StorageError, or files.Stopped soon after `stop` is set.
        """
        with files.explaining(self.path):
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                with FileLock(self.path / f"{self._name}.lock", timeout=0):
                    self._delete_partial()
                    return self._add(today, stop)
            except Timeout:
                return None

    def _add(self, today: date, stop: threading.Event) -> Path | None:
        if (own := self._own()) and own[-1].day == today.isoformat():
            return None
        if shutil.disk_usage(self.path).free < files.size(self.database) + SPARE_BYTES:
            raise StorageError(Trouble.FULL, self.path)
        number = max((backup.number for backup in self.backups()), default=0) + 1
        target = self.path / f"{self._name}.{number:04}.{today}.backup"
        files.back_up(self.database, target, stop)
        self._delete_surplus()
        return target

    def _own(self) -> list[Backup]:
        """Leaves out the backups of another database that has, or had, the same name."""
        return [backup for backup in self.backups() if self._is_own(backup.path)]

    def _is_own(self, backup: Path) -> bool:
        try:
            return lineage.is_copy_of(backup, self.database)
        except StorageError as error:
            if error.path != backup:
                raise
            return error.trouble is Trouble.DAMAGED

    def _delete_partial(self) -> None:
        """Deletes what a process left when it was killed in the middle of a copy."""
        for path in list(self.path.glob(f"{glob.escape(self._name)}.[0-9]*.backup.*.partial*")):
            path.unlink(missing_ok=True)

    def _delete_surplus(self) -> None:
        backups = self._own()
        surplus = [backup.path for backup in backups[: -self.keep]]
        if len(backups) >= self.keep:
            surplus += self._from_before_upgrades(files.backup_version(backups[-self.keep].path))
        for path in surplus:
            path.unlink(missing_ok=True)

    def _from_before_upgrades(self, oldest_version: int) -> list[Path]:
        """Returns the copies made before a migration, once every daily backup is from after it."""
        return [
            path
            for database in {self.database, files.real(self.database)}
            for version in range(1, oldest_version)
            for ending in ("", ".*.partial*")
            for path in database.parent.glob(
                f"{glob.escape(database.name)}.v{version}.*backup{ending}"
            )
            if ending or self._is_own(path)
        ]
