"""Which rows are a server's, and where row IDs stand in them. It is read from the schema.

A new table needs nothing here if a NOT NULL foreign key leads from it to a server, and every ID in
it has a foreign key too. Otherwise `read` fails until it is listed below.
"""

import json
import sqlite3
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

Numbers = Mapping[str, Mapping[int, int]]
"""This maps each table to the new number of each row that has one."""
Rewrite = Callable[[Any, Numbers], Any]

OF_THE_HOST = {"heartbeats", "notes"}
DISCORD_IDS = {
    *("user_id", "organiser_role_id", "request_id"),
    *("channel_id", "thread_id", "message_id", "parent_channel_id", "parent_message_id"),
    *("servers.id", "results.server_id"),
}
WITHOUT_FOREIGN_KEY = {
    "fixtures.winner_id": "entrants",
    "fixtures.called_id": "entrants",
}
FILLED_BY_TRIGGERS = {"tallies"}

# Paths to the player IDs in JSON. `*` is each item of a list.
_GAME = ("box", "stakes.*.player")
_SITTING = (
    *("order.*", "own_cubes.*", "for_next_game.*", "for_ending.*"),
    *("suggestions.*.0", "reports.*.players.*", *(f"game.{path}" for path in _GAME)),
)


def _players_in_json(*paths: str) -> Rewrite:
    def renumber(node: Any, path: list[str], players: Mapping[int, int]) -> Any:
        if node is None or not path:
            return players.get(node, node)
        if isinstance(node, dict):
            keys: Any = node.keys() & {path[0]}
        else:
            keys = range(len(node)) if path[0] == "*" else [int(path[0])]
        for key in keys:
            node[key] = renumber(node[key], path[1:], players)
        return node

    def rewrite(text: str, numbers: Numbers) -> str:
        value = json.loads(text)
        for path in paths:
            renumber(value, path.split("."), numbers.get("players", {}))
        return json.dumps(value, separators=(",", ":"))

    return rewrite


def _match_in_key(key: str, numbers: Numbers) -> str:
    kind, _, number = key.partition(" ")
    return f"match {_row_of('matches')(int(number), numbers)}" if kind == "match" else key


def _row_of(table: str) -> Rewrite:
    return lambda row_id, numbers: numbers.get(table, {}).get(row_id, row_id)


INSIDE_TEXT: dict[str, Rewrite] = {
    "group_tables.state": _players_in_json(*_SITTING),
    "chouette_games.stakes": _players_in_json(*_GAME),
    "outbox.facts": _players_in_json("author", "players.*"),
    "reviews.key": _match_in_key,
}


class Unaccounted(Exception):
    """A migration has added something that cannot be moved until this module knows of it."""


class Table(NamedTuple):
    name: str
    columns: list[str]
    rewrites: dict[int, Rewrite]
    """The keys are the columns' positions."""
    condition: str
    """This selects the rows of server `?1`, in the database called `{db}`."""
    is_numbered: bool
    """Whether its `id` is the database's own, and so may be taken in another."""
    never_reuses: bool
    """AUTOINCREMENT, which marks the numbers that buttons may hold."""

    def rows(self, db: str) -> str:
        return f"{db}.{self.name} WHERE {self.condition.format(db=db)}"

    def select(self, db: str) -> str:
        return f"SELECT {', '.join(self.columns)} FROM {self.rows(db)}"

    def renumbered(self, row: tuple[Any, ...], numbers: Numbers) -> list[Any]:
        values = list(row)
        for place, rewrite in self.rewrites.items():
            values[place] = rewrite(values[place], numbers)
        return values


def read(connection: sqlite3.Connection) -> list[Table]:
    """Returns every table that holds servers' data, each after the one through which it has its
    server.
    """
    sql = "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    scripts = {name: text for name, text in connection.execute(sql) if name not in OF_THE_HOST}
    columns = {name: _columns(connection, name) for name in scripts}
    conditions = {name: _condition(name, columns) for name in scripts}
    tables = [_table(name, scripts[name], conditions[name], columns) for name in scripts]
    return sorted(tables, key=lambda t: (t.name in FILLED_BY_TRIGGERS, t.condition.count("SELECT")))


class _Column(NamedTuple):
    name: str
    is_required: bool
    is_key: bool
    parent: str | None


_Schema = dict[str, list[_Column]]


def _columns(connection: sqlite3.Connection, table: str) -> list[_Column]:
    sql = """SELECT name, "notnull" OR pk, pk, "table" FROM pragma_table_info(?1)
        LEFT JOIN pragma_foreign_key_list(?1) ON "from" = name ORDER BY cid"""
    return [_Column(*row) for row in connection.execute(sql, [table])]


def _key(table: str, schema: _Schema) -> _Column:
    return next(column for column in schema[table] if column.is_key)


def _condition(table: str, schema: _Schema) -> str:
    if table == "servers":
        return "id = ?1"
    for column in schema[table]:
        if column.is_required and (column.name == "server_id" or column.parent == "servers"):
            return f"{column.name} = ?1"
    for name, is_required, _, parent in schema[table]:
        if is_required and parent and parent != table:
            rows = f"{{db}}.{parent} WHERE {_condition(parent, schema)}"
            return f"{name} IN (SELECT {_key(parent, schema).name} FROM {rows})"
    raise Unaccounted(table)


def _table(table: str, script: str, condition: str, schema: _Schema) -> Table:
    rewrites, is_numbered = {}, False
    for place, column in enumerate(schema[table]):
        whole_name = f"{table}.{column.name}"
        if parent := column.parent or WITHOUT_FOREIGN_KEY.get(whole_name):
            rewrites[place] = _row_of(_key(parent, schema).parent or parent)
        elif whole_name in INSIDE_TEXT:
            rewrites[place] = INSIDE_TEXT[whole_name]
        elif DISCORD_IDS & {column.name, whole_name}:
            continue
        elif column.name == "id":
            rewrites[place], is_numbered = _row_of(table), True
        elif column.name.endswith(("_id", "_ids")):
            raise Unaccounted(whole_name)
    names = [column.name for column in schema[table]]
    return Table(table, names, rewrites, condition, is_numbered, "AUTOINCREMENT" in script.upper())
