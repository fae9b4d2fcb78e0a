"""Notes when each shard was last serving, and moves the times by which people must act."""

import json
from collections.abc import Iterable

from data.club.servers import ShardSet, on
from data.play.tournaments import CHECK_IN_SECONDS
from data.storage.database import Reader, Transaction

NOTICEABLE_SECONDS = 60
"""A shorter downtime is not worth editing cards for."""
SOON_SECONDS = 86400
LONG_SECONDS = 600


def _in(shards: ShardSet) -> str:
    return f"server_id IN (SELECT id FROM servers WHERE {on(shards, 'id')})"


async def shift_matches(db: Transaction, shards: ShardSet, seconds: float, now: float) -> list[int]:
    """Returns the challenges that wait for Ready, whose cards are now out of date."""
    await db.write(
        "UPDATE matches SET clock_started = min(clock_started + ?1, ?2), call_at = call_at + ?3,"
        f" touched_at = min(touched_at + ?1, ?2) WHERE status = 'playing' AND {_in(shards)}",
        *(seconds, now, min(seconds, 0)),
    )
    awaiting_ready = await db.column(
        "UPDATE matches SET accepted_at = min(accepted_at + ?, ?)"
        f" WHERE status = 'offered' AND accepted_at IS NOT NULL AND {_in(shards)} RETURNING id",
        *(seconds, now),
    )
    if seconds < 0:
        sql = "UPDATE matches SET touched_at = touched_at + ? WHERE status = 'offered'"
        await db.write(f"{sql} AND {_in(shards)}", seconds)
    return awaiting_ready


async def playing(db: Reader, shards: ShardSet) -> list[tuple[int, int]]:
    """Returns the open matches, each as its server's ID and its own."""
    sql = f"SELECT server_id, id FROM matches WHERE status = 'playing' AND {_in(shards)}"
    return [(server_id, match_id) for server_id, match_id in await db.run(sql)]


async def restart_turns(db: Transaction, shards: ShardSet, clocks: Iterable[str]) -> list[int]:
    """Stops these kinds of clock uncharged, and returns their matches."""
    return await db.column(
        "UPDATE matches SET clock_started = NULL WHERE status = 'playing'"
        " AND clock IN (SELECT value FROM json_each(?)) AND clock_started IS NOT NULL"
        f" AND {_in(shards)} RETURNING id",
        json.dumps(list(clocks)),
    )


async def shift_servers(db: Transaction, shards: ShardSet, seconds: float, now: float) -> None:
    """Moves the erasure of a removed server or an unused chat, and the ends of people's bars."""
    for since in ("removed_at", "used_at"):
        await db.write(
            f"UPDATE servers SET {since} = min({since} + ?, ?)"
            f" WHERE {since} IS NOT NULL AND {on(shards, 'id')}",
            *(seconds, now),
        )
    if seconds < 0:
        sql = "UPDATE players SET barred_until = barred_until + ? WHERE barred_until > ?"
        await db.write(f"{sql} AND {_in(shards)}", seconds, now)
        sql = "UPDATE players SET called_at = called_at + ? WHERE called_at IS NOT NULL"
        await db.write(f"{sql} AND {_in(shards)}", seconds)
        sql = "UPDATE players SET walked_out_at = ?1 WHERE walked_out_at > ?1"
        await db.write(f"{sql} AND {_in(shards)}", now)
        await db.write(f"UPDATE traces SET ends_at = ends_at + ? WHERE {_in(shards)}", seconds)


async def shift_groups(db: Transaction, shards: ShardSet, seconds: float, now: float) -> list[int]:
    """Returns the group tables whose waits were moved."""
    return await db.column(
        "UPDATE group_tables SET waiting_since = min(waiting_since + ?1, ?2),"
        " countdown_since = min(countdown_since + ?1, ?2)"
        f" WHERE stage != 'ended' AND {_in(shards)} RETURNING id",
        *(seconds, now),
    )


async def shift_fixtures(
    db: Transaction, shards: ShardSet, seconds: float, now: float
) -> list[int]:
    """Returns the fixtures whose cards are now out of date."""
    running = f"SELECT id FROM tournaments WHERE status = 'running' AND {_in(shards)}"
    if seconds < 0:
        # Resuming adds the length of the pause, so one that began in the future goes back whole.
        paused = f"SELECT id FROM tournaments WHERE paused_at > ?2 AND {_in(shards)}"
        sql = "UPDATE fixtures SET deadline = deadline + ?1 WHERE kind IS NULL AND tournament_id"
        await db.write(f"{sql} IN ({paused})", seconds, now)
        later = "paused_at = paused_at + ?1, season_ends_at = season_ends_at + ?1"
        await db.write(f"UPDATE tournaments SET {later} WHERE id IN ({paused})", seconds, now)
    is_open = f"kind IS NULL AND NOT undone AND tournament_id IN ({running})"
    sql = "UPDATE fixtures SET deadline = deadline + ?1, meet_by = meet_by + ?1"
    await db.write(f"{sql} WHERE {is_open}", seconds)
    outdated = []
    if seconds >= NOTICEABLE_SECONDS:
        sql = f"SELECT id FROM fixtures WHERE deadline < ? AND thread_id IS NOT NULL AND {is_open}"
        outdated += await db.column(sql, now + SOON_SECONDS)
    if seconds <= -LONG_SECONDS:
        sql = "SELECT id FROM fixtures WHERE deadline IS NOT NULL AND thread_id IS NOT NULL"
        outdated += await db.column(f"{sql} AND {is_open}")
    if seconds >= LONG_SECONDS:
        # An appointment's reminder comes round again, and finds whether it can still be kept.
        sql = f"UPDATE fixtures SET meet_by = NULL WHERE meet_by IS NOT NULL AND {is_open}"
        outdated += await db.column(f"{sql} RETURNING id")
    return outdated


async def shift_events(db: Transaction, shards: ShardSet, seconds: float, now: float) -> list[int]:
    """A start that people were told moves only if the downtime cut into its check-in.

    Returns the events whose cards are now out of date.
    """
    if seconds <= 0:
        return []
    await db.write(
        "UPDATE tournaments SET held_until = held_until + ?"
        f" WHERE status = 'open' AND held_until IS NOT NULL AND {_in(shards)}",
        seconds,
    )
    overtaken = f"status = 'open' AND starts_at < ?1 AND {_in(shards)}"
    await db.write(
        "UPDATE tournaments SET promised_start = starts_at"
        f" WHERE promised_start IS NULL AND {overtaken}",
        now + CHECK_IN_SECONDS,
    )
    moved = await db.column(
        "UPDATE tournaments SET starts_at = min(starts_at + ?2, ?1)"
        f" WHERE pace = 'live' AND {overtaken} RETURNING id",
        *(now + CHECK_IN_SECONDS, seconds),
    )
    return moved if seconds >= NOTICEABLE_SECONDS else []


async def shift_seasons(db: Transaction, shards: ShardSet, seconds: float) -> list[int]:
    """Returns the leagues whose cards are now out of date."""
    moved = await db.column(
        "UPDATE tournaments SET season_ends_at = season_ends_at + ?"
        f" WHERE status = 'running' AND season_ends_at IS NOT NULL AND {_in(shards)} RETURNING id",
        seconds,
    )
    return moved if abs(seconds) >= NOTICEABLE_SECONDS else []


async def overtaken_events(db: Reader, shards: ShardSet) -> list[tuple[int, float]]:
    """Returns the open events that now start later than was promised, and the promised times."""
    sql = "SELECT id, promised_start FROM tournaments WHERE status = 'open'"
    return await db.run(f"{sql} AND starts_at > promised_start AND {_in(shards)}")


async def repeats_made_ahead(
    db: Reader, shards: ShardSet, now: float
) -> list[tuple[int, int, float]]:
    """Returns each open repeat that was made in the future, the event before it, and that one's
    promised start. One that also began in the future counts only if a jump overtook it."""
    return await db.run(
        "SELECT t.id, p.id, coalesce(p.promised_start, p.starts_at)"
        " FROM tournaments t JOIN tournaments p ON p.id = t.previous_id"
        " WHERE t.status = 'open' AND p.ended_at > ?1"
        f" AND (p.promised_start IS NOT NULL OR p.starts_at <= ?1) AND t.{_in(shards)}",
        now,
    )


async def note_serving(db: Transaction, shards: ShardSet, now: float) -> None:
    rows = [(shards[0], shard, now) for shard in shards[1]]
    await db.write_many(
        "INSERT OR REPLACE INTO heartbeats (total, shard, at) VALUES (?, ?, ?)", rows
    )


async def last_serving(db: Reader, total: int, shard: int) -> float | None:
    """Returns when this shard was last served.

    If the number of shards has changed, any shard of the old number stands in.
    """
    sql = "SELECT max(at) FROM heartbeats WHERE shard = ? OR total != ?"
    at: float | None = await db.value(sql, shard, total)
    return at


async def last_served(db: Reader) -> float | None:
    """Returns the time of the latest heartbeat of any shard."""
    at: float | None = await db.value("SELECT max(at) FROM heartbeats")
    return at
