"""A person's name and settings in one server."""

import json
from typing import Literal, NamedTuple

from data.club import servers
from data.storage.database import Named, Reader, Transaction, columns
from data.storage.rows import Rows


class PlayerRow(NamedTuple):
    id: int
    user_id: int | None
    name: str
    username: str
    computer: str | None = None
    language: str | None = None
    theme: str = "club"
    home_left: bool = False
    quick: bool = False
    text_board: bool = False
    auto_roll: bool = False
    coach: bool | None = None
    team: str | None = None
    name_on_page: bool = True
    call_me: bool = False


COLUMNS = columns(PlayerRow._fields, "players")

_ERASED = {
    "members": "player_id",
    "ballots": "player_id",
    "reviews": "uploader_id",
    "uploads": "uploader_id",
    "outbox": "player_id",
    "puzzle_answers": "player_id",
    "assisted": "player_id",
    "drills": "player_id",
    "drill_sources": "player_id",
    "visitors": "player_id",
}
"""The tables whose rows go when their person is forgotten, with the column that names them."""

update = Rows("players").update


async def find(db: Reader, server_id: int, user_id: int) -> PlayerRow | None:
    sql = f"SELECT {COLUMNS} FROM players WHERE server_id = ? AND user_id = ?"
    return await db.one(PlayerRow, sql, server_id, user_id)


async def enrol(
    db: Transaction, server_id: int, user_id: int, name: str, username: str
) -> PlayerRow:
    """Returns the person's row, created or given their current names."""
    await servers.ensure(db, server_id)
    rows = await db.run(
        "INSERT INTO players (server_id, user_id, name, username) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (server_id, user_id)"
        f" DO UPDATE SET name = excluded.name, username = excluded.username RETURNING {COLUMNS}",
        *(server_id, user_id, name, username),
    )
    return PlayerRow(*rows[0])


async def rename(db: Transaction, server_id: int, user_id: int, name: str, username: str) -> None:
    """Changes nothing if the person is not stored, as after they were forgotten."""
    sql = "UPDATE players SET name = ?, username = ? WHERE server_id = ? AND user_id = ?"
    await db.write(sql, name, username, server_id, user_id)


async def stand_in(
    db: Transaction, server_id: int, kind: Literal["computer", "team"], which: str
) -> PlayerRow:
    """Returns the row that stands for a level of the computer or for a team, adding it if new."""
    name = f"{kind.title()} ({which})"
    await db.insert("players", server_id=server_id, name=name, username=name, **{kind: which})
    sql = f"SELECT {COLUMNS} FROM players WHERE server_id = ? AND {kind} = ?"
    return PlayerRow(*(await db.run(sql, server_id, which))[0])


async def get(db: Reader, server_id: int, player_id: int) -> PlayerRow | None:
    sql = f"SELECT {COLUMNS} FROM players WHERE server_id = ? AND id = ?"
    return await db.one(PlayerRow, sql, server_id, player_id)


async def get_many(db: Reader, server_id: int, player_ids: list[int]) -> list[PlayerRow]:
    sql = f"SELECT {COLUMNS} FROM players WHERE id IN (SELECT value FROM json_each(?))"
    rows = await db.run(f"{sql} AND +server_id = ?", json.dumps(player_ids), server_id)
    return [PlayerRow(*row) for row in rows]


async def of_user(db: Reader, user_id: int) -> dict[int, int]:
    """Returns the person's player ID in each server."""
    return dict(await db.run("SELECT server_id, id FROM players WHERE user_id = ?", user_id))


async def chosen_language(db: Reader, server_id: int, user_id: int) -> str | None:
    """Returns the language that this person has chosen, or else one that another there has."""
    sql = """SELECT language FROM players WHERE server_id = ? AND language IS NOT NULL
        ORDER BY user_id = ? DESC, id LIMIT 1"""
    language: str | None = await db.value(sql, server_id, user_id)
    return language


async def erase(db: Transaction, player_id: int) -> None:
    """Deletes what belongs to a player alone, and blanks their row.

    The row stays, so that other people's matches still have an opponent.
    """
    db.leave_no_trace()
    for table, column in _ERASED.items():
        await db.write(f"DELETE FROM {table} WHERE {column} = ?", player_id)
    await update(db, player_id, user_id=None, name="", username="", **PlayerRow._field_defaults)
    await update(db, player_id, called_at=None, walked_out_at=None, barred_until=None)


async def walked_out_at(db: Reader, player_id: int) -> float | None:
    at: float | None = await db.value("SELECT walked_out_at FROM players WHERE id = ?", player_id)
    return at


async def barred_until(db: Reader, player_id: int) -> float:
    return float(await db.value("SELECT barred_until FROM players WHERE id = ?", player_id) or 0)


async def note_help(db: Transaction, match_id: int, player_id: int) -> None:
    sql = "INSERT INTO assisted (match_id, player_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await db.write(sql, match_id, player_id)


async def joined_to(
    db: Reader, table: str, condition: str, value: int
) -> list[tuple[Named, PlayerRow]]:
    """Returns some rows of a table of people, oldest first, each with its player."""
    sql = f"""SELECT {table}.*, json_array({COLUMNS}) AS player FROM {table}
        JOIN players ON players.id = player_id WHERE {condition} ORDER BY {table}.id"""
    return [(row, PlayerRow(*json.loads(row["player"]))) for row in await db.named(sql, value)]
