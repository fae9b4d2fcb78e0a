"""When the running bot backs itself up."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.app.hosting.backup_folder import BackupFolder
from data.storage.files import Stopped

LOOK_SECONDS = 10 * 60
RETRY_SECONDS = 60 * 60
REST_SECONDS = 12 * 60 * 60
"""No backup follows another sooner, so a jumping date cannot push the older ones out."""


class DailyBackups:
    """One for each date in UTC. Waits are timed by `steady`, which nobody can set."""

    def __init__(
        self,
        folder: BackupFolder,
        now: Callable[[], float],
        steady: Callable[[], float] = time.monotonic,
    ) -> None:
        self.folder = folder
        self._now = now
        self._steady = steady
        self._look_at = steady()
        self._stop = threading.Event()
        # Its own thread, because boards are drawn in the event loop's pool.
        self._thread = ThreadPoolExecutor(1, "backup")

    def is_due(self) -> bool:
        return self.folder.keep > 0 and not self._stop.is_set() and self._steady() >= self._look_at

    async def take(self) -> Path | None:
        """Makes and returns a backup if one is needed. Raises StorageError."""
        self._look_at = self._steady() + RETRY_SECONDS
        today = datetime.fromtimestamp(self._now(), UTC).date()
        with suppress(Stopped):
            made = await asyncio.get_running_loop().run_in_executor(
                self._thread, self.folder.bring_up_to_date, today, self._stop
            )
            self._look_at = self._steady() + (REST_SECONDS if made else LOOK_SECONDS)
            return made
        return None

    def stop(self) -> None:
        """Abandons a copy that is under way. The next start makes it again."""
        self._stop.set()
