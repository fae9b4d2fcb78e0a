"""The leaderboards."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.club import players
from data.club.players import PlayerRow
from data.storage.database import Reader, Transaction, columns, into


class Period(NamedTuple):
    server_id: int
    season: int
    month: str = ""
    """Such as 2026-12, or empty for the whole season."""


class Standing(NamedTuple):
    player_id: int
    rating: float
    experience: int = 0
    opponents: int = 0
    wins: int = 0
    losses: int = 0
    points: int = 0
    gammons: int = 0
    streak: int = 0
    """Wins in a row, or losses in a row as a negative number."""
    listed: bool = True


Standings = dict[tuple[Period, int], Standing]
"""The key is a period and a player ID."""


_COLUMNS = columns(Standing._fields, "s")
_IN_PERIOD = "s.server_id = ? AND s.season = ? AND s.month = ?"


async def get(db: Reader, period: Period, player_id: int) -> Standing | None:
    sql = f"SELECT {_COLUMNS} FROM standings s WHERE {_IN_PERIOD} AND player_id = ?"
    return await db.one(Standing, sql, *period, player_id)


async def get_many(db: Reader, keys: Iterable[tuple[Period, int]]) -> Standings:
    rows = await db.run(
        f"SELECT server_id, season, month, {_COLUMNS} FROM json_each(?) k CROSS JOIN standings s"
        " ON player_id = json_extract(k.value, '$[0]') AND season = json_extract(k.value, '$[1]')"
        " AND month = json_extract(k.value, '$[2]')",
        json.dumps([(player_id, period.season, period.month) for period, player_id in keys]),
    )
    return {(Period(*row[:3]), row[3]): Standing(*row[3:]) for row in rows}


async def remove(db: Transaction, keys: Iterable[tuple[Period, int]]) -> None:
    sql = f"DELETE FROM standings AS s WHERE {_IN_PERIOD} AND player_id = ?"
    await db.write_many(sql, [(*period, player_id) for period, player_id in keys])


async def put(db: Transaction, standings: Standings) -> None:
    await remove(db, standings)
    await db.write_many(
        f"INSERT {into('standings', Period._fields + Standing._fields)}",
        [(*period, *standing) for (period, _), standing in standings.items()],
    )


async def unlist(db: Transaction, player_id: int) -> None:
    sql = f"SELECT server_id, season, month, {_COLUMNS} FROM standings s WHERE player_id = ?"
    rows = await db.run(sql, player_id)
    await put(
        db,
        {(Period(*row[:3]), player_id): Standing(*row[3:])._replace(listed=False) for row in rows},
    )


async def page(
    db: Reader, period: Period, measure: str, skip: int, limit: int
) -> list[tuple[PlayerRow, Standing]]:
    """Returns a page of standings. `measure` is the column to rank by: rating, points or wins."""
    # This order matches the measure's index.
    order = f"{measure} DESC, {'rating' if measure == 'wins' else 'wins'} DESC, player_id"
    rows = await db.run(
        f"SELECT {players.COLUMNS}, {_COLUMNS} FROM ("
        f"   SELECT * FROM standings s WHERE {_IN_PERIOD} AND listed = 1"
        f"   ORDER BY {order} LIMIT ? OFFSET ?"
        f") s JOIN players ON players.id = s.player_id ORDER BY {order}",
        *(*period, limit, skip),
    )
    split = len(PlayerRow._fields)
    return [(PlayerRow(*row[:split]), Standing(*row[split:])) for row in rows]


async def count_above(db: Reader, period: Period, measure: str, value: int) -> int:
    sql = f"SELECT sum(players) FROM tallies s WHERE {_IN_PERIOD} AND measure = ? AND value > ?"
    return int(await db.value(sql, *period, measure, value) or 0)


async def count(db: Reader, period: Period) -> int:
    # Every player is tallied once for each measure, and wins has the fewest rows.
    return await count_above(db, period, "wins", -1)


async def ask_recount(db: Transaction, server_id: int, season: int) -> None:
    sql = """INSERT INTO recounts (server_id, season, asked) VALUES (?, ?, 1)
        ON CONFLICT DO UPDATE SET asked = asked + 1"""
    await db.write(sql, server_id, season)


async def recounts_asked(db: Reader, server_id: int, season: int) -> int:
    sql = "SELECT asked FROM recounts WHERE server_id = ? AND season = ?"
    return int(await db.value(sql, server_id, season) or 0)


async def seasons_to_recount(db: Reader, server_id: int) -> list[int]:
    return await db.column("SELECT season FROM recounts WHERE server_id = ?", server_id)


async def finish_recount(db: Transaction, server_id: int, season: int, asked: int) -> None:
    sql = "DELETE FROM recounts WHERE server_id = ? AND season = ? AND asked = ?"
    await db.write(sql, server_id, season, asked)
