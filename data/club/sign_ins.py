"""Who is signed in to the live board, and what they may see there."""

from typing import NamedTuple

from data.storage.database import Reader, Transaction

BROWSERS_KEPT = 20


class VisitorRow(NamedTuple):
    player_id: int
    server_id: int
    heard_at: float
    channels: str


_VISITORS = """SELECT v.player_id, p.server_id, v.heard_at, v.channels
    FROM visitors v JOIN players p ON p.id = v.player_id"""


async def by_hash(db: Reader, digest: bytes) -> VisitorRow | None:
    sql = f"{_VISITORS} JOIN sign_ins s ON s.player_id = v.player_id WHERE s.hash = ?"
    return await db.one(VisitorRow, sql, digest)


async def of_user(db: Reader, server_id: int, user_id: int) -> VisitorRow | None:
    sql = f"{_VISITORS} WHERE p.server_id = ? AND p.user_id = ?"
    return await db.one(VisitorRow, sql, server_id, user_id)


async def note_visitor(db: Transaction, player_id: int, heard_at: float, channels: str) -> None:
    """Stores what Discord said of someone, unless it has said something since."""
    sql = """INSERT INTO visitors (player_id, heard_at, channels) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET heard_at = excluded.heard_at, channels = excluded.channels
        WHERE excluded.heard_at >= heard_at"""
    await db.write(sql, player_id, heard_at, channels)


async def add(db: Transaction, player_id: int, digest: bytes) -> None:
    await db.write("INSERT INTO sign_ins (hash, player_id) VALUES (?, ?)", digest, player_id)
    sql = """DELETE FROM sign_ins WHERE player_id = ?1 AND rowid NOT IN
        (SELECT rowid FROM sign_ins WHERE player_id = ?1 ORDER BY rowid DESC LIMIT ?2)"""
    await db.write(sql, player_id, BROWSERS_KEPT)


async def remove(db: Transaction, digest: bytes) -> None:
    await db.write("DELETE FROM sign_ins WHERE hash = ?", digest)


async def erase(db: Transaction, player_id: int) -> None:
    """Ends all of a person's sign-ins, and forgets what they could see."""
    await db.write("DELETE FROM visitors WHERE player_id = ?", player_id)


async def note_table(db: Transaction, player_id: int, match_id: int) -> None:
    sql = """INSERT OR IGNORE INTO visited_tables (player_id, match_id)
        SELECT ?, id FROM matches WHERE id = ?"""
    await db.write(sql, player_id, match_id)


async def has_visited(db: Reader, player_id: int, match_id: int) -> bool:
    sql = "SELECT 1 FROM visited_tables WHERE player_id = ? AND match_id = ?"
    return bool(await db.value(sql, player_id, match_id))
