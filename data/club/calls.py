"""The people who have asked to be pinged for open challenges, and when they last were."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from data.storage.database import Reader, Transaction


class Candidate(NamedTuple):
    user_id: int
    rating: float | None
    """It is None for someone who has no rating this season."""


async def free_to_play(
    db: Reader, server_id: int, now: float, not_since: float, live_clocks: Iterable[str]
) -> list[Candidate]:
    """Returns those who are not on holiday, in a live game in any server, or lately called.

    Whoever has waited longest for a call comes first.
    """
    sql = """SELECT p.user_id, (SELECT rating FROM standings
            WHERE player_id = p.id AND season = s.season AND month = '')
        FROM players p JOIN servers s ON s.id = p.server_id
        WHERE p.server_id = ?1 AND p.call_me AND p.holiday_until <= ?2
        AND (p.called_at IS NULL OR p.called_at <= ?3) AND NOT EXISTS (
            SELECT 1 FROM players same CROSS JOIN seats ON seats.player_id = same.id
            CROSS JOIN matches m ON m.id = seats.match_id
            WHERE same.user_id = p.user_id AND m.clock IN (SELECT value FROM json_each(?4))
            UNION ALL
            SELECT 1 FROM players same CROSS JOIN members ON members.player_id = same.id
            CROSS JOIN group_tables g ON g.id = members.group_id
            WHERE same.user_id = p.user_id AND g.stage = 'playing'
            AND json_extract(g.state, '$.pace') IS NOT 'slow')
        ORDER BY p.called_at, p.id"""
    rows = await db.run(sql, server_id, now, not_since, json.dumps(list(live_clocks)))
    return [Candidate(*row) for row in rows]


async def note(db: Transaction, server_id: int, user_id: int, now: float, gap: float) -> bool:
    """Notes a call. Returns False if they have just been called, or have stopped asking to be."""
    sql = """UPDATE players SET called_at = ?3 WHERE server_id = ?1 AND user_id = ?2 AND call_me
        AND (called_at IS NULL OR called_at <= ?4) RETURNING id"""
    return bool(await db.run(sql, server_id, user_id, now, now - gap))
