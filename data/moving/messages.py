"""What becomes of the messages in Discord of a server that has arrived in `main`."""

import sqlite3

_EVENTS = "tournament_id IN (SELECT id FROM tournaments WHERE server_id = ?1)"
_MATCHES = "match_id IN (SELECT id FROM matches WHERE server_id = ?1)"


def show_again(connection: sqlite3.Connection, server_id: int, now: float) -> None:
    """Have every open board and card brought up to date, so that its buttons work."""
    for sql in (
        "UPDATE matches SET post_at = ?2 WHERE server_id = ?1 AND status = 'playing'"
        " AND NOT parked",
        "UPDATE group_tables SET show_at = ?2 WHERE server_id = ?1 AND stage != 'ended'",
        "UPDATE tournaments SET show_at = ?2 WHERE server_id = ?1 AND ended_at IS NULL",
        "UPDATE fixtures SET show_at = ?2 WHERE kind IS NULL AND NOT undone"
        f" AND thread_id IS NOT NULL AND {_EVENTS}",
    ):
        connection.execute(sql, [server_id, now])


def disown(connection: sqlite3.Connection, server_id: int) -> None:
    """A bot cannot edit the messages of another, so it must post its own."""
    for sql in (
        "UPDATE matches SET message_id = NULL, parent_message_id = NULL WHERE server_id = ?1",
        "UPDATE group_tables SET message_id = NULL WHERE server_id = ?1",
        "UPDATE tournaments SET message_id = NULL WHERE server_id = ?1",
        f"UPDATE fixtures SET message_id = NULL WHERE {_EVENTS}",
        f"DELETE FROM old_boards WHERE {_MATCHES}",
    ):
        connection.execute(sql, [server_id])
    drop_tokens(connection, server_id)


def drop_tokens(connection: sqlite3.Connection, server_id: int) -> None:
    """Whoever holds an interaction's token can speak as the bot that it was given to."""
    connection.execute("DELETE FROM review_notes WHERE server_id = ?", [server_id])
