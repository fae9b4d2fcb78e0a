"""Runs one migration, wholly or not at all."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path

from data.errors import MigrationError, trouble_behind
from data.storage.files import APPLICATION_ID


def migrate(connection: sqlite3.Connection, path: Path, number: int, script: str) -> None:
    """Runs one migration.

    Raises MigrationError for a mistake in the script, and sqlite3.Error for a bad file or disk.

    A script may rebuild a table: create its replacement, copy the rows, drop it and rename.
    """
    # With foreign keys on, dropping a table would delete every row that refers to it.
    connection.execute("PRAGMA foreign_keys = OFF")
    connection.execute("BEGIN IMMEDIATE")
    try:
        # Another process that started at the same moment may have run it first.
        if connection.execute("PRAGMA user_version").fetchone()[0] < number:
            _run(connection, script)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {number}")
        connection.execute("COMMIT")
    except sqlite3.Error as error:
        connection.rollback()
        if trouble_behind(error):
            raise
        raise MigrationError(path, number, str(error)) from error


def _run(connection: sqlite3.Connection, script: str) -> None:
    counters, dangling = _id_counters(connection), _dangling(connection)
    # executescript would commit the open transaction.
    for statement in _statements(script):
        connection.execute(statement)
    if new := _dangling(connection) - dangling:
        table, parent = min(new)
        raise sqlite3.IntegrityError(f"a row of {table} refers to a missing row of {parent}")
    # A rebuilt table counts on from its highest row. It must not reuse the ID of a deleted one,
    # which a button in an old message may still hold.
    for table, counter in counters.items():
        if _id_counters(connection).get(table, 0) < counter:
            connection.execute("DELETE FROM sqlite_sequence WHERE name = ?", [table])
            sql = "INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)"
            connection.execute(sql, [table, counter])


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        # A semicolon in a comment, a string or a trigger's body does not end a statement.
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _id_counters(connection: sqlite3.Connection) -> dict[str, int]:
    if not connection.execute("PRAGMA table_info(sqlite_sequence)").fetchall():
        return {}
    return dict(connection.execute("SELECT name, seq FROM sqlite_sequence"))


def _dangling(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    """Returns each table with a reference that leads nowhere, and the table that it
    should lead to.
    """
    return {
        (table, parent) for table, _, parent, _ in connection.execute("PRAGMA foreign_key_check")
    }
