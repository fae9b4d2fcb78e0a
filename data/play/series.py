"""What a series needs of its events. A year of them is read at once, so the rows are narrow."""

from data.club.sight import Viewer, is_seen
from data.storage.database import Reader

# An old event that was begun by hand has no stored start, so its first result stands in.
_START = """coalesce(t.starts_at, (SELECT min(touched_at) FROM fixtures f
    JOIN matches m ON m.id = f.match_id WHERE f.tournament_id = t.id), t.ended_at, 0)"""


async def events(db: Reader, viewer: Viewer) -> list[tuple[int, str, str, float, bool]]:
    """Returns the ID, name, series and start of each event that was not cancelled, and whether it
    has finished. The earliest comes first."""
    return await db.run(
        f"SELECT id, name, coalesce(series, name), {_START} AS start, status = 'finished'"
        f" FROM tournaments t WHERE {is_seen('tournaments', 't')} AND status != 'cancelled'"
        " ORDER BY start, id",
        *viewer,
    )


async def players(db: Reader, tournament_id: int) -> dict[int, int]:
    """Returns player IDs by entrant ID, leaving out whoever asked to be forgotten."""
    sql = """SELECT e.id, player_id FROM entrants e JOIN players p ON p.id = player_id
        WHERE tournament_id = ? AND user_id IS NOT NULL"""
    return dict(await db.run(sql, tournament_id))
