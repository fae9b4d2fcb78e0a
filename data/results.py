"""Each player's side of each decided match."""

from typing import NamedTuple

from data.database import Connection, columns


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


_SELECT = f"SELECT {columns(Result._fields, 'results')} FROM results"


async def add(db: Connection, result: Result) -> None:
    if await db.insert("results", **result._asdict()) is None:
        raise RuntimeError(f"match {result.match_id} has a result already")


async def of_match(db: Connection, match_id: int) -> list[Result]:
    rows = await db.run(f"{_SELECT} WHERE match_id = ? ORDER BY id", match_id)
    return [Result(*row) for row in rows]


async def have_met(db: Connection, result: Result) -> bool:
    """Whether these two have another result of this season with the same at stake."""
    sql = """SELECT 1 FROM results
        WHERE opponent_id = ? AND player_id = ? AND +season = ? AND stake = ? LIMIT 1"""
    values = result.opponent_id, result.player_id, result.season, result.stake
    return bool(await db.run(sql, *values))
