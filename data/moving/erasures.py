"""Finds the people in arriving servers who have used `/forget` since their copy was made.

Erasing someone takes the whole application, so they are noted here and erased at the next start.
"""

import json
import sqlite3
from collections.abc import Callable, Sequence

from data.moving import notes
from data.storage.restores import FORGOTTEN_UNTIL, TO_FORGET, Forgotten, date_of

LastForgotten = Callable[[int, int | str], str]
"""Takes a server ID and a person, and returns the date of that person's last `/forget`, or ""."""

_PEOPLE = """SELECT user_id FROM source.players WHERE server_id = ?1 AND user_id IS NOT NULL
    UNION SELECT user_id FROM source.waiting_ratings WHERE server_id = ?1 AND user_id IS NOT NULL
    UNION SELECT '@' || username FROM source.waiting_ratings
        WHERE server_id = ?1 AND username IS NOT NULL"""


def note_due(
    connection: sqlite3.Connection, server_ids: Sequence[int], last_forgotten: LastForgotten
) -> None:
    """Notes who is to be forgotten on arrival.

    Whoever was forgotten before the source was last in use has come back, and is left alone.
    """
    (served,) = connection.execute("SELECT max(at) FROM source.heartbeats").fetchone()
    applied = max(notes.get(connection, "source", FORGOTTEN_UNTIL) or "", date_of(served or 0))
    # The source may have been given these servers, and not have been started since.
    due = [each for each in _due(connection, "source") if each[0] in server_ids]
    for server_id in server_ids:
        for (who,) in connection.execute(_PEOPLE, [server_id]):
            if (date := last_forgotten(server_id, who)) > applied:
                due.append((server_id, who, date))
    _keep(connection, "main", [*_due(connection, "main"), *due])


def drop_due(connection: sqlite3.Connection, server_ids: Sequence[int]) -> None:
    """Servers that leave the source take their part of its note with them."""
    staying = [each for each in _due(connection, "source") if each[0] not in server_ids]
    _keep(connection, "source", staying)


def _due(connection: sqlite3.Connection, db: str) -> list[Forgotten]:
    return [tuple(each) for each in json.loads(notes.get(connection, db, TO_FORGET) or "[]")]


def _keep(connection: sqlite3.Connection, db: str, due: list[Forgotten]) -> None:
    notes.put(connection, db, TO_FORGET, json.dumps(due) if due else None)
