"""Stored reviews."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from data.club import servers
from data.storage.database import Reader, Transaction, columns, into


class ReviewRow(NamedTuple):
    id: int
    match_id: int | None
    names: str | None
    body: str
    """The summary, without its decisions."""
    remarks: str


class DecisionRow(NamedTuple):
    rank: int
    is_error: bool
    seat: int
    is_cube: bool
    body: str


_SELECT = f"SELECT {columns(ReviewRow._fields, 'reviews')} FROM reviews"


async def put(
    db: Transaction, server_id: int, decisions: Iterable[DecisionRow], **values: object
) -> None:
    """Stores a review. One with the same key is replaced, and keeps its ID."""
    await servers.ensure(db, server_id)
    values["server_id"] = server_id
    changes = ", ".join(f"{column} = excluded.{column}" for column in values)
    sql = f"INSERT {into('reviews', values)} ON CONFLICT (key) DO UPDATE SET {changes} RETURNING id"
    review_id = await db.value(sql, *values.values())
    await db.write("DELETE FROM review_decisions WHERE review_id = ?", review_id)
    await db.write_many(
        f"INSERT {into('review_decisions', ('review_id', *DecisionRow._fields))}",
        [(review_id, *decision) for decision in decisions],
    )


async def get(db: Reader, server_id: int, review_id: int) -> ReviewRow | None:
    return await db.one(
        ReviewRow, f"{_SELECT} WHERE server_id = ? AND id = ?", server_id, review_id
    )


async def with_key(db: Reader, key: str) -> ReviewRow | None:
    return await db.one(ReviewRow, f"{_SELECT} WHERE key = ?", key)


async def decisions_of(db: Reader, review_id: int) -> tuple[str, ...]:
    sql = "SELECT body FROM review_decisions WHERE review_id = ? ORDER BY rank"
    return tuple(row[0] for row in await db.run(sql, review_id))


async def places_of(db: Reader, review_id: int) -> str:
    """Returns, as JSON, each decision's rank and then its game, turns played, choice and loss."""
    sql = """SELECT json_group_array(json_array(rank,
            json_extract(body, '$.match.game', '$.match.turns_played', '$.choice', '$.loss')))
        FROM review_decisions WHERE review_id = ?"""
    return str(await db.value(sql, review_id))


async def decision(db: Reader, review_id: int, rank: int) -> str | None:
    sql = "SELECT body FROM review_decisions WHERE review_id = ? AND rank = ?"
    return await db.one(str, sql, review_id, rank)


async def error_counts(db: Reader, review_id: int) -> dict[tuple[int, bool], int]:
    """Counts a review's errors by seat, and by whether they are cube actions."""
    sql = """SELECT seat, is_cube, count(*) FROM review_decisions
        WHERE review_id = ? AND is_error GROUP BY seat, is_cube"""
    return {(seat, bool(is_cube)): count for seat, is_cube, count in await db.run(sql, review_id)}


async def error_at(
    db: Reader, review_id: int, groups: Sequence[tuple[int, bool]], skip: int
) -> tuple[int, str] | None:
    """Returns the rank and body of one among the errors that `error_counts` puts in these
    groups.
    """
    among = " OR ".join(["seat = ? AND is_cube = ?"] * len(groups))
    sql = f"""SELECT rank, body FROM review_decisions
        WHERE review_id = ? AND is_error AND ({among}) ORDER BY rank LIMIT 1 OFFSET ?"""
    return next(iter(await db.run(sql, review_id, *chain(*groups), skip)), None)
