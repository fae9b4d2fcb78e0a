"""Copies servers into another database, checks them, and only then deletes them from the first.

Each of the two is one transaction. The first leaves a digest of what each server was, so that after
a kill between them the same command can tell that only the deletion is left to do.
"""

import asyncio
import hashlib
import sqlite3
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from data.errors import StorageError, Trouble
from data.moving import clocks, erasures, layout, notes, numbering
from data.moving.layout import Numbers, Table
from data.storage import files, schema
from data.storage.database import Transaction, into
from data.storage.restores import FORGOTTEN_UNTIL, date_of

ShowAgain = Callable[[Transaction, int, float], Coroutine[Any, Any, None]]
"""Has all of a server's open boards and cards brought up to date, as of a moment."""


@dataclass(frozen=True, slots=True)
class Order:
    server_ids: Sequence[int]
    keep_source: bool
    may_renumber: bool
    for_other_bot: bool
    share: tuple[int, int] | None
    """See `numbering.count_on`."""
    last_forgotten: erasures.LastForgotten


def transfer(
    source: Path,
    target: Path,
    order: Order,
    credit: clocks.Credit,
    show_again: ShowAgain,
    now: float,
) -> list[int]:
    """Moves servers between two up-to-date databases, and returns those that were renumbered."""
    with _opened(source, target, order.keep_source) as connection:
        tables = layout.read(connection)
        with files.explaining(target):
            connection.execute("BEGIN")
            renumbered = _Arrival(connection, tables, target, order, now).take_all(
                credit, show_again
            )
            connection.execute("COMMIT")
            if connection.execute("PRAGMA main.integrity_check(1)").fetchone() != ("ok",):
                raise StorageError(Trouble.DAMAGED, target)
        if not order.keep_source:
            with files.explaining(source):
                _delete(connection, tables, order.server_ids)
            with files.explaining(target):
                _drop_digests(connection, order.server_ids)
    return renumbered


@contextmanager
def _opened(source: Path, target: Path, keep_source: bool) -> Iterator[sqlite3.Connection]:
    """Opens a connection which, on closing, takes back whatever has not been committed."""
    uri = files.real(target).as_uri()
    with closing(sqlite3.connect(uri, uri=True, isolation_level=None, timeout=1)) as connection:
        # Exclusive, to find and keep out whatever claims no shard, such as a terminal game.
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        # Rows are copied a table at a time, and their references checked at the end.
        connection.execute("PRAGMA foreign_keys = OFF")
        with files.explaining(target):
            connection.executescript("BEGIN EXCLUSIVE; COMMIT; PRAGMA synchronous = FULL")
        with files.explaining(source):
            connection.execute("ATTACH ? AS source", [files.real(source).as_uri()])
            if not keep_source:
                connection.executescript(
                    "BEGIN EXCLUSIVE; COMMIT; PRAGMA source.synchronous = FULL"
                )
            if connection.execute("PRAGMA source.integrity_check(1)").fetchone() != ("ok",):
                raise StorageError(Trouble.DAMAGED, source)
        connection.execute("PRAGMA secure_delete = ON")
        yield connection


@dataclass(frozen=True, slots=True)
class _Arrival:
    connection: sqlite3.Connection
    tables: list[Table]
    target: Path
    order: Order
    now: float

    def take_all(self, credit: clocks.Credit, show_again: ShowAgain) -> list[int]:
        connection, order = self.connection, self.order
        digests = {each: self._digest("source", each, {}) for each in order.server_ids}
        coming = [each for each, digest in digests.items() if not self._has_come(each, digest)]
        if not coming:
            return []
        dangling = self._dangling()
        residents = [row[0] for row in connection.execute("SELECT id FROM main.servers")]
        clocks.catch_up(connection, "main", residents, credit, self.now)
        renumbered = [each for each in coming if self._take(each, digests[each])]
        if renumbered and not order.may_renumber:
            raise StorageError(Trouble.NUMBERS_TAKEN, self.target, n=len(renumbered))
        if self._dangling() > dangling:
            raise StorageError(Trouble.BAD_COPY, self.target)
        # The source goes on, or has gone on, with the same dice secrets and the same numbers.
        if order.keep_source or schema.is_marked(connection, "source"):
            schema.mark_restored(connection, only=coming)
        erasures.note_due(connection, coming, order.last_forgotten)
        if not residents:
            # A new database may have the name of an old one, and so find its list of the forgotten.
            notes.put(connection, "main", FORGOTTEN_UNTIL, date_of(self.now))
        numbering.count_on(connection, self.tables, order.share)
        clocks.catch_up(connection, "source", coming, credit, self.now)
        clocks.all_served_until(connection, self.now)
        for server_id in coming:
            if order.keep_source:
                # Whoever holds an interaction's token can speak as the bot that it was given to.
                sql = "server_id = ?1 AND json_extract(facts, '$.token') IS NOT NULL"
                self._delete_from_outbox(sql, server_id)
            if order.for_other_bot:
                self._disown_messages(server_id)
            if order.for_other_bot or server_id in renumbered:
                asyncio.run(show_again(clocks.Direct(connection), server_id, self.now))
        return renumbered

    def _disown_messages(self, server_id: int) -> None:
        """A bot cannot edit the messages of another, so it must post its own."""
        sql = "UPDATE matches SET message_id = NULL, parent_message_id = NULL WHERE server_id = ?"
        self.connection.execute(sql, [server_id])
        self._delete_from_outbox("server_id = ?1 AND message_id IS NOT NULL", server_id)

    def _delete_from_outbox(self, condition: str, server_id: int) -> None:
        """Foreign keys are off, so the entries' jobs do not go by themselves."""
        entries = f"FROM outbox WHERE {condition}"
        for sql in (
            f"DELETE FROM jobs WHERE outbox_id IN (SELECT id {entries})",
            f"DELETE {entries}",
        ):
            self.connection.execute(sql, [server_id])

    def _has_come(self, server_id: int, digest: str) -> bool:
        """Returns whether the server has data here.

        Mere settings do not count, since a bot may have stored some on being invited.
        """
        others = (table for table in self.tables if table.name != "servers")
        if not any(
            self.connection.execute(f"SELECT 1 FROM {table.rows('main')}", [server_id]).fetchone()
            for table in others
        ):
            return False
        if notes.get(self.connection, "main", _digest_note(server_id)) != digest:
            raise StorageError(Trouble.SERVER_IN_BOTH, self.target, server=str(server_id))
        return True

    def _take(self, server_id: int, digest: str) -> bool:
        """Copies one server in, and returns whether a number that people can see had to change."""
        connection = self.connection
        numbers = numbering.new_numbers(connection, self.tables, server_id)
        for table in self.tables:
            if table.name == "servers" or table.name in layout.FILLED_BY_TRIGGERS:
                connection.execute(f"DELETE FROM {table.rows('main')}", [server_id])
            rows = connection.execute(table.select("source"), [server_id])
            try:
                connection.executemany(
                    f"INSERT {into(f'main.{table.name}', table.columns)}",
                    (table.renumbered(row, numbers) for row in rows) if numbers else rows,
                )
            except sqlite3.IntegrityError as error:
                raise StorageError(Trouble.BAD_COPY, self.target) from error
        back = {name: {new: old for old, new in each.items()} for name, each in numbers.items()}
        if self._digest("main", server_id, back) != digest:
            raise StorageError(Trouble.BAD_COPY, self.target)
        notes.put(connection, "main", _digest_note(server_id), digest)
        return any(table.never_reuses and table.name in numbers for table in self.tables)

    def _digest(self, db: str, server_id: int, numbers: Numbers) -> str:
        """Returns a digest of rows. It is a sum, so that their order does not matter."""
        total = 0
        for table in self.tables:
            for row in self.connection.execute(table.select(db), [server_id]):
                text = ascii((table.name, table.renumbered(row, numbers)))
                total += int.from_bytes(hashlib.sha256(text.encode()).digest())
        return f"{total:x}"

    def _dangling(self) -> int:
        return len(self.connection.execute("PRAGMA main.foreign_key_check").fetchall())


def _digest_note(server_id: int) -> str:
    return f"came {server_id}"


def _delete(connection: sqlite3.Connection, tables: list[Table], server_ids: Sequence[int]) -> None:
    connection.execute("BEGIN")
    erasures.drop_due(connection, server_ids)
    for server_id in server_ids:
        numbering.note_leaving(connection, tables, server_id)
        notes.put(connection, "source", _digest_note(server_id), None)
        for table in reversed(tables):
            connection.execute(f"DELETE FROM {table.rows('source')}", [server_id])
    connection.execute("COMMIT")


def _drop_digests(connection: sqlite3.Connection, server_ids: Sequence[int]) -> None:
    connection.execute("BEGIN")
    for server_id in server_ids:
        notes.put(connection, "main", _digest_note(server_id), None)
    connection.execute("COMMIT")


class Listed(NamedTuple):
    id: int
    players: int
    matches: int
    playing: int
    removed: bool


def list_servers(path: Path) -> list[Listed]:
    sql = """SELECT id,
        (SELECT count(user_id) FROM players WHERE server_id = servers.id),
        (SELECT count(*) FROM matches WHERE server_id = servers.id AND state IS NOT NULL),
        (SELECT count(*) FROM matches WHERE server_id = servers.id AND status = 'playing'),
        removed_at IS NOT NULL FROM servers ORDER BY id"""
    with files.explaining(path), files.look_into(path) as connection:
        return [Listed(*row)._replace(removed=bool(row[-1])) for row in connection.execute(sql)]
