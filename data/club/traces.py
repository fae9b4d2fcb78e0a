"""The keyed hashes by which a rule still binds someone who has been forgotten."""

import hmac
from secrets import token_bytes
from typing import Literal

from data.storage.database import Named, Reader, Transaction, into

Column = Literal["puzzle_id", "tournament_id", "group_id"]

_HAS_ENDED = """(ends_at <= ?1
    OR (SELECT ends_at <= ?1 FROM puzzles WHERE id = puzzle_id)
    OR (SELECT ended_at IS NOT NULL FROM tournaments WHERE id = tournament_id)
    OR (SELECT stage = 'ended' FROM group_tables WHERE id = group_id))"""


def _hash(key: bytes, user_id: int) -> bytes:
    return hmac.digest(key, str(user_id).encode(), "sha256")


async def leave(db: Transaction, server_id: int, user_id: int, **rule: object) -> None:
    key = token_bytes(32)
    row = {"server_id": server_id, "key": key, "hash": _hash(key, user_id), **rule}
    await db.write(f"INSERT {into('traces', row)}", *row.values())


async def binding(db: Reader, player_id: int, now: float) -> list[Named]:
    """Returns the open puzzle that a player has answered, their events under way and their sides
    in team games, each as the columns of a trace."""
    return [
        *await db.named(
            "SELECT puzzle_id FROM puzzle_answers JOIN puzzles ON id = puzzle_id"
            " WHERE player_id = ? AND ends_at > ?",
            *(player_id, now),
        ),
        *await db.named(
            "SELECT tournament_id FROM entrants JOIN tournaments t ON t.id = tournament_id"
            " WHERE player_id = ? AND status IN ('running', 'paused')",
            player_id,
        ),
        *await db.named(
            "SELECT group_id, seat FROM members JOIN group_tables g ON g.id = group_id"
            " WHERE player_id = ? AND kind = 'team' AND stage = 'playing'",
            player_id,
        ),
    ]


async def find(
    db: Reader, server_id: int, user_id: int, column: Column, row_id: int
) -> Named | None:
    """Returns the trace that a person left at this puzzle, event or team game, if they did."""
    return next(iter(await _of(db, server_id, user_id, f"{column} = ?", row_id)), None)


async def plays_unrated(db: Reader, server_id: int, user_id: int, now: float) -> bool:
    return await _of(db, server_id, user_id, "holiday_year IS NULL AND ends_at > ?", now) != []


async def holidays(db: Reader, server_id: int, user_id: int) -> list[Named]:
    """Returns the traces of the days of holiday that a person had used."""
    return await _of(db, server_id, user_id, "holiday_days > ?", 0)


async def _of(
    db: Reader, server_id: int, user_id: int, condition: str, value: object
) -> list[Named]:
    sql = f"SELECT * FROM traces WHERE server_id = ? AND {condition}"
    rows = await db.named(sql, server_id, value)
    return [row for row in rows if row["hash"] == _hash(row["key"], user_id)]


async def remove_ended(db: Transaction, now: float) -> None:
    await db.write(f"DELETE FROM traces WHERE {_HAS_ENDED}", now)
