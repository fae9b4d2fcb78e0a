"""Daily puzzles, their schedules and their answers."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.club import players, servers
from data.club.players import PlayerRow
from data.club.servers import ShardSet, on
from data.storage.database import Reader, Transaction, columns, into
from data.storage.rows import Rows


class ScheduleRow(NamedTuple):
    channel_id: int | None = None
    minute: int = 0
    post_at: float | None = None
    """When the next post was promised. It is None while nothing is to be posted."""

    def is_overdue(self, now: float) -> bool:
        return self.post_at is not None and self.post_at <= now


class PuzzleRow(NamedTuple):
    """One that has been opened."""

    id: int
    number: int
    day: str
    ends_at: float
    follows: bool
    posted: bool
    body: str


class AnswerRow(NamedTuple):
    place: int
    points: int
    streak: int


class Total(NamedTuple):
    """One person's month."""

    place: int
    points: int
    answers: int


_OPENED = f"""SELECT {columns(PuzzleRow._fields, "puzzles")} FROM puzzles
    WHERE server_id = ? AND number IS NOT NULL"""
_TOTALS = """SELECT player_id, rank() OVER (ORDER BY sum(points) DESC) AS standing,
        sum(points) AS points, count(*) AS answers
    FROM puzzles JOIN puzzle_answers ON puzzle_id = puzzles.id
    WHERE server_id = ?1 AND day BETWEEN ?2 || '-01' AND ?2 || '-31' GROUP BY player_id"""

update = Rows("puzzles").update
reschedule = Rows("puzzle_schedules").update


async def schedule(db: Reader, server_id: int) -> ScheduleRow:
    sql = "SELECT channel_id, minute, post_at FROM puzzle_schedules WHERE id = ?"
    return await db.one(ScheduleRow, sql, server_id) or ScheduleRow()


async def add_schedule(db: Transaction, server_id: int) -> None:
    await servers.ensure(db, server_id)
    await db.insert("puzzle_schedules", id=server_id)


async def add(db: Transaction, server_id: int, **values: object) -> bool:
    """Adds a puzzle, or returns False if the server has had its position before."""
    await add_schedule(db, server_id)
    return await db.insert("puzzles", server_id=server_id, **values) is not None


async def prepared(db: Reader, server_id: int) -> int | None:
    """Returns the ID of the next to open."""
    sql = "SELECT id FROM puzzles WHERE server_id = ? AND number IS NULL ORDER BY id LIMIT 1"
    return await db.one(int, sql, server_id)


async def latest(db: Reader, server_id: int) -> PuzzleRow | None:
    return await _one(db, "ORDER BY number DESC LIMIT 1", server_id)


async def get(db: Reader, server_id: int, puzzle_id: int) -> PuzzleRow | None:
    return await _one(db, "AND id = ?", server_id, puzzle_id)


async def numbered(db: Reader, server_id: int, number: int) -> PuzzleRow | None:
    return await _one(db, "AND number = ?", server_id, number)


async def _one(db: Reader, condition: str, *values: object) -> PuzzleRow | None:
    return await db.one(PuzzleRow, f"{_OPENED} {condition}", *values)


async def after_day(db: Reader, server_id: int, day: str) -> list[PuzzleRow]:
    rows = await db.run(f"{_OPENED} AND day > ? ORDER BY day", server_id, day)
    return [PuzzleRow(*row) for row in rows]


async def last_day_until(db: Reader, server_id: int, day: str) -> str | None:
    """Returns the last day that had a puzzle, up to and including this one."""
    sql = "SELECT max(day) FROM puzzles WHERE server_id = ? AND day <= ?"
    last: str | None = await db.value(sql, server_id, day)
    return last


async def servers_ahead(db: Reader, shards: ShardSet, now: float) -> list[int]:
    """Returns those whose puzzle or next post ends or comes more than a day from now."""
    sql = f"""SELECT id FROM puzzle_schedules s WHERE {on(shards, "id")} AND (post_at > ?1
        OR EXISTS (SELECT 1 FROM puzzles WHERE server_id = s.id AND ends_at > ?1))"""
    return await db.column(sql, now + 86400)


async def keep_ended(db: Transaction, server_id: int, was: float, now: float) -> None:
    """Keeps closed the puzzles that had ended before the clock was put back from `was`."""
    sql = "UPDATE puzzles SET ends_at = ?3 WHERE server_id = ?1 AND ends_at BETWEEN ?3 AND ?2"
    await db.write(sql, server_id, was, now)


async def open_keys(db: Reader, keys: Iterable[str], now: float) -> set[str]:
    """Returns the keys that are today's puzzle in any server."""
    sql = "SELECT key FROM puzzles WHERE key IN (SELECT value FROM json_each(?)) AND ends_at > ?"
    return {row[0] for row in await db.run(sql, json.dumps(list(keys)), now)}


async def open_states(db: Reader, server_id: int, user_id: int, now: float) -> list[str]:
    """Returns today's puzzles in this server, and in the others that know this person."""
    sql = """SELECT json_extract(body, '$.match') FROM puzzles WHERE ends_at > ?
        AND server_id IN (SELECT ? UNION SELECT server_id FROM players WHERE user_id = ?)"""
    return await db.column(sql, now, server_id, user_id)


async def answer(db: Reader, puzzle_id: int, player_id: int) -> AnswerRow | None:
    sql = "SELECT place, points, streak FROM puzzle_answers WHERE puzzle_id = ? AND player_id = ?"
    return await db.one(AnswerRow, sql, puzzle_id, player_id)


async def add_answer(db: Transaction, puzzle_id: int, player_id: int, given: AnswerRow) -> None:
    fields = ("puzzle_id", "player_id", *AnswerRow._fields)
    await db.write(f"INSERT {into('puzzle_answers', fields)}", puzzle_id, player_id, *given)


async def tally(db: Reader, puzzle_id: int) -> list[tuple[int, int]]:
    """Returns the place of each answer given and how many gave it, the commonest first."""
    sql = """SELECT place, count(*) FROM puzzle_answers WHERE puzzle_id = ?
        GROUP BY place ORDER BY count(*) DESC, place"""
    return await db.run(sql, puzzle_id)


async def count_in_month(db: Reader, server_id: int, month: str) -> int:
    return int(await db.value(f"SELECT count(*) FROM ({_TOTALS})", server_id, month))


async def page_of_month(
    db: Reader, server_id: int, month: str, skip: int, size: int
) -> list[tuple[PlayerRow, Total]]:
    sql = f"""SELECT {players.COLUMNS}, standing, points, answers
        FROM ({_TOTALS}) JOIN players ON players.id = player_id
        ORDER BY standing, answers, players.id LIMIT ?3 OFFSET ?4"""
    rows = await db.run(sql, server_id, month, size, skip)
    return [(PlayerRow(*row[:-3]), Total(*row[-3:])) for row in rows]


async def total_in_month(db: Reader, server_id: int, month: str, player_id: int) -> Total | None:
    sql = f"SELECT standing, points, answers FROM ({_TOTALS}) WHERE player_id = ?3"
    return await db.one(Total, sql, server_id, month, player_id)


async def months_beside(db: Reader, server_id: int, month: str) -> tuple[str | None, str | None]:
    """Returns the nearest earlier and later months that had a puzzle."""
    sql = """SELECT
        (SELECT substr(max(day), 1, 7) FROM puzzles WHERE server_id = ?1 AND day < ?2),
        (SELECT substr(min(day), 1, 7) FROM puzzles WHERE server_id = ?1 AND day > ?2 || '-31')"""
    earlier, later = (await db.run(sql, server_id, month))[0]
    return earlier, later
