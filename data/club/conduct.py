"""Who has walked out of rated matches, and who has had the engine's help."""

from data.storage.database import Reader, Transaction


async def walked_out_at(db: Reader, player_id: int) -> float | None:
    at: float | None = await db.value("SELECT walked_out_at FROM players WHERE id = ?", player_id)
    return at


async def barred_until(db: Reader, player_id: int) -> float:
    return float(await db.value("SELECT barred_until FROM players WHERE id = ?", player_id) or 0)


async def note_walkout(db: Transaction, player_id: int, now: float, barred_until: float) -> None:
    await db.update("players", player_id, {"walked_out_at": now, "barred_until": barred_until})


async def note_help(db: Transaction, match_id: int, player_id: int) -> None:
    sql = "INSERT INTO assisted (match_id, player_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
    await db.write(sql, match_id, player_id)


async def erase(db: Transaction, player_id: int) -> None:
    await db.update("players", player_id, {"walked_out_at": None, "barred_until": None})
    await db.write("DELETE FROM assisted WHERE player_id = ?", player_id)
