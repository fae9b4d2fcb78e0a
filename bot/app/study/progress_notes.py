"""Remembers each "Reviewing…" message while it shows, so that one left behind can be corrected."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from bot.app import outbox
from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.jobs.kinds import Subject
from bot.app.outbox import OneOff
from data.club import servers
from data.errors import StorageError

EDITABLE_SECONDS = 15 * 60

PROGRESS_NOTE = OneOff("progress note", Subject.SERVER, at_once=16, by_token=True)


class Note(NamedTuple):
    """What it takes to edit a private reply."""

    id: int
    application_id: int
    token: str
    language: str


@asynccontextmanager
async def showing(services: Services, caller: Caller, note: Note) -> AsyncIterator[None]:
    """The block must replace the message. If it fails or the process dies, a job does."""
    now, facts = services.now(), note._asdict()
    facts |= {"expires_at": now + EDITABLE_SECONDS}
    services.reviews.watched.add(facts.pop("id"))
    try:
        # Neither write is worth the review, or an apology in place of its answer.
        with suppress(StorageError):
            async with services.db.transaction() as db:
                await servers.ensure(db, caller.server_id)
                player = await caller.player(db)
                where, whose = (caller.server_id, caller.channel_id), player.id if player else None
                await PROGRESS_NOTE.rewrite(db, *where, note.id, facts, now, whose)
        yield
        with suppress(StorageError):
            async with services.db.transaction() as db:
                await outbox.rewritten(db, [(note.id, facts)])
    finally:
        services.reviews.watched.discard(note.id)
