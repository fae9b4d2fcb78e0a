"""What a restored database must not go on using: numbers, secrets and messages.

The history that was lost may have handed out the next numbers, and revealed the secrets.
"""

import json
from collections.abc import Sequence
from secrets import randbelow, token_bytes, token_hex

from data.storage import notes
from data.storage.database import Reader, Transaction

RANGE = 10_000_000
"""Databases that will run side by side count from different multiples of this."""
HIGHEST_RANGE = "highest range"


def _in(servers: Sequence[int]) -> str:
    return f"server_id IN ({', '.join(str(int(each)) for each in servers)})"


async def highest_range(db: Reader) -> int:
    """Returns the last range of numbers that this database has used or given to another."""
    counter = await db.value("SELECT max(seq) FROM sqlite_sequence") or 0
    return max(counter // RANGE, int(await notes.get(db, HIGHEST_RANGE) or 0))


async def count_from_range(db: Transaction, number: int) -> None:
    """Numbers every new row that a button may name from somewhere in this range's upper half.

    A move between databases counts from the start of a range, so the two do not meet. The place is
    random, so that two restores differ even where the second cannot know of the first.
    """
    start = number * RANGE + RANGE // 2 + randbelow(RANGE * 4 // 10)
    await db.write("DELETE FROM sqlite_sequence")
    await db.write(
        "INSERT INTO sqlite_sequence (name, seq) SELECT name, ? FROM sqlite_schema"
        " WHERE type = 'table' AND sql LIKE '%AUTOINCREMENT%'",
        start,
    )
    await notes.put(db, HIGHEST_RANGE, str(number))


async def replace_match_secrets(db: Transaction, servers: Sequence[int]) -> None:
    """Gives each challenge and open match a further secret, for the rolls not yet drawn."""
    rows = await db.run(
        "SELECT id, later_secrets, coalesce(json_extract(state, '$.rolls_drawn'), 0) FROM matches"
        f" WHERE status IN ('offered', 'playing') AND {_in(servers)}"
    )
    await db.write_many(
        "UPDATE matches SET later_secrets = ?, announced_in = NULL WHERE id = ?",
        [
            (json.dumps([*json.loads(earlier or "[]"), (drawn, token_hex(32))]), match_id)
            for match_id, earlier, drawn in rows
        ],
    )


async def open_matches(db: Reader, servers: Sequence[int]) -> list[int]:
    """Returns each challenge and open match, and the last game of each chouette that goes on."""
    is_open = """(status IN ('offered', 'playing')
        OR id IN (SELECT match_id FROM group_tables WHERE stage = 'playing'))"""
    return await db.column(f"SELECT id FROM matches WHERE {is_open} AND {_in(servers)}")


async def replace_lots(db: Transaction, servers: Sequence[int]) -> None:
    """Gives each event that has yet to be drawn a new secret for its lots."""
    rows = await db.column(f"SELECT id FROM tournaments WHERE status = 'open' AND {_in(servers)}")
    sql = "UPDATE tournaments SET secret = ? WHERE id = ?"
    await db.write_many(sql, [(token_bytes(32), event_id) for event_id in rows])


async def drop_prepared_puzzles(db: Transaction, servers: Sequence[int]) -> list[int]:
    """Drops the prepared puzzles, whose answers a lost history may have shown.

    Returns the servers that had one.
    """
    sql = f"DELETE FROM puzzles WHERE number IS NULL AND {_in(servers)} RETURNING server_id"
    return await db.column(sql)


async def show_next_commitment(db: Transaction, match_id: int, commitment: str) -> None:
    """Changes the hash that a chouette's finished game shows for the next one."""
    sql = "UPDATE chouette_games SET next_commitment = ? WHERE match_id = ?"
    await db.write(sql, commitment, match_id)


async def people(db: Reader) -> list[tuple[int, int, int]]:
    """Returns the server ID, user ID and player ID of everyone who is stored."""
    return await db.run("SELECT server_id, user_id, id FROM players WHERE user_id IS NOT NULL")
