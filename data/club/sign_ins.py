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


async def by_hash(db: Reader, server_id: int, digest: bytes) -> VisitorRow | None:
    sql = f"""{_VISITORS} JOIN sign_ins s ON s.player_id = v.player_id
        WHERE s.hash = ? AND +p.server_id = ?"""
    return await db.one(VisitorRow, sql, digest, server_id)


async def of_user(db: Reader, server_id: int, user_id: int) -> VisitorRow | None:
    sql = f"{_VISITORS} WHERE p.server_id = ? AND p.user_id = ?"
    return await db.one(VisitorRow, sql, server_id, user_id)


async def note_visitor(db: Transaction, player_id: int, heard_at: float, channels: str) -> None:
    sql = """INSERT INTO visitors (player_id, heard_at, channels) VALUES (?, ?, ?) ON CONFLICT
        DO UPDATE SET heard_at = max(heard_at, excluded.heard_at), channels = excluded.channels"""
    await db.write(sql, player_id, heard_at, channels)


async def renew(db: Transaction, player_id: int, heard_at: float, channels: str | None) -> None:
    """With None, the channels stay as they are. Someone who has been erased stays so."""
    sql = "UPDATE visitors SET heard_at = ?, channels = coalesce(?, channels) WHERE player_id = ?"
    await db.write(sql, heard_at, channels, player_id)


async def add(db: Transaction, player_id: int, digest: bytes) -> None:
    await db.write("INSERT INTO sign_ins (hash, player_id) VALUES (?, ?)", digest, player_id)
    sql = """DELETE FROM sign_ins WHERE player_id = ?1 AND rowid NOT IN
        (SELECT rowid FROM sign_ins WHERE player_id = ?1 ORDER BY rowid DESC LIMIT ?2)"""
    await db.write(sql, player_id, BROWSERS_KEPT)


async def remove(db: Transaction, player_id: int, digest: bytes) -> None:
    """The visitor goes with their last sign-in."""
    await db.write("DELETE FROM sign_ins WHERE player_id = ? AND hash = ?", player_id, digest)
    sql = """DELETE FROM visitors WHERE player_id = ?1
        AND NOT EXISTS (SELECT 1 FROM sign_ins WHERE player_id = ?1)"""
    await db.write(sql, player_id)


async def erase(db: Transaction, player_id: int) -> None:
    """Ends all of a person's sign-ins, and forgets what they could see."""
    await db.write("DELETE FROM visitors WHERE player_id = ?", player_id)


async def erase_unheard(db: Transaction, server_id: int, since: float) -> None:
    """Erases a server's visitors who have not been heard from after this time."""
    sql = """DELETE FROM visitors WHERE heard_at <= ?
        AND player_id IN (SELECT id FROM players WHERE server_id = ?)"""
    await db.write(sql, since, server_id)


async def earliest_heard(db: Reader, server_id: int) -> float | None:
    sql = f"SELECT min(heard_at) FROM ({_VISITORS} WHERE p.server_id = ?)"
    heard_at: float | None = await db.value(sql, server_id)
    return heard_at


async def note_table(db: Transaction, player_id: int, match_id: int, channel_id: int) -> None:
    """It notes nothing of someone who is no longer a visitor."""
    sql = """INSERT OR REPLACE INTO visited_tables (player_id, match_id, channel_id)
        SELECT player_id, ?, ? FROM visitors WHERE player_id = ?"""
    await db.write(sql, match_id, channel_id, player_id)


async def has_visited(db: Reader, player_id: int, match_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM visited_tables WHERE player_id = ? AND match_id = ? AND channel_id = ?"
    return bool(await db.value(sql, player_id, match_id, channel_id))
