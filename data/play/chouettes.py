"""The finished games of chouettes, and their scores."""

from collections.abc import Iterable

from data.storage.database import Named, Reader, Transaction, into

_SCORES = "chouette_scores JOIN chouette_games USING (match_id)"

Score = tuple[int, str, int | None, int]
"""A player's ID, role, cube and points."""


async def add_game(db: Transaction, match_id: int, scores: Iterable[Score], **game: object) -> None:
    await db.write(
        f"INSERT {into('chouette_games', ['match_id', *game])}", match_id, *game.values()
    )
    sql = f"INSERT {into('chouette_scores', ['match_id', 'player_id', 'role', 'cube', 'points'])}"
    await db.write_many(sql, [(match_id, *score) for score in scores])


async def game(db: Reader, match_id: int) -> Named | None:
    return await db.first("SELECT * FROM chouette_games WHERE match_id = ?", match_id)


async def totals(db: Reader, group_id: int, through: int) -> list[tuple[int, int]]:
    """Returns each player's ID and points up to that game, the best first."""
    return await db.run(
        f"SELECT player_id, sum(points) AS total FROM {_SCORES} WHERE group_id = ? AND number <= ?"
        " GROUP BY player_id ORDER BY total DESC, player_id",
        *(group_id, through),
    )


async def scores(db: Reader, group_id: int) -> list[tuple[int, int, str, int | None, int]]:
    """Returns every score of a chouette as its game's number, player, role, cube and points."""
    sql = f"SELECT number, player_id, role, cube, points FROM {_SCORES} WHERE group_id = ?"
    return await db.run(f"{sql} ORDER BY id", group_id)


async def career(db: Reader, player_id: int) -> tuple[int, int]:
    """Returns a player's points and games."""
    sql = "SELECT total(points), count(*) FROM chouette_scores WHERE player_id = ?"
    points, games = (await db.run(sql, player_id))[0]
    return int(points), games
