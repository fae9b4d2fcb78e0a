"""A finished match's record."""

from datetime import UTC, datetime

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.delivery.update import File
from bot.app.matches.table import Table
from bot.records.mat.writer import write_mat
from bot.records.names import fits_gnubg
from bot.rules.errors import Refusal
from bot.rules.events import Event


async def download(services: Services, caller: Caller, match_id: int) -> tuple[Table, File]:
    table = await loading.load(services.db.reader, match_id, caller)
    return table, record_file(table, await loading.events_of(services.db.reader, table))


def name_in_record(party: Party) -> str:
    """Returns the party's label, or a namesake's username where the format would cut that off."""
    return party.username if party.has_namesake and not fits_gnubg(party.label) else party.label


def record_file(table: Table, events: list[Event]) -> File:
    """Returns a finished match's record. This is the one place that gives out a dice secret."""
    if not table.match.over:
        raise Refusal(Cause.STILL_PLAYING)
    table.require_moves()
    tags = {
        "Site": "Elsewhere" if table.is_elsewhere else "backgammon-bot",
        "Match ID": str(table.id),
        "EventDate": f"{datetime.fromtimestamp(table.timer.touched_at, UTC):%Y.%m.%d}",
        "Unrated": "Off" if table.terms.rated else "On",
    }
    if table.terms.event:
        tags["Event"] = table.terms.event
    start = table.terms.start
    names = [name_in_record(side) for side in table.sides]
    seed = table.seed
    content = write_mat(start, events, names, seed.secret, seed.mix, tags, seed.later)
    return File(f"match-{table.id}.mat", content)
