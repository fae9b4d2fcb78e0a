"""Remembers each "Reviewing…" message while it shows, so that one left behind can be corrected."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.app.callers import Caller
from bot.app.servers.server import Shards
from bot.app.services import Services
from data import reviews
from data.errors import StorageError

EDITABLE_SECONDS = 15 * 60
RETRY_SECONDS = 30


class Note(NamedTuple):
    """What it takes to edit a private reply."""

    id: int
    application_id: int
    token: str
    language: str


@asynccontextmanager
async def showing(services: Services, caller: Caller, note: Note) -> AsyncIterator[None]:
    """The block must replace the message. If it fails or the process dies, the note is `left`."""
    services.reviews.watched.add(note.id)
    try:
        # Neither write is worth the review, or an apology in place of its answer.
        with suppress(StorageError):
            await _add(services, caller, note)
        yield
        with suppress(StorageError):
            await remove(services, note.id)
    finally:
        services.reviews.watched.discard(note.id)


async def _add(services: Services, caller: Caller, note: Note) -> None:
    async with services.db.transaction() as db:
        player = await caller.player(db)
        await reviews.add_note(
            db,
            caller.server_id,
            player_id=player.id if player else None,
            expires_at=services.now() + EDITABLE_SECONDS,
            **note._asdict(),
        )


async def left(services: Services, shards: Shards) -> list[int]:
    found = await reviews.notes_due(services.db.reader, services.now(), shards)
    return [message_id for message_id in found if message_id not in services.reviews.watched]


async def editable(services: Services, message_id: int) -> Note | None:
    row = await reviews.note(services.db.reader, message_id, services.now())
    return Note(*row) if row else None


async def put_off(services: Services, message_id: int) -> None:
    async with services.db.transaction() as db:
        await reviews.put_off_note(db, message_id, services.now() + RETRY_SECONDS)


async def remove(services: Services, message_id: int) -> None:
    async with services.db.transaction() as db:
        await reviews.remove_note(db, message_id)
