"""What holds a player's slow clock: a holiday, an organiser's extension, or a pause."""

from collections.abc import Iterable

from data.storage.database import Reader, Transaction

UNTIL_RESUMED = 1e10
"""A pause has no known end, so it holds clocks until this far-off time."""


async def is_on_holiday(db: Reader, player_id: int, now: float) -> bool:
    sql = "SELECT holiday_until > ? FROM players WHERE id = ?"
    return bool(await db.value(sql, now, player_id))


async def held_until(db: Reader, match_id: int, player_id: int) -> float:
    """Returns the latest end of anything that holds this player in this match."""
    sql = """SELECT max(until) FROM (
        SELECT holiday_until AS until FROM players WHERE id = ?2
        UNION ALL SELECT iif(t.status = 'paused', ?3, extended_until) FROM fixtures f
        JOIN tournaments t ON t.id = f.tournament_id
        JOIN entrants e ON e.id IN (first_id, second_id)
        WHERE match_id = ?1 AND NOT undone AND player_id = ?2)"""
    return float(await db.value(sql, match_id, player_id, UNTIL_RESUMED) or 0)


async def extend(db: Transaction, entrant_ids: Iterable[int], seconds: float, now: float) -> None:
    """Gives entrants an extension, which follows any that they still have."""
    sql = "UPDATE entrants SET extended_until = max(extended_until, ?) + ? WHERE id = ?"
    await db.write_many(sql, [(now, seconds, each) for each in entrant_ids])


async def days_by_year(db: Reader, player_id: int) -> dict[int, int]:
    sql = "SELECT year, count(*) FROM holiday_days WHERE player_id = ? GROUP BY year"
    return dict(await db.run(sql, player_id))


async def book_days(db: Transaction, player_id: int, days: Iterable[tuple[float, int]]) -> None:
    """Books days of holiday, each given as its start and its year."""
    sql = "INSERT INTO holiday_days (player_id, starts_at, year) VALUES (?, ?, ?)"
    await db.write_many(sql, [(player_id, *day) for day in days])


async def give_back_days(db: Transaction, player_id: int, now: float) -> None:
    """Gives back the days that have not begun."""
    await db.write(
        "DELETE FROM holiday_days WHERE player_id = ? AND starts_at >= ?", player_id, now
    )


async def waiting_fixtures(db: Reader, player_id: int) -> list[int]:
    """Returns a player's fixtures whose matches have yet to begin."""
    sql = """SELECT f.id FROM entrants e JOIN fixtures f
        ON f.tournament_id = e.tournament_id AND e.id IN (first_id, second_id)
        WHERE player_id = ? AND kind IS NULL AND NOT undone AND match_id IS NULL"""
    return await db.column(sql, player_id)
