"""Each player's mistakes, and when each is next to be asked."""

from collections.abc import Iterable
from typing import NamedTuple

from data.storage.database import Reader, Transaction, columns, into


class DrillRow(NamedTuple):
    id: int
    match_id: int
    answers: int
    memory: str | None
    body: str


class Mistake(NamedTuple):
    key: str
    loss: float
    body: str


class Source(NamedTuple):
    match_id: int
    review_id: int
    seat: int


_OWN = """FROM drills JOIN results USING (match_id, player_id)
    WHERE player_id = ?1 AND stake != 'void'"""
_SELECT = f"SELECT {columns(DrillRow._fields, 'drills')} {_OWN}"
# A drill that was answered more than a day in the future was scheduled by a wrong clock.
_DUE = """(due_at IS NULL OR due_at <= ?2
    OR julianday(json_extract(memory, '$.last_review')) > julianday(?2, 'unixepoch') + 1)"""


async def new_sources(db: Reader, player_id: int, limit: int) -> list[Source]:
    """Returns a player's reviewed matches whose mistakes have not been copied, the latest first.

    A game from a set position gives none.
    """
    sql = """SELECT match_id, reviews.id, challenger_id != ?1
        FROM results JOIN reviews USING (match_id) JOIN matches ON matches.id = match_id
        WHERE player_id = ?1 AND stake != 'void' AND matches.position IS NULL
            AND match_id NOT IN (SELECT match_id FROM drill_sources WHERE player_id = ?1)
        ORDER BY results.id DESC LIMIT ?2"""
    return [Source(*row) for row in await db.run(sql, player_id, limit)]


async def has_voided_source(db: Reader, player_id: int) -> bool:
    sql = """SELECT 1 FROM drill_sources JOIN results USING (match_id, player_id)
        WHERE player_id = ? AND stake = 'void' LIMIT 1"""
    return bool(await db.value(sql, player_id))


async def clear_sources(db: Transaction, player_id: int) -> None:
    await db.write("DELETE FROM drill_sources WHERE player_id = ?", player_id)


async def errors_in(db: Reader, source: Source) -> list[str]:
    sql = "SELECT body FROM review_decisions WHERE review_id = ? AND seat = ? AND is_error"
    return await db.column(sql, source.review_id, source.seat)


async def add(db: Transaction, player_id: int, match_id: int, found: Iterable[Mistake]) -> None:
    """A mistake made again keeps its schedule, and belongs to the latest match that stands."""
    await db.write_many(
        f"""INSERT {into("drills", ("player_id", "match_id", *Mistake._fields))}
            ON CONFLICT (player_id, key) DO UPDATE
            SET match_id = excluded.match_id, loss = excluded.loss, body = excluded.body
            WHERE excluded.match_id > match_id OR EXISTS (SELECT 1 FROM results
                WHERE results.match_id = drills.match_id AND stake = 'void')""",
        [(player_id, match_id, *mistake) for mistake in found],
    )
    sql = f"INSERT OR IGNORE {into('drill_sources', ('match_id', 'player_id'))}"
    await db.write(sql, match_id, player_id)


async def due(db: Reader, player_id: int, now: float, limit: int) -> list[DrillRow]:
    """Returns the due drills: old ones, longest overdue first, and then new ones, worst first."""
    sql = f"{_SELECT} AND {_DUE} ORDER BY due_at NULLS LAST, loss DESC LIMIT ?3"
    return [DrillRow(*row) for row in await db.run(sql, player_id, now, limit)]


async def backlog(db: Reader, player_id: int, now: float) -> tuple[int, float | None]:
    """Returns how many are due, and when the first of the rest will be."""
    sql = f"SELECT total({_DUE}), min(due_at) FILTER (WHERE NOT {_DUE}) {_OWN}"
    count, next_at = (await db.run(sql, player_id, now))[0]
    return int(count), next_at


async def get(db: Reader, player_id: int, drill_id: int) -> DrillRow | None:
    return await db.one(DrillRow, f"{_SELECT} AND drills.id = ?2", player_id, drill_id)


async def asked(db: Reader, player_id: int) -> DrillRow | None:
    return await db.one(DrillRow, f"{_SELECT} AND asked", player_id)


async def ask(db: Transaction, player_id: int, drill_id: int) -> None:
    await db.write("UPDATE drills SET asked = 0 WHERE player_id = ? AND asked", player_id)
    await db.update("drills", drill_id, {"asked": 1})


async def note_answer(db: Transaction, drill: DrillRow, memory: str, due_at: float) -> bool:
    """Stores an answer, or returns False if the drill has since been answered or erased."""
    sql = """UPDATE drills SET answers = answers + 1, asked = 0, memory = ?, due_at = ?
        WHERE id = ? AND answers = ? RETURNING 1"""
    return bool(await db.run(sql, memory, due_at, drill.id, drill.answers))
