"""Each player's side of each decided match."""

from collections.abc import Iterable
from typing import NamedTuple

from data.club.standings import Period
from data.storage.database import Reader, Transaction, columns


class Result(NamedTuple):
    match_id: int
    player_id: int
    opponent_id: int
    server_id: int
    season: int
    month: str
    stake: str
    length: int
    won: bool
    points: int
    gammons: int
    rating_before: float | None = None
    rating_after: float | None = None

    @property
    def periods(self) -> tuple[Period, Period]:
        """Returns the two periods that this result counts in: its season and its month."""
        return Period(self.server_id, self.season), Period(self.server_id, self.season, self.month)


_SELECT = f"SELECT {columns(Result._fields, 'results')} FROM results"
_GRADED = """player_id = ?1 AND results.decisions > 0 AND stake != 'void'
    AND match_id NOT IN (SELECT match_id FROM assisted WHERE player_id = ?1)"""
"""A player's reviewed, unassisted play."""


async def add(db: Transaction, result: Result) -> None:
    if await db.insert("results", **result._asdict()) is None:
        raise RuntimeError(f"match {result.match_id} has a result already")


async def of_match(db: Reader, match_id: int) -> list[Result]:
    rows = await db.run(f"{_SELECT} WHERE match_id = ? ORDER BY id", match_id)
    return [Result(*row) for row in rows]


async def have_met(db: Reader, result: Result) -> bool:
    """Returns whether these two have another result of this season with the same at stake."""
    sql = """SELECT 1 FROM results
        WHERE opponent_id = ? AND player_id = ? AND +season = ? AND stake = ? LIMIT 1"""
    values = result.opponent_id, result.player_id, result.season, result.stake
    return bool(await db.run(sql, *values))


async def of_season(
    db: Reader, server_id: int, season: int, after: int = 0, limit: int = -1
) -> tuple[list[Result], int]:
    """Returns the season's results that follow the ID `after`, in order, and the last one's ID."""
    rows = await db.run(
        f"SELECT id, {columns(Result._fields, 'results')} FROM results"
        " WHERE server_id = ? AND season = ? AND id > ? ORDER BY id LIMIT ?",
        *(server_id, season, after, limit),
    )
    return [Result(*row[1:]) for row in rows], rows[-1][0] if rows else after


async def voided_in(db: Reader, server_id: int, season: int) -> list[Result]:
    sql = f"{_SELECT} WHERE server_id = ? AND season = ? AND stake = 'void'"
    return [Result(*row) for row in await db.run(sql, server_id, season)]


async def of_player(db: Reader, player_id: int, skip: int, limit: int) -> list[Result]:
    sql = f"{_SELECT} WHERE player_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    return [Result(*row) for row in await db.run(sql, player_id, limit, skip)]


async def count_of(db: Reader, player_id: int) -> int:
    return int(await db.value("SELECT count(*) FROM results WHERE player_id = ?", player_id))


async def ratings_of(db: Reader, player_id: int, season: int, limit: int) -> list[float]:
    """Returns the rating before the latest `limit` rated matches, and then after each."""
    rows = await db.run(
        "SELECT rating_before, rating_after FROM results WHERE player_id = ? AND +season = ?"
        " AND rating_after IS NOT NULL ORDER BY id DESC LIMIT ?",
        *(player_id, season, limit),
    )
    return [rows[-1][0], *(row[1] for row in reversed(rows))] if rows else []


async def between(db: Reader, player_id: int, opponent_id: int, but: str) -> tuple[int, int]:
    """Returns the first player's wins and losses, leaving out results with the stake `but`."""
    # A session that ended level is neither.
    sql = """SELECT total(won),
            total(NOT won AND EXISTS (
                SELECT 1 FROM results r WHERE r.match_id = own.match_id AND r.won))
        FROM results own WHERE opponent_id = ? AND player_id = ? AND stake != ?"""
    wins, losses = (await db.run(sql, opponent_id, player_id, but))[0]
    return int(wins), int(losses)


async def void(db: Transaction, match_id: int, stake: str) -> None:
    sql = "UPDATE results SET stake = ?, rating_before = NULL, rating_after = NULL"
    await db.write(f"{sql} WHERE match_id = ?", stake, match_id)


async def rerate(db: Transaction, changed: list[Result]) -> None:
    await db.write_many(
        "UPDATE results SET rating_before = ?, rating_after = ?"
        " WHERE match_id = ? AND player_id = ? AND stake != 'void'",
        [(r.rating_before, r.rating_after, r.match_id, r.player_id) for r in changed],
    )


async def grade(
    db: Transaction, match_id: int, player_id: int, lost: float, decisions: int
) -> None:
    sql = "UPDATE results SET equity_lost = ?, decisions = ? WHERE match_id = ? AND player_id = ?"
    await db.write(sql, lost, decisions, match_id, player_id)


async def grade_areas(
    db: Transaction, match_id: int, player_id: int, areas: Iterable[tuple[str, float, int]]
) -> None:
    """Stores a player's grades in a match: each area with its equity lost and its decisions."""
    await db.write_many(
        "INSERT OR REPLACE INTO area_grades (result_id, area, equity_lost, decisions)"
        " SELECT id, ?, ?, ? FROM results WHERE match_id = ? AND player_id = ?",
        [(*area, match_id, player_id) for area in areas],
    )


async def grades_of(db: Reader, player_id: int) -> tuple[float, int, int]:
    """Returns the equity lost, the decisions and the matches."""
    sql = f"SELECT total(equity_lost), total(decisions), count(*) FROM results WHERE {_GRADED}"
    lost, decisions, matches = (await db.run(sql, player_id))[0]
    return lost, int(decisions), matches


async def grade_in(db: Reader, match_id: int, player_id: int) -> tuple[float, int]:
    """Returns the equity lost and the decisions in one match, which are 0 until its review."""
    sql = """SELECT total(equity_lost), total(decisions) FROM results
        WHERE match_id = ? AND player_id = ?"""
    lost, decisions = (await db.run(sql, match_id, player_id))[0]
    return lost, int(decisions)


async def best_graded(db: Reader, period: Period, least: int) -> list[tuple[int, float, int]]:
    """Returns each listed player with `least` decisions in the period's rated matches, best first.

    Each row has their ID, the equity lost and the decisions.
    """
    sql = """SELECT g.* FROM (
            SELECT player_id, total(equity_lost) AS lost, sum(decisions) AS made FROM results
            WHERE server_id = ?1 AND season = ?2 AND ?3 IN ('', month)
                AND stake IN ('rating', 'record')
            GROUP BY player_id HAVING made >= ?4
        ) g CROSS JOIN standings s ON s.player_id = g.player_id
            AND s.server_id = ?1 AND s.season = ?2 AND s.month = ?3 AND s.listed = 1
        ORDER BY lost / made, made DESC, g.player_id"""
    return await db.run(sql, *period, least)


async def latest_grades(db: Reader, player_id: int, limit: int) -> list[tuple[float, int]]:
    """Returns the equity lost and the decisions of each match, in the order of play."""
    sql = f"SELECT equity_lost, decisions FROM results WHERE {_GRADED} ORDER BY id DESC LIMIT ?2"
    return (await db.run(sql, player_id, limit))[::-1]


async def area_grades_of(db: Reader, player_id: int) -> dict[str, tuple[float, int, int]]:
    """Returns what `grades_of` does for each area, over the matches whose review has areas."""
    sql = f"""SELECT area, total(area_grades.equity_lost), sum(area_grades.decisions), count(*)
        FROM results JOIN area_grades ON result_id = id WHERE {_GRADED} GROUP BY area"""
    return {area: (lost, made, n) for area, lost, made, n in await db.run(sql, player_id)}
