"""A tournament's pairings, and the times offered for them."""

import math
from collections.abc import Iterable, Mapping
from typing import Literal

from data.database import DUE_AT_ONCE, Named, Reader, Transaction, into
from data.servers import ShardSet, on

_OPEN = "kind IS NULL AND NOT undone"
_HOMELESS = f"""
    SELECT id, tournament_id FROM fixtures WHERE thread_id IS NULL AND {_OPEN}
    UNION SELECT f.id, tournament_id FROM matches m INDEXED BY matches_parked
        CROSS JOIN fixtures f ON f.match_id = m.id WHERE m.parked AND m.parked = 1 AND {_OPEN}
"""
"""Those with no thread, and those whose match cannot be posted in theirs."""


async def get(db: Reader, fixture_id: int) -> Named | None:
    return await db.first("SELECT * FROM fixtures WHERE id = ?", fixture_id)


async def of_match(db: Reader, match_id: int) -> Named | None:
    return await db.first("SELECT * FROM fixtures WHERE match_id = ? AND NOT undone", match_id)


async def in_thread(db: Reader, thread_id: int) -> Named | None:
    return await db.first("SELECT * FROM fixtures WHERE thread_id = ?", thread_id)


async def of_tournament(db: Reader, tournament_id: int) -> list[Named]:
    sql = "SELECT * FROM fixtures WHERE tournament_id = ? AND NOT undone ORDER BY id"
    return await db.named(sql, tournament_id)


async def of_entrant(db: Reader, entrant_id: int) -> list[Named]:
    sql = "SELECT * FROM fixtures WHERE (first_id = ?1 OR second_id = ?1) AND NOT undone"
    return await db.named(f"{sql} ORDER BY id", entrant_id)


async def add(db: Transaction, rows: list[Named]) -> None:
    if rows:
        await db.write_many(f"INSERT {into('fixtures', rows[0])}", [[*r.values()] for r in rows])


async def update(db: Transaction, fixture_id: int, changes: Mapping[str, object]) -> None:
    await db.update("fixtures", fixture_id, changes)


async def waiting(
    db: Reader, alarm: Literal["show_at", "due_at"], now: float, shards: ShardSet
) -> list[int]:
    """No deadline passes during a pause, but an appointment whose time comes is due."""
    held = f"status = 'paused' AND {_OPEN} AND (match_id IS NULL AND agreed_at <= ?1) IS NOT TRUE"
    paused = f"AND NOT ({held})" if alarm == "due_at" else ""
    rows = await db.run(
        "SELECT f.id FROM fixtures f CROSS JOIN tournaments t ON t.id = tournament_id"
        f" WHERE f.{alarm} <= ?1 AND {on(shards, 'server_id')} {paused}"
        f" ORDER BY f.{alarm} LIMIT ?2",
        *(now, DUE_AT_ONCE),
    )
    return [row[0] for row in rows]


async def delay(db: Transaction, fixture_id: int, until: float) -> None:
    """Put off whichever of its alarms are set: max() of NULL is NULL."""
    sql = "UPDATE fixtures SET show_at = max(show_at, ?1), due_at = max(due_at, ?1) WHERE id = ?2"
    await db.write(sql, until, fixture_id)


async def short_of_threads(db: Reader, now: float, shards: ShardSet) -> list[int]:
    """The IDs of running tournaments."""
    rows = await db.run(
        f"SELECT id FROM tournaments WHERE id IN (SELECT tournament_id FROM ({_HOMELESS}))"
        f" AND status = 'running' AND retry_at <= ? AND {on(shards, 'server_id')}",
        now,
    )
    return [row[0] for row in rows]


async def homeless(db: Reader, tournament_id: int) -> list[int]:
    sql = f"SELECT id FROM ({_HOMELESS}) WHERE tournament_id = ? ORDER BY id"
    return [row[0] for row in await db.run(sql, tournament_id)]


async def offers(db: Reader, fixture_id: int) -> list[tuple[int, int, float]]:
    """Returns the maker, the time and the first making of each, even if cleared or lapsed."""
    sql = "SELECT entrant_id, at, made_at FROM offers WHERE fixture_id = ? ORDER BY at"
    return await db.run(sql, fixture_id)


async def standing_offers(
    db: Reader, fixture_id: int, now: float
) -> list[tuple[int, int, float, bool]]:
    """Returns the maker, the time and the last renewal of each, and whether it was accepted."""
    return await db.run(
        "SELECT entrant_id, at, renewed_at, state = 'accepted' FROM offers"
        " WHERE fixture_id = ? AND at > ? AND state != 'cleared' ORDER BY at",
        *(fixture_id, now),
    )


async def add_offers(
    db: Transaction, fixture_id: int, entrant_id: int, times: Iterable[int], now: float
) -> None:
    """An offer that was made before is opened anew, and keeps the notice that it first gave."""
    await db.write_many(
        f"INSERT {into('offers', ['fixture_id', 'entrant_id', 'at', 'made_at', 'renewed_at'])}"
        " ON CONFLICT (fixture_id, entrant_id, at) DO UPDATE SET renewed_at = excluded.renewed_at,"
        " state = 'open'",
        [(fixture_id, entrant_id, at, now, now) for at in times],
    )


async def set_accepted(
    db: Transaction, fixture_id: int, entrant_id: int, at: int, now: float
) -> None:
    """Makes this the only offer that waits to be confirmed, and dates it by its acceptance."""
    await drop_acceptance(db, fixture_id)
    await db.write(
        "UPDATE offers SET state = 'accepted', renewed_at = ?"
        " WHERE fixture_id = ? AND entrant_id = ? AND at = ?",
        *(now, fixture_id, entrant_id, at),
    )


async def drop_acceptance(db: Transaction, fixture_id: int) -> None:
    """Opens the accepted offer again, as the old offer that it was."""
    await db.write(
        "UPDATE offers SET state = 'open', renewed_at = made_at"
        " WHERE fixture_id = ? AND state = 'accepted'",
        fixture_id,
    )


async def clear_offers(db: Transaction, fixture_id: int, before: float = math.inf) -> None:
    sql = "UPDATE offers SET state = 'cleared' WHERE fixture_id = ? AND at < ?"
    await db.write(sql, fixture_id, before)


async def remove_offer(db: Transaction, fixture_id: int, entrant_id: int, at: int) -> None:
    sql = "DELETE FROM offers WHERE fixture_id = ? AND entrant_id = ? AND at = ?"
    await db.write(sql, fixture_id, entrant_id, at)


async def remove_offers(db: Transaction, fixture_id: int) -> None:
    await db.write("DELETE FROM offers WHERE fixture_id = ?", fixture_id)
