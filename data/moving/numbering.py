"""Row IDs in a server's new database, which is `main`. Its old one is attached as `source`.

Buttons hold IDs for ever, and are honoured only in the row's own server. So it is enough that,
within one server, a number never comes to mean another row: new numbers are above every one that
either database has given out.
"""

import hashlib
import json
import sqlite3

from data.moving import notes
from data.moving.layout import Numbers, Table
from data.storage.afresh import HIGHEST_RANGE, RANGE


def _counter(connection: sqlite3.Connection, db: str, table: Table) -> int:
    sql = f"""SELECT max(coalesce((SELECT max(id) FROM {db}.{table.name}), 0),
        coalesce((SELECT seq FROM {db}.sqlite_sequence WHERE name = ?), 0))"""
    return int(connection.execute(sql, [table.name]).fetchone()[0])


def _highest(connection: sqlite3.Connection, table: Table) -> int:
    return max(_counter(connection, db, table) for db in ("main", "source"))


def new_numbers(connection: sqlite3.Connection, tables: list[Table], server_id: int) -> Numbers:
    """IDs also give the order of rows, so from the first that is taken all the rest change too."""
    numbers, spent = {}, _spent_on_another_history(connection, server_id)
    for table in (each for each in tables if each.is_numbered):
        sql = f"""SELECT id FROM {table.rows("source")} AND id >= (
            SELECT min(id) FROM {table.rows("source")}
            AND (id <= ?2 OR id IN (SELECT id FROM main.{table.name}))) ORDER BY id"""
        if rows := connection.execute(sql, [server_id, spent.get(table.name, 0)]).fetchall():
            first = _highest(connection, table) + 1
            numbers[table.name] = {old: new for new, (old,) in enumerate(rows, first)}
    return numbers


def count_on(
    connection: sqlite3.Connection, tables: list[Table], share: tuple[int, int] | None
) -> None:
    """Have new rows numbered above those of both databases, and with `share` in a new range.

    `share` is a count of shards and one that this database is for. The range is that one modulo the
    count, so databases for different shards get different ranges without knowing of each other.
    """
    highest = {table.name: _highest(connection, table) for table in tables if table.never_reuses}
    known = [int(notes.get(connection, db, HIGHEST_RANGE) or 0) for db in ("main", "source")]
    last, start = max(*known, max(highest.values()) // RANGE), 0
    if share:
        count, shard = share
        last += 1 + (shard - last - 1) % count
        start = last * RANGE
    notes.put(connection, "main", HIGHEST_RANGE, str(last))
    for name, number in highest.items():
        connection.execute("DELETE FROM main.sqlite_sequence WHERE name = ?", [name])
        sql = "INSERT INTO main.sqlite_sequence (name, seq) VALUES (?, ?)"
        connection.execute(sql, [name, max(number, start)])


def note_leaving(connection: sqlite3.Connection, tables: list[Table], server_id: int) -> None:
    """The source is to remember the ranges given out, and how far this server's buttons count."""
    notes.put(connection, "source", HIGHEST_RANGE, notes.get(connection, "main", HIGHEST_RANGE))
    spent = {t.name: _counter(connection, "source", t) for t in tables if t.never_reuses}
    note = json.dumps([_history(connection, server_id), spent])
    notes.put(connection, "source", f"left {server_id}", note)


def _spent_on_another_history(connection: sqlite3.Connection, server_id: int) -> dict[str, int]:
    """A server that has been here before may come back with other matches than it left with."""
    history, spent = json.loads(notes.get(connection, "main", f"left {server_id}") or '["", {}]')
    return {} if history == _history(connection, server_id) else dict(spent)


def _history(connection: sqlite3.Connection, server_id: int) -> str:
    """A history is known by the first secret of each kind that was drawn for it."""
    firsts = [
        connection.execute(
            f"SELECT secret FROM source.{table} WHERE server_id = ? ORDER BY id LIMIT 1",
            [server_id],
        ).fetchone()
        for table in ("matches", "tournaments", "group_tables")
    ]
    first = next((row[0] for row in firsts if row), b"")
    return hashlib.sha256(b"history" + first).hexdigest()
