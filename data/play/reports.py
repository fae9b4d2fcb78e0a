"""Reports of matches that were played elsewhere."""

import json
from collections.abc import Iterable

from data.club.servers import ShardSet, on
from data.storage.database import Named, Reader, Transaction, into

_WITH_MATCH = "reports JOIN matches m ON m.id = match_id"


async def add(db: Transaction, match_id: int, entries: list[str], **values: object) -> None:
    """Stores a report, and its record's entries as its match's log."""
    row = {"match_id": match_id, **values}
    await db.write(f"INSERT {into('reports', row)}", *row.values())
    rows = [(match_id, seq, entry) for seq, entry in enumerate(entries, start=1)]
    await db.write_many("INSERT INTO log (match_id, seq, events) VALUES (?, ?, ?)", rows)


async def get(db: Reader, match_id: int) -> Named | None:
    return await db.first("SELECT * FROM reports WHERE match_id = ?", match_id)


async def update(db: Transaction, match_id: int, fixture_id: int | None, expires_at: float) -> None:
    sql = "UPDATE reports SET fixture_id = ?, expires_at = ? WHERE match_id = ?"
    await db.write(sql, fixture_id, expires_at, match_id)


async def remarks(db: Reader, match_id: int) -> str:
    """Returns the remarks on a match's record as a JSON list, which is empty for one of ours."""
    return await db.value("SELECT remarks FROM reports WHERE match_id = ?", match_id) or "[]"


async def drop_moves(db: Transaction, match_id: int) -> None:
    await db.write("DELETE FROM log WHERE match_id = ?", match_id)


async def own_since(db: Reader, player_id: int, since: float) -> list[float]:
    """Returns when a player reported matches of their own, the earliest first."""
    sql = f"""SELECT made_at FROM {_WITH_MATCH} WHERE reporter_id = ?1 AND made_at > ?2
        AND ?1 IN (challenger_id, opponent_id) ORDER BY made_at"""
    return await db.column(sql, player_id, since)


async def involving(db: Reader, player_id: int, stages: Iterable[str]) -> list[int]:
    """Returns the reports at these stages that a player made or is named in."""
    sql = f"""SELECT match_id FROM {_WITH_MATCH}
        WHERE server_id = (SELECT server_id FROM players WHERE id = ?1)
        AND status IN (SELECT value FROM json_each(?2))
        AND ?1 IN (reporter_id, challenger_id, opponent_id)"""
    return await db.column(sql, player_id, json.dumps(list(stages)))


async def unconfirmed(db: Reader, server_id: int) -> list[int]:
    sql = f"SELECT match_id FROM {_WITH_MATCH} WHERE server_id = ? AND status = 'reported'"
    return await db.column(sql, server_id)


async def waiting_fixtures(db: Reader, player_id: int, other_id: int) -> list[int]:
    """Returns the fixtures between two players that have not begun."""
    sql = """SELECT f.id FROM entrants a JOIN entrants b USING (tournament_id)
        JOIN fixtures f ON f.tournament_id = a.tournament_id
            AND a.id IN (first_id, second_id) AND b.id IN (first_id, second_id)
        WHERE a.player_id = ? AND b.player_id = ?
            AND f.kind IS NULL AND NOT f.undone AND f.match_id IS NULL ORDER BY f.id"""
    return await db.column(sql, player_id, other_id)


async def shift(db: Transaction, shards: ShardSet, seconds: float) -> None:
    """Moves the time by which each open report must be confirmed."""
    await db.write(
        "UPDATE reports SET expires_at = expires_at + ? WHERE match_id IN (SELECT id FROM matches"
        f" WHERE server_id IN (SELECT id FROM servers WHERE {on(shards, 'id')})"
        " AND status IN ('drafted', 'reported'))",
        seconds,
    )
