"""The stored databases were written as backups, and a bot would take them for restored ones."""

import shutil
import sqlite3
from contextlib import closing

from data.storage import files


def live_copy(stored, path):
    """Copies one as the database that a bot of its version would have left on stopping."""
    shutil.copy(stored, path)
    # A record of the database that was here before would show this one to be a replacement.
    files.beside(path, "-seen").unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode = WAL")
    return path
