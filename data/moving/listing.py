"""The servers in a database of any schema version. It is only read."""

from pathlib import Path
from typing import NamedTuple

from data.storage import files


class Listed(NamedTuple):
    id: int
    players: int
    matches: int
    playing: int
    removed: bool


def servers_in(path: Path) -> list[Listed]:
    sql = """SELECT id,
        (SELECT count(user_id) FROM players WHERE server_id = servers.id),
        (SELECT count(*) FROM matches WHERE server_id = servers.id AND state IS NOT NULL),
        (SELECT count(*) FROM matches WHERE server_id = servers.id AND status = 'playing'),
        removed_at IS NOT NULL FROM servers ORDER BY id"""
    with files.explaining(path), files.look_into(path) as connection:
        return [Listed(*row)._replace(removed=bool(row[-1])) for row in connection.execute(sql)]
