"""A tournament's pairings, and the times offered for them."""

import math
from collections.abc import Iterable

from data import outbox
from data.storage.database import Named, Reader, Transaction, into
from data.storage.rows import Rows

_OPEN = "kind IS NULL AND NOT undone"
CARD = "fixture card"

_SELECT = f"""SELECT f.*, {outbox.message_of(CARD, "f.id", "f.thread_id")} AS message_id
    FROM fixtures f"""

update = Rows("fixtures").update


async def get(db: Reader, fixture_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE id = ?", fixture_id)


async def of_match(db: Reader, match_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE match_id = ? AND NOT undone", match_id)


async def in_thread(db: Reader, thread_id: int) -> Named | None:
    return await db.first(f"{_SELECT} WHERE thread_id = ?", thread_id)


async def of_tournament(db: Reader, tournament_id: int) -> list[Named]:
    sql = f"{_SELECT} WHERE tournament_id = ? AND NOT undone ORDER BY id"
    return await db.named(sql, tournament_id)


async def played_in(db: Reader, tournament_id: int) -> dict[int, tuple[int | None, float | None]]:
    """Returns, by fixture, its length if that is settled, and when its match last moved."""
    sql = """SELECT f.id, coalesce(m.length, kept_length), touched_at
        FROM fixtures f LEFT JOIN matches m ON m.id = match_id WHERE tournament_id = ?"""
    return {row[0]: row[1:] for row in await db.run(sql, tournament_id)}


async def of_entrant(db: Reader, entrant_id: int) -> list[Named]:
    sql = f"{_SELECT} WHERE (first_id = ?1 OR second_id = ?1) AND NOT undone"
    return await db.named(f"{sql} ORDER BY id", entrant_id)


async def add(db: Transaction, rows: list[Named]) -> None:
    if rows:
        await db.write_many(f"INSERT {into('fixtures', rows[0])}", [[*r.values()] for r in rows])


async def needing_threads(db: Reader, tournament_id: int) -> list[int]:
    """Returns the open ones that have no thread, or whose match cannot be posted in theirs."""
    sql = f"""SELECT f.id FROM fixtures f LEFT JOIN matches m ON m.id = match_id
        JOIN tournaments t ON t.id = tournament_id AND pace != 'in_person'
        WHERE tournament_id = ? AND {_OPEN} AND (thread_id IS NULL OR parked = 1) ORDER BY f.id"""
    return await db.column(sql, tournament_id)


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
