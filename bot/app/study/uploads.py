"""The one way to read an uploaded file: limits first, in other processes, and cancellable."""

import json

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.parties import Player
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.study import digests
from bot.app.study.digests import Digest
from bot.records.reading import read_position, read_record
from bot.rules.match import Match
from data.storage.database import Transaction
from data.study import uploads

ERASE_UPLOADS = JobKind("erase uploads", Subject.SERVER, at_once=1)


async def read(services: Services, content: bytes) -> Digest:
    """Reads an uploaded record in a worker, or raises Refusal."""
    turns = await services.reviews.check(len(content), digests.check_limits, content)
    return await services.reviews.read(turns, _digest, content)


async def keep(
    db: Transaction, key: str, caller: Caller, uploader: Player, digest: Digest, until: float
) -> None:
    """Stores an upload's moves, for replays."""
    start, events = digest.moves
    await uploads.keep(
        db,
        key=key,
        server_id=caller.server_id,
        uploader_id=uploader.id,
        expires_at=until,
        names=json.dumps(digest.names),
        start=start,
        events=events,
        remarks=codec.write(digest.remarks),
    )
    await ERASE_UPLOADS.schedule_by(db, caller.server_id, until)


async def erase_expired(services: Services, server_id: int) -> float | None:
    """Erases uploads and their reviews one to a transaction, since they can be large."""
    while True:
        expiry = await uploads.next_expiry(services.db.reader, server_id)
        if expiry is None or expiry > services.now():
            return expiry
        async with services.db.transaction() as db:
            await uploads.erase_one_expired(db, server_id, services.now())


def _digest(content: bytes) -> Digest:
    return digests.of_record(read_record(content, lenient=True))


async def read_position_file(services: Services, content: bytes) -> Match:
    """Reads the position in a file in another process, since the file may be large."""
    return await services.reviews.check(len(content), read_position, content)
