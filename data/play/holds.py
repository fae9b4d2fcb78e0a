"""What holds a player's slow clock: a holiday, an organiser's extension, or a pause."""

from collections.abc import Iterable

from data.club.servers import ShardSet, on
from data.storage.database import Reader, Transaction

UNTIL_RESUMED = 1e10
"""A pause has no known end, so it holds clocks until this far-off time."""


async def is_on_holiday(db: Reader, player_id: int, now: float) -> bool:
    sql = "SELECT holiday_until > ? FROM players WHERE id = ?"
    return bool(await db.value(sql, now, player_id))


async def holiday_until(db: Reader, player_id: int) -> float:
    return float(await db.value("SELECT holiday_until FROM players WHERE id = ?", player_id))


async def ends(db: Reader, match_id: int, player_id: int) -> tuple[float, float]:
    """Returns the latest end of anything that holds a player in a match, and their holiday's."""
    sql = """SELECT iif(t.status = 'paused', ?3, extended_until) FROM fixtures f
        JOIN tournaments t ON t.id = f.tournament_id
        JOIN entrants e ON e.id IN (first_id, second_id)
        WHERE match_id = ?1 AND NOT undone AND player_id = ?2"""
    holiday = await holiday_until(db, player_id)
    return max(holiday, await db.value(sql, match_id, player_id, UNTIL_RESUMED) or 0), holiday


async def matches_in(db: Reader, tournament_id: int) -> list[int]:
    sql = """SELECT m.id FROM fixtures JOIN matches m ON m.id = match_id
        WHERE tournament_id = ? AND status = 'playing'"""
    return await db.column(sql, tournament_id)


async def extend(db: Transaction, entrant_ids: Iterable[int], seconds: float, now: float) -> None:
    """Gives entrants an extension, which follows any that they still have."""
    sql = "UPDATE entrants SET extended_until = max(extended_until, ?) + ? WHERE id = ?"
    await db.write_many(sql, [(now, seconds, each) for each in entrant_ids])


async def days_by_year(db: Reader, player_id: int) -> dict[int, int]:
    sql = "SELECT year, count(*) FROM holiday_days WHERE player_id = ? GROUP BY year"
    return dict(await db.run(sql, player_id))


async def book_holiday(
    db: Transaction, player_id: int, days: Iterable[tuple[float, int]], until: float
) -> None:
    """Books days of holiday, each given as its start and its year."""
    sql = "INSERT INTO holiday_days (player_id, starts_at, year) VALUES (?, ?, ?)"
    await db.write_many(sql, [(player_id, *day) for day in days])
    await db.write("UPDATE players SET holiday_until = ? WHERE id = ?", until, player_id)


async def end_holiday(db: Transaction, player_id: int, now: float) -> None:
    """Ends any holiday, and gives back the days that have not begun."""
    sql = "DELETE FROM holiday_days WHERE player_id = ? AND starts_at >= ?"
    await db.write(sql, player_id, now)
    await db.write("UPDATE players SET holiday_until = 0 WHERE id = ?", player_id)


async def erase(db: Transaction, player_id: int) -> None:
    await db.write("DELETE FROM holiday_days WHERE player_id = ?", player_id)


async def shift(db: Transaction, shards: ShardSet, seconds: float, now: float) -> None:
    """Gives back downtime that followed a hold's end, or follows a clock that was put back.

    A hold that outlasts the downtime keeps its end, since it had stopped the clock already.
    """
    here = f"server_id IN (SELECT id FROM servers WHERE {on(shards, 'id')})"
    for until in ("challenger_held_until", "opponent_held_until"):
        await db.write(
            f"UPDATE matches SET {until} = iif(?1 < 0, {until} + ?1, min({until} + ?1, ?2))"
            f" WHERE status = 'playing' AND {until} > 0 AND {until} < ?3 AND {here}",
            *(seconds, now, UNTIL_RESUMED if seconds < 0 else now),
        )
    if seconds < 0:
        theirs = f"player_id IN (SELECT id FROM players WHERE {here})"
        for table, column, whose in (
            ("matches", "redraw_at", here),
            ("players", "holiday_until", here),
            ("entrants", "extended_until", theirs),
            ("holiday_days", "starts_at", theirs),
        ):
            sql = f"UPDATE {table} SET {column} = {column} + ? WHERE {column} > 0 AND {whose}"
            await db.write(sql, seconds)


async def waiting_fixtures(db: Reader, player_id: int) -> list[int]:
    """Returns a player's fixtures whose matches have yet to begin."""
    sql = """SELECT f.id FROM entrants e JOIN fixtures f
        ON f.tournament_id = e.tournament_id AND e.id IN (first_id, second_id)
        WHERE player_id = ? AND kind IS NULL AND NOT undone AND match_id IS NULL"""
    return await db.column(sql, player_id)
