"""What either database remembers of a move."""

import sqlite3


def get(connection: sqlite3.Connection, db: str, name: str) -> str | None:
    row = connection.execute(f"SELECT value FROM {db}.notes WHERE name = ?", [name]).fetchone()
    return str(row[0]) if row else None


def put(connection: sqlite3.Connection, db: str, name: str, value: str | None) -> None:
    """Stores a note, or removes it if `value` is None."""
    connection.execute(f"DELETE FROM {db}.notes WHERE name = ?", [name])
    if value is not None:
        connection.execute(f"INSERT INTO {db}.notes (name, value) VALUES (?, ?)", [name, value])
