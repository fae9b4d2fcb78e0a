"""The SQL conditions under which a viewer is shown a match, an event or a group table.

A statement that uses one takes the three fields of a `Viewer` as its first three values.
"""

import json
from collections.abc import Iterable
from typing import Literal, NamedTuple

from data.storage.database import Reader, Transaction


class Viewer(NamedTuple):
    server_id: int
    user_id: int | None
    """This is None for a whole channel's readers, who are nobody's players."""
    channel_ids: str
    """This is a JSON list."""


Kind = Literal["matches", "tournaments", "group_tables"]

_PLAYER = "(SELECT id FROM players WHERE server_id = ?1 AND user_id = ?2)"
_CHANNELS = "(SELECT value FROM json_each(?3))"
_TAKES_PART: dict[Kind, str] = {
    "matches": """{player} IN ({row}.challenger_id, {row}.opponent_id)
        OR {row}.id IN (SELECT match_id FROM chouette_scores WHERE player_id = {player})
        OR {row}.id IN (SELECT match_id FROM members CROSS JOIN group_tables g ON g.id = group_id
            WHERE player_id = {player})""",
    "tournaments": """{row}.organiser_id = {player}
        OR {row}.id IN (SELECT tournament_id FROM entrants WHERE player_id = {player})""",
    "group_tables": "{row}.id IN (SELECT group_id FROM members WHERE player_id = {player})",
}


def is_seen(kind: Kind, row: str) -> str:
    """Returns the SQL condition. `row` is the name that the statement gives to the table."""
    parent = f"""(SELECT parent_channel_id FROM public_threads p
        WHERE p.server_id = ?1 AND p.channel_id = {row}.channel_id)"""
    return f"""{row}.server_id = ?1 AND (+{row}.channel_id IN {_CHANNELS} OR {parent} IN {_CHANNELS}
        OR {_TAKES_PART[kind].format(row=row, player=_PLAYER)})"""


async def seen_among(db: Reader, viewer: Viewer, kind: Kind, ids: Iterable[int]) -> set[int]:
    sql = f"""SELECT asked.value FROM json_each(?4) asked CROSS JOIN {kind} t ON t.id = asked.value
        WHERE {is_seen(kind, "t")}"""
    return {row[0] for row in await db.run(sql, *viewer, json.dumps(list(ids)))}


async def add_thread(db: Transaction, server_id: int, thread_id: int, parent_id: int) -> None:
    sql = """INSERT OR IGNORE INTO public_threads (server_id, channel_id, parent_channel_id)
        VALUES (?, ?, ?)"""
    await db.write(sql, server_id, thread_id, parent_id)
