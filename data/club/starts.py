"""The ratings from which people start a season, and those that wait for someone not yet met."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.club import servers, standings
from data.club.standings import Period, Standing
from data.storage.database import Reader, Transaction

RECOUNT = "recount"
"""The name of the job that recounts a server's seasons."""

_IS_THEIRS = "(user_id = ? OR username = lower(?))"


class Waiting(NamedTuple):
    user_id: int | None
    username: str | None
    rating: float
    experience: int


async def put(db: Transaction, season: int, starts: Iterable[Standing]) -> None:
    await db.write_many(
        "INSERT OR REPLACE INTO starting_ratings (player_id, season, rating, experience)"
        " VALUES (?, ?, ?, ?)",
        [(start.player_id, season, start.rating, start.experience) for start in starts],
    )


async def of_season(db: Reader, server_id: int, season: int) -> list[Standing]:
    sql = """SELECT player_id, rating, experience FROM players
        JOIN starting_ratings ON player_id = id WHERE server_id = ? AND season = ?"""
    return [Standing(*row) for row in await db.run(sql, server_id, season)]


async def of_players(db: Reader, season: int, player_ids: list[int]) -> list[Standing]:
    sql = """SELECT player_id, rating, experience FROM starting_ratings
        WHERE player_id IN (SELECT value FROM json_each(?)) AND season = ?"""
    return [Standing(*row) for row in await db.run(sql, json.dumps(player_ids), season)]


async def has_any(db: Reader, player_id: int) -> bool:
    return bool(await db.run("SELECT 1 FROM starting_ratings WHERE player_id = ?", player_id))


async def carry_over(db: Transaction, server_id: int, season: int) -> None:
    """Starts everyone on the last season's leaderboard from where they ended it."""
    sql = """INSERT INTO starting_ratings (player_id, season, rating, experience)
        SELECT player_id, ?2, rating, experience FROM standings
        WHERE server_id = ?1 AND season = ?2 - 1 AND month = '' AND listed = 1"""
    await db.write(sql, server_id, season)


async def known_among(
    db: Reader, server_id: int, user_ids: list[int], usernames: list[str]
) -> list[tuple[int, int, str, str]]:
    """Returns the player ID, user ID, username and name of each stored person who is listed."""
    sql = """SELECT id, user_id, lower(username), name FROM players
        WHERE server_id = ? AND user_id IS NOT NULL AND (
            +user_id IN (SELECT value FROM json_each(?))
            OR lower(username) IN (SELECT value FROM json_each(?)))"""
    return await db.run(sql, server_id, json.dumps(user_ids), json.dumps(usernames))


async def keep_waiting(db: Transaction, server_id: int, rows: list[Waiting], until: float) -> None:
    await db.write_many(
        "INSERT OR REPLACE INTO waiting_ratings"
        " (server_id, user_id, username, rating, experience, expires_at) VALUES (?, ?, ?, ?, ?, ?)",
        [(server_id, *row, until) for row in rows],
    )


async def waiting_in(db: Reader, user_id: int, username: str) -> list[int]:
    """Returns the servers in which a rating waits for this person."""
    sql = f"SELECT server_id FROM waiting_ratings WHERE {_IS_THEIRS}"
    return await db.column(sql, user_id, username)


async def take_up(
    db: Transaction, server_id: int, player_id: int, user_id: int, username: str
) -> bool:
    """Starts a person from any rating that waits for them. Returns whether a recount is due."""
    sql = f"""SELECT rating, experience FROM waiting_ratings
        WHERE {_IS_THEIRS} AND server_id = ? ORDER BY expires_at DESC"""
    if not (found := await db.run(sql, user_id, username, server_id)):
        return False
    await drop_waiting(db, server_id, user_id, username)
    period = Period(server_id, (await servers.get(db, server_id)).season)
    start = Standing(player_id, *found[0])
    await put(db, period.season, [start])
    # Someone who is met under a new username may have played already.
    has_played = await standings.get(db, period, player_id) is not None
    if not has_played:
        await standings.put(db, {(period, player_id): start})
    if has_played or await standings.recounts_asked(db, server_id, period.season):
        await standings.ask_recount(db, server_id, period.season)
        return True
    return False


async def drop_waiting(
    db: Transaction, server_id: int, user_id: int | None, username: str | None
) -> None:
    sql = f"DELETE FROM waiting_ratings WHERE {_IS_THEIRS} AND server_id = ?"
    await db.write(sql, user_id, username, server_id)


async def all_waiting(db: Reader) -> list[tuple[int, int | None, str | None]]:
    """Returns the server ID, user ID and username of every rating that waits."""
    return await db.run("SELECT server_id, user_id, username FROM waiting_ratings")


async def expire_waiting(db: Transaction, server_id: int, now: float) -> float | None:
    """Deletes the ratings that have waited until now, and returns when the next expires."""
    sql = "DELETE FROM waiting_ratings WHERE server_id = ? AND expires_at <= ?"
    await db.write(sql, server_id, now)
    sql = "SELECT min(expires_at) FROM waiting_ratings WHERE server_id = ?"
    next_at: float | None = await db.value(sql, server_id)
    return next_at
