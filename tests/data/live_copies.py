"""The stored databases were written as backups, and a bot would take them for restored ones."""

import shutil
import sqlite3
from contextlib import closing


def live_copy(stored, path):
    """Copies one as the database that a bot of its version would have left on stopping."""
    shutil.copy(stored, path)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    return path
