"""The records of an event's matches, in one file."""

import asyncio
import io
import zipfile

from bot.app.core import codec, sight
from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches import archive, loading
from bot.app.matches.delivery.update import File
from bot.app.matches.table import Table
from bot.app.tournaments.overview import Overview
from data.play import log


async def records(services: Services, caller: Caller, overview: Overview) -> File:
    """Of those that have ended and are in the caller's sight."""
    db, found = services.db.reader, []
    begun = [fixture.match_id for fixture in overview.fixtures if fixture.match_id]
    for match_id in sorted(await sight.seen_among(db, caller, "matches", begun)):
        if (table := await loading.load(db, match_id)).match.over:
            entries = await log.read(db, table.id, 0, table.seq)
            found.append(await asyncio.to_thread(_record, table, entries))
    return File("records.zip", await asyncio.to_thread(_zipped, found))


def _record(table: Table, entries: list[str]) -> File:
    return archive.record_file(table, codec.read_events(entries))


def _zipped(files: list[File]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for file in files:
            zipped.writestr(file.name, file.content)
    return content.getvalue()
