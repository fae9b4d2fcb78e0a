"""Tournaments and their entrants."""

import json
from collections.abc import Iterable

from data import outbox
from data.club.players import PlayerRow, joined_to
from data.club.sight import Viewer, is_seen
from data.storage.database import Named, Reader, Transaction
from data.storage.rows import Rows

CHECK_IN_SECONDS = 15 * 60
CARD = "event card"

_SELECT = f"""SELECT t.*, {outbox.message_of(CARD, "t.id")} AS message_id FROM tournaments t"""
# An old event that was begun by hand has no stored start, so its first result stands in.
_START = """coalesce(t.starts_at, (SELECT min(touched_at) FROM fixtures f
    JOIN matches m ON m.id = f.match_id WHERE f.tournament_id = t.id), t.ended_at, 0)"""

create = Rows("tournaments").add
update = Rows("tournaments").update
add_entrant = Rows("entrants").add
update_entrant = Rows("entrants").update
remove_entrant = Rows("entrants").remove


async def get(db: Reader, tournament_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE id = ?", tournament_id)


async def latest(db: Reader, server_id: int, statuses: Iterable[str], limit: int) -> list[Named]:
    return await db.named(
        f"{_SELECT} WHERE server_id = ?"
        " AND status IN (SELECT value FROM json_each(?))"
        " ORDER BY ended_at DESC NULLS FIRST, id DESC LIMIT ?",
        *(server_id, json.dumps(list(statuses)), limit),
    )


async def latest_seen(
    db: Reader, viewer: Viewer, statuses: Iterable[str], limit: int
) -> list[Named]:
    return await db.named(
        f"{_SELECT} WHERE {is_seen('tournaments', 't')}"
        " AND status IN (SELECT value FROM json_each(?4))"
        " ORDER BY ended_at DESC NULLS FIRST, id DESC LIMIT ?5",
        *(*viewer, json.dumps(list(statuses)), limit),
    )


async def note_change(db: Transaction, tournament_id: int) -> None:
    await db.write("UPDATE tournaments SET revision = revision + 1 WHERE id = ?", tournament_id)


async def unfinished(db: Reader, server_id: int) -> list[int]:
    sql = "SELECT id FROM tournaments WHERE server_id = ? AND ended_at IS NULL"
    return await db.column(sql, server_id)


async def repeat_of(db: Reader, tournament_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE previous_id = ?", tournament_id)


async def entrants(db: Reader, tournament_id: int) -> list[tuple[Named, PlayerRow]]:
    """Returns a tournament's entrants in the order in which they joined."""
    return await joined_to(db, "entrants", "tournament_id = ?", tournament_id)


async def field(db: Reader, tournament_id: int) -> list[tuple[int, int, bool, int, int, bool]]:
    """Returns only what pairing needs of each entrant, which is far quicker than `entrants`."""
    rows = await db.run(
        "SELECT id, seed, withdrawn, division, first_round, late FROM entrants"
        " WHERE tournament_id = ? ORDER BY id",
        tournament_id,
    )
    return [
        (id_, seed, bool(out), division, first, bool(late))
        for id_, seed, out, division, first, late in rows
    ]


async def entrant_of(db: Reader, tournament_id: int, user_id: int) -> Named | None:
    return await db.first(
        "SELECT entrants.* FROM players CROSS JOIN entrants ON players.id = player_id"
        " WHERE user_id = ? AND tournament_id = ?",
        *(user_id, tournament_id),
    )


async def entrant(db: Reader, entrant_id: int) -> Named | None:
    return await db.first("SELECT * FROM entrants WHERE id = ?", entrant_id)


async def entries_of(db: Reader, player_id: int) -> list[Named]:
    return await db.named("SELECT * FROM entrants WHERE player_id = ?", player_id)


async def count_entrants(db: Reader, tournament_id: int) -> int:
    sql = "SELECT count(*) FROM entrants WHERE tournament_id = ?"
    return int(await db.value(sql, tournament_id))


async def clear_check_ins(db: Transaction, tournament_id: int) -> None:
    await db.write("UPDATE entrants SET checked_in = 0 WHERE tournament_id = ?", tournament_id)


async def crown(db: Transaction, tournament_id: int, entrant_ids: Iterable[int]) -> None:
    """Makes these entrants a tournament's only champions."""
    await db.write(
        "UPDATE entrants SET champion = id IN (SELECT value FROM json_each(?))"
        " WHERE tournament_id = ?",
        *(json.dumps(list(entrant_ids)), tournament_id),
    )


async def champions(db: Reader, tournament_id: int) -> list[int]:
    sql = "SELECT id FROM entrants WHERE tournament_id = ? AND champion"
    return await db.column(sql, tournament_id)


async def titles_of(db: Reader, viewer: Viewer, player_id: int) -> list[tuple[str, float]]:
    """Returns the name and end of each event that a player has won, the latest first."""
    return await db.run(
        "SELECT name, ended_at FROM entrants JOIN tournaments t ON t.id = tournament_id"
        f" WHERE player_id = ?4 AND champion AND status = 'finished'"
        f" AND {is_seen('tournaments', 't')}"
        " ORDER BY ended_at DESC",
        *(*viewer, player_id),
    )


async def ratings(db: Reader, tournament_id: int, season: int) -> dict[int, float]:
    """Returns the ratings of the entrants who have one, by entrant ID."""
    sql = """SELECT e.id, rating FROM entrants e JOIN standings s ON s.player_id = e.player_id
        WHERE tournament_id = ? AND season = ? AND month = ''"""
    return dict(await db.run(sql, tournament_id, season))


async def for_series(db: Reader, viewer: Viewer) -> list[tuple[int, str, str, float, bool]]:
    """Returns the ID, name, series and start of each event that was not cancelled, and whether it
    has finished. The earliest comes first. A year is read at once, so the rows are narrow."""
    return await db.run(
        f"SELECT id, name, coalesce(series, name), {_START} AS start, status = 'finished'"
        f" FROM tournaments t WHERE {is_seen('tournaments', 't')} AND status != 'cancelled'"
        " ORDER BY start, id",
        *viewer,
    )


async def player_ids(db: Reader, tournament_id: int) -> dict[int, int]:
    """Returns player IDs by entrant ID, leaving out whoever asked to be forgotten."""
    sql = """SELECT e.id, player_id FROM entrants e JOIN players p ON p.id = player_id
        WHERE tournament_id = ? AND user_id IS NOT NULL"""
    return dict(await db.run(sql, tournament_id))
