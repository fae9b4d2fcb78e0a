"""Matches from challenge to result, and who sits at them."""

import json
from typing import NamedTuple

from data import jobs
from data.club.players import PlayerRow
from data.club.servers import ServerRow
from data.club.sight import Viewer, is_seen
from data.storage.database import Reader, Transaction, columns
from data.storage.rows import Rows


class MatchRow(NamedTuple):
    id: int
    channel_id: int
    status: str
    length: int
    cube: bool
    rated: bool
    clock: str
    secret: bytes
    mix: str
    later_secrets: str | None
    announced_in: int | None
    state: str | None
    seq: int
    touched_at: float
    shown_seq: int
    message_id: int | None
    parked: int
    moved_by: int | None
    clock_state: str | None
    clock_started: float | None
    claim_seq: int | None
    call_at: float | None
    switches: str | None
    language: str | None
    parent_channel_id: int | None
    parent_message_id: int | None
    event: str | None
    group_kind: str | None
    variant: str
    session: str | None
    position: str | None
    accepted_at: float | None
    challenger_held_until: float
    opponent_held_until: float
    idle_used: float
    redraw_at: float | None
    challenger_holiday_until: float
    opponent_holiday_until: float
    behind: int | None
    """The revision of the job that is to show its board, while there is one."""

    def __repr__(self) -> str:
        # The secret must not reach a log by way of a traceback or a careless message.
        return f"MatchRow(id={self.id}, status={self.status!r}, seq={self.seq})"


class Stored(NamedTuple):
    row: MatchRow
    server: ServerRow
    challenger: PlayerRow
    opponent: PlayerRow | None
    challenger_rating: float | None
    """It is read only for a challenge that is waiting, and is None for a newcomer."""


SHOW_JOB = "show board"

_SELECT = f"""
    SELECT {columns(MatchRow._fields[:-3], "m")}, a.holiday_until, coalesce(b.holiday_until, 0),
        {jobs.revision_of(repr(SHOW_JOB), "m.id")},
        {columns(ServerRow._fields, "s")},
        {columns(PlayerRow._fields, "a")}, {columns(PlayerRow._fields, "b")},
        CASE m.status WHEN 'offered' THEN (SELECT rating FROM standings
            WHERE player_id = a.id AND season = s.season AND month = '') END
    FROM matches m JOIN servers s ON s.id = m.server_id
    JOIN players a ON a.id = m.challenger_id LEFT JOIN players b ON b.id = m.opponent_id
"""
_SERVER_AT = len(MatchRow._fields)
_CHALLENGER_AT = _SERVER_AT + len(ServerRow._fields)
_OPPONENT_AT = _CHALLENGER_AT + len(PlayerRow._fields)

create = Rows("matches").add
update = Rows("matches").update


async def _select(db: Reader, condition: str, *values: object) -> list[Stored]:
    return [
        Stored(
            MatchRow(*row[:_SERVER_AT]),
            ServerRow(*row[_SERVER_AT:_CHALLENGER_AT]),
            PlayerRow(*row[_CHALLENGER_AT:_OPPONENT_AT]),
            PlayerRow(*row[_OPPONENT_AT:-1]) if row[_OPPONENT_AT] else None,
            row[-1],
        )
        for row in await db.run(f"{_SELECT} WHERE {condition}", *values)
    ]


async def get(db: Reader, match_id: int) -> Stored | None:
    return next(iter(await _select(db, "m.id = ?", match_id)), None)


async def get_many(db: Reader, match_ids: list[int]) -> list[Stored]:
    return await _select(db, "m.id IN (SELECT value FROM json_each(?))", json.dumps(match_ids))


async def open_in(db: Reader, server_id: int, channel_id: int, user_id: int) -> Stored | None:
    condition = """m.id = (
        SELECT match_id FROM seats JOIN players ON players.id = player_id
        WHERE server_id = ? AND channel_id = ? AND user_id = ?)"""
    return next(iter(await _select(db, condition, server_id, channel_id, user_id)), None)


async def open_of(db: Reader, player_id: int) -> list[Stored]:
    return await _select(db, "m.id IN (SELECT match_id FROM seats WHERE player_id = ?)", player_id)


async def has_another(db: Reader, match_id: int, user_id: int) -> bool:
    """Returns whether a person has a seat or a group's place at another match of the server."""
    sql = """SELECT 1 FROM matches m JOIN players p USING (server_id)
        WHERE m.id = ?1 AND user_id = ?2 AND EXISTS (
            SELECT 1 FROM seats WHERE player_id = p.id AND match_id != ?1
            UNION ALL SELECT 1 FROM members CROSS JOIN group_tables g ON g.id = group_id
            WHERE player_id = p.id AND stage = 'playing' AND match_id != ?1)"""
    return bool(await db.run(sql, match_id, user_id))


async def open_at(db: Reader, channel_id: int) -> list[Stored]:
    condition = "m.id IN (SELECT match_id FROM seats WHERE channel_id = ?)"
    return await _select(db, condition, channel_id)


async def park_all(db: Transaction, server_id: int, why: int) -> list[int]:
    """Parks a server's matches, and returns them. The time since each last board is not charged."""
    return await db.column(
        "UPDATE matches SET parked = ?, clock_started = NULL"
        " WHERE server_id = ? AND status = 'playing' AND NOT parked RETURNING id",
        *(why, server_id),
    )


async def to_keep_showing(db: Reader, server_id: int) -> list[int]:
    """Returns a server's open matches that are not parked."""
    sql = "SELECT id FROM matches WHERE server_id = ? AND status = 'playing' AND NOT parked"
    return await db.column(sql, server_id)


async def is_parked(db: Reader, match_id: int) -> bool:
    return bool(await db.value("SELECT parked FROM matches WHERE id = ?", match_id))


async def parked_in(db: Reader, server_id: int) -> list[tuple[int, int, int]]:
    """Returns the ID, channel and reason of each of a server's parked matches."""
    sql = "SELECT id, channel_id, parked FROM matches WHERE server_id = ? AND parked"
    return await db.run(sql, server_id)


async def offered_with(db: Reader, player_id: int) -> list[Stored]:
    condition = "(challenger_id = ? OR opponent_id = ?) AND status = 'offered'"
    return await _select(db, condition, player_id, player_id)


async def offered_to_anyone(db: Reader, viewer: Viewer, limit: int) -> list[Stored]:
    """Returns the posted challenges of other people in the viewer's sight, the newest first."""
    condition = f"""status = 'offered' AND opponent_id IS NULL AND m.message_id IS NOT NULL
        AND a.user_id != ?2 AND {is_seen("matches", "m")} ORDER BY m.id DESC LIMIT ?4"""
    return await _select(db, condition, *viewer, limit)


async def count_finished(db: Reader, player_id: int, up_to: int) -> int:
    sql = """SELECT count(*) FROM (SELECT 1 FROM matches
        WHERE (challenger_id = ?1 OR opponent_id = ?1) AND status = 'finished' LIMIT ?2)"""
    return int(await db.value(sql, player_id, up_to))


async def recent(db: Reader, viewer: Viewer, status: str, limit: int) -> list[Stored]:
    condition = f"status = ?4 AND {is_seen('matches', 'm')} ORDER BY m.id DESC LIMIT ?5"
    return await _select(db, condition, *viewer, status, limit)


async def lately_played(db: Reader, viewer: Viewer, limit: int) -> list[Stored]:
    seen = is_seen("matches", "m")
    condition = f"status = 'playing' AND {seen} ORDER BY touched_at DESC LIMIT ?4"
    return await _select(db, condition, *viewer, limit)


async def latest_in(db: Reader, channel_id: int, player_id: int) -> Stored | None:
    """Reports are left out, since they have no board."""
    condition = """m.id = (
        SELECT max(id) FROM matches
        WHERE (challenger_id = ? OR opponent_id = ?) AND channel_id = ? AND secret != x'')"""
    return next(iter(await _select(db, condition, player_id, player_id, channel_id)), None)


async def last_computer(db: Reader, player_id: int) -> str | None:
    """Returns the level of the computer that a player last challenged."""
    sql = """SELECT computer FROM matches JOIN players ON players.id = opponent_id
        WHERE challenger_id = ? AND computer IS NOT NULL ORDER BY matches.id DESC LIMIT 1"""
    level: str | None = await db.value(sql, player_id)
    return level


async def shown_in(db: Reader, server_id: int, message_id: int) -> Stored | None:
    """It reads all of a server's matches. The need is too rare to make each move keep an index."""
    condition = "m.id = (SELECT max(id) FROM matches WHERE server_id = ? AND message_id = ?)"
    return next(iter(await _select(db, condition, server_id, message_id)), None)


async def live_keys(db: Reader, keys: list[str], server_id: int | None) -> set[str]:
    """Returns the keys that are live in this server, or in any match that is past its opening."""
    sql = """SELECT value FROM json_each(?) WHERE EXISTS (
        SELECT 1 FROM matches WHERE live_key = value AND (+server_id = ? OR NOT in_opening))"""
    return {row[0] for row in await db.run(sql, json.dumps(keys), server_id)}


async def told_after(db: Reader, match_id: int, message_id: int) -> bool:
    """Returns whether a match was restored, and this message is older than the news of that.

    A challenge's buttons stay good, and so do those above a thread, which are rewritten.
    """
    sql = """SELECT 1 FROM matches WHERE id = ?1 AND later_secrets IS NOT NULL AND state IS NOT NULL
        AND (announced_in IS NULL OR announced_in > ?2)
        AND NOT (status = 'finished' AND parent_message_id IS ?2)"""
    return bool(await db.run(sql, match_id, message_id))


async def seat(db: Transaction, match_id: int, channel_id: int, player_id: int) -> None:
    sql = "INSERT INTO seats (channel_id, player_id, match_id) VALUES (?, ?, ?)"
    await db.write(sql, channel_id, player_id, match_id)


async def unseat(db: Transaction, match_id: int) -> None:
    await db.write("DELETE FROM seats WHERE match_id = ?", match_id)
