"""Moves the stored times by which people must act."""

import json
from collections.abc import Iterable

from data.database import Transaction
from data.servers import ShardSet, on
from data.tournaments import CHECK_IN_SECONDS

NOTICEABLE_SECONDS = 60
"""A shorter downtime is not worth editing cards for."""
SOON_SECONDS = 86400
LONG_SECONDS = 600


def _in(shards: ShardSet) -> str:
    return f"server_id IN (SELECT id FROM servers WHERE {on(shards, 'id')})"


async def shift(db: Transaction, shards: ShardSet, seconds: float, now: float) -> None:
    await db.write(
        "UPDATE matches SET clock_started = min(clock_started + ?1, ?2),"
        f" touched_at = min(touched_at + ?1, ?2) WHERE status = 'playing' AND {_in(shards)}",
        *(seconds, now),
    )
    await db.write(
        "UPDATE servers SET removed_at = min(removed_at + ?, ?)"
        f" WHERE removed_at IS NOT NULL AND {on(shards, 'id')}",
        *(seconds, now),
    )
    await _shift_tournaments(db, shards, seconds, now)
    await db.write(
        "UPDATE group_tables SET waiting_since = min(waiting_since + ?1, ?2),"
        " countdown_since = min(countdown_since + ?1, ?2), due_at = due_at + ?1,"
        " revision = revision + 1,"
        f" show_at = ?2 WHERE stage != 'ended' AND {_in(shards)}",
        *(seconds, now),
    )
    if seconds < 0:
        await _move_alarms_back(db, shards, seconds)
        sql = "UPDATE matches SET touched_at = touched_at + ? WHERE status = 'offered'"
        await db.write(f"{sql} AND {_in(shards)}", seconds)
        sql = "UPDATE players SET barred_until = barred_until + ? WHERE barred_until > ?"
        await db.write(f"{sql} AND {_in(shards)}", seconds, now)
        await db.write(f"UPDATE traces SET ends_at = ends_at + ? WHERE {_in(shards)}", seconds)
        await db.write("UPDATE old_boards SET due_at = min(due_at, ?)", now)


async def _move_alarms_back(db: Transaction, shards: ShardSet, seconds: float) -> None:
    """One that rings too early only sets itself again, so none need ever move forward."""
    of_events = f"tournament_id IN (SELECT id FROM tournaments WHERE {_in(shards)})"
    for table, alarms, which in (
        ("matches", ("due_at", "post_at", "call_at"), _in(shards)),
        ("review_notes", ("retry_at",), _in(shards)),
        ("tournaments", ("due_at", "show_at", "retry_at"), _in(shards)),
        ("fixtures", ("due_at", "show_at"), of_events),
        ("announcements", ("due_at",), of_events),
        # Those of the tables still open move in `shift`, in either direction.
        ("group_tables", ("due_at", "show_at"), f"stage = 'ended' AND {_in(shards)}"),
        ("puzzle_schedules", ("prepare_at",), on(shards, "id")),
        # A post that is not late is due at the time of day that was chosen for it.
        ("puzzle_schedules", ("post_at",), f"late AND {on(shards, 'id')}"),
    ):
        for alarm in alarms:
            sql = f"UPDATE {table} SET {alarm} = {alarm} + ? WHERE {alarm} IS NOT NULL AND {which}"
            await db.write(sql, seconds)


async def _shift_tournaments(db: Transaction, shards: ShardSet, seconds: float, now: float) -> None:
    """A time that people were told, such as a start, moves only if the downtime cut into it."""
    running = (
        f"tournament_id IN (SELECT id FROM tournaments WHERE status = 'running' AND {_in(shards)})"
    )
    await db.write(
        "UPDATE fixtures SET deadline = deadline + ?1, meet_by = meet_by + ?1"
        f" WHERE kind IS NULL AND NOT undone AND {running}",
        seconds,
    )
    if seconds >= NOTICEABLE_SECONDS:
        await db.write(
            "UPDATE fixtures SET show_at = ?1 WHERE deadline < ?1 + ?2 AND thread_id IS NOT NULL"
            f" AND kind IS NULL AND NOT undone AND {running}",
            *(now, SOON_SECONDS),
        )
    if seconds >= LONG_SECONDS:
        # An appointment's reminder comes round again, and finds whether it can still be kept.
        await db.write(
            "UPDATE fixtures SET meet_by = NULL, due_at = min(due_at, ?) WHERE meet_by IS NOT NULL"
            f" AND kind IS NULL AND NOT undone AND {running}",
            now,
        )
    if seconds > 0:
        await db.write(
            "UPDATE tournaments SET starts_at = min(starts_at + ?1, ?2 + ?3),"
            " show_at = CASE WHEN ?1 >= ?4 THEN ?2 ELSE show_at END WHERE status = 'open'"
            f" AND pace = 'live' AND starts_at < ?2 + ?3 AND {_in(shards)}",
            *(seconds, now, CHECK_IN_SECONDS, NOTICEABLE_SECONDS),
        )


async def restart_turns(
    db: Transaction, shards: ShardSet, clocks: Iterable[str], now: float
) -> None:
    """Stop these clocks uncharged, and have their boards posted again to restart them."""
    await db.write(
        "UPDATE matches SET clock_started = NULL, post_at = ? WHERE status = 'playing'"
        " AND clock IN (SELECT value FROM json_each(?)) AND clock_started IS NOT NULL"
        f" AND {_in(shards)}",
        *(now, json.dumps(list(clocks))),
    )
