"""Answers small queries on the calling thread.

Handing a query to another thread costs several times what looking up a row does, and most queries
do no more than that. In WAL mode a reader waits for no writer, so these cannot stall the caller.
"""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

STEPS_A_CHECK = 1000
MOST_CHECKS = 3
"""So a query gets a few thousand of SQLite's steps, which is well under a millisecond."""


class QuickReads:
    def __init__(self, path: Path, kind: type[sqlite3.Connection]) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, timeout=0, factory=kind)
        self._connection.set_progress_handler(self._has_had_its_time, STEPS_A_CHECK)
        self._checks = 0
        self._connection.executescript("PRAGMA query_only = ON")

    def rows(self, sql: str, values: Sequence[object]) -> list[Any] | None:
        """None if it would take long, would have to wait, or fails."""
        self._checks = 0
        try:
            return self._connection.execute(sql, values).fetchall()
        except sqlite3.Error:
            return None

    def close(self) -> None:
        self._connection.close()

    def _has_had_its_time(self) -> bool:
        self._checks += 1
        return self._checks > MOST_CHECKS
