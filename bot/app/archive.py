"""A finished match's record."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.app.errors import Reason
from bot.app.tables import Table
from bot.records.mat_writer import write_mat
from bot.rules.errors import Refusal
from bot.rules.match import Match
from data.database import Connection


class File(NamedTuple):
    name: str
    content: bytes


async def record_file(db: Connection, table: Table) -> File:
    """The one place where a dice secret is given out."""
    if not table.match.over:
        raise Refusal(Reason.STILL_PLAYING)
    tags = {
        "Site": "backgammon-bot",
        "Match ID": str(table.id),
        "EventDate": f"{datetime.fromtimestamp(table.row.touched_at, UTC):%Y.%m.%d}",
        "Unrated": "Off" if table.terms.rated else "On",
    }
    start = Match(table.match.length, table.match.has_cube)
    names = [player.name for player in table.players]
    content = write_mat(start, await table.events(db), names, table.row.secret, table.row.mix, tags)
    return File(f"match-{table.id}.mat", content)
