"""Sends the outbox's messages. Editing or reposting, nonces, retries and parking are all here."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from weakref import WeakValueDictionary

from bot.app import outbox
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.jobs.kinds import PARKED, JobFunction, JobKind
from bot.app.outbox import Delivered, KeptCard, MessageKind, OutboxEntry
from bot.discord_ui.transport.own_messages import OwnMessages
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.discord_ui.transport.send_errors import (
    ARCHIVED,
    EDITED_TOO_OFTEN,
    UNKNOWN_CHANNEL,
    UNKNOWN_MESSAGE,
    NotPosted,
)
from bot.presenter.cards import Card
from bot.rules.errors import Refusal
from data.errors import StorageError

RETRY_SECONDS = 10
EDIT_AGAIN_SECONDS = 60
"""The wait after Discord says that an old message has been edited too often."""


@dataclass(frozen=True, slots=True)
class Outgoing:
    """What an entry of the outbox is to show, and where."""

    where: Where
    card: Card | None
    """None deletes the entry's message."""
    afresh: bool = False
    """Whether a kept card is posted anew. An edit would ping nobody."""
    keep_replaced: bool = False
    delivered: Delivered | None = None
    posted: Callable[[int], Awaitable[None]] | None = None
    """It is told the ID of a one-off message."""
    refused: Callable[[NotPosted], Awaitable[float | None]] | None = None
    """It is told of a permanent refusal, and returns when to try again. Without it, a kept card
    is parked and any other message is given up."""


Maker = Callable[[Services, Poster, OutboxEntry], Awaitable[Outgoing | float | None]]
"""Makes an entry's message. It returns a time to be asked again then, or None to send nothing."""


class Sender:
    def __init__(
        self,
        services: Services,
        poster: Poster,
        messages: OwnMessages,
        makers: Mapping[MessageKind, Maker],
    ) -> None:
        self._services = services
        self._poster = poster
        self._messages = messages
        self._makers = makers
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    @property
    def jobs(self) -> dict[JobKind, JobFunction]:
        return {kind.job: partial(self._run, kind) for kind in self._makers}

    def lock(self, kind: MessageKind, subject_id: int) -> asyncio.Lock:
        """Is held while a subject's message is being sent, so that no late edit undoes another."""
        return self._locks.setdefault((kind.name, subject_id), asyncio.Lock())

    async def answer(self, reply: Reply, kind: KeptCard, subject_id: int) -> None:
        """Posts a new card as the answer to a request, which costs none of Discord's allowance."""
        async with self.lock(kind, subject_id):
            entry = await kind.first(self._services.db.reader, subject_id)
            made = entry and await self._makers[kind](self._services, self._poster, entry)
            if entry and isinstance(made, Outgoing) and made.card:
                sent = await reply.public(made.card)
                await outbox.shown(self._services, kind, entry, made.where, sent.id)

    async def redraw(self, reply: Reply, message_id: int) -> bool:
        """Answers a tap by rewriting its message. Returns False if that shows no kept card."""
        entry = await outbox.of_message(self._services.db.reader, message_id)
        if entry is None or not entry.is_kept:
            return False
        kind = next(each for each in self._makers if each.name == entry.kind)
        async with self.lock(kind, entry.subject_id):
            # The feature may have let go of the card while this waited for the lock.
            entry = await outbox.of_message(self._services.db.reader, message_id)
            made = entry and await self._makers[kind](self._services, self._poster, entry)
            if not (isinstance(made, Outgoing) and made.card):
                return False
            await reply.edit(made.card)
        return True

    async def refresh(self, kind: KeptCard, subject_id: int) -> None:
        """Sends a kept card now, which brings it back if its message was deleted."""
        async with self.lock(kind, subject_id):
            if entry := await kind.first(self._services.db.reader, subject_id):
                await self._send(kind, entry)

    async def send_waiting(self, server_id: int) -> None:
        """Sends the posts that wait for an interaction, in a place where the bot cannot post."""
        kinds = {kind.name: kind for kind in self._makers if kind.by_token}
        for entry in await outbox.unposted(self._services.db.reader, server_id, kinds):
            with suppress(Refusal):  # Its job has sent it meanwhile.
                await self._run(kinds[entry.kind], self._services, entry.id)

    async def _run(self, kind: MessageKind, services: Services, entry_id: int) -> float | None:
        db = services.db.reader
        entry = await outbox.load(db, entry_id)
        async with self.lock(
            kind, entry.subject_id if entry.is_kept else entry.message_id or entry.subject_id
        ):
            entry = await outbox.load(db, entry_id)
            if entry.revision is None or entry.kind != kind.name:
                return None
            first = await kind.first(db, entry.subject_id)
            if entry.message_id is None and first and first.id != entry.id:
                # It is sent when the post before it has been.
                return PARKED
            try:
                return await self._send(kind, entry)
            except StorageError:
                raise
            except Exception:
                # The runner tries again after a bug, which must not keep later posts waiting.
                if entry.message_id is None and len(await kind.all_about(db, entry.subject_id)) > 1:
                    await outbox.done(services, entry)
                raise

    async def _send(self, kind: MessageKind, entry: OutboxEntry) -> float | None:
        """Returns when to try again, as a job does."""
        services = self._services
        made = await self._makers[kind](services, self._poster, entry)
        if made is None and not entry.is_kept:
            await outbox.not_wanted(services, entry)
        if not isinstance(made, Outgoing):
            return made
        try:
            message_id = await self._deliver(kind, entry, made)
        except NotPosted as failure:
            return await self._failed(entry, made, failure)
        if message_id is None:
            return PARKED
        if isinstance(kind, KeptCard):
            await outbox.shown(
                services, kind, entry, made.where, message_id, made.keep_replaced, made.delivered
            )
        else:
            if made.posted and message_id:
                await made.posted(message_id)
            await outbox.done(services, entry, made.delivered)
        return None

    async def _deliver(self, kind: MessageKind, entry: OutboxEntry, made: Outgoing) -> int | None:
        """Returns the message's ID, or None if Discord is sure to refuse and was not asked."""
        where, card = made.where, made.card
        message_id = entry.message_id if entry.where == where and not made.afresh else None
        if card is None:
            await self._messages.delete(where, message_id or 0)
            return message_id
        if message_id:
            if entry.is_kept and self._poster.is_hidden(where):
                return None
            try:
                await self._messages.edit(where, message_id, card)
                return message_id
            except NotPosted as failure:
                if not entry.is_kept or failure.code not in (UNKNOWN_MESSAGE, ARCHIVED):
                    raise
        if self._poster.is_forbidden(where):
            return await self._messages.follow_up(where, card) if kind.by_token else None
        return await self._poster.post(where, card, str(entry.nonce))

    async def _failed(self, entry: OutboxEntry, made: Outgoing, failure: NotPosted) -> float | None:
        if failure.code == EDITED_TOO_OFTEN:
            return self._services.now() + EDIT_AGAIN_SECONDS
        if not failure.permanent:
            return self._services.now() + RETRY_SECONDS
        if made.refused:
            return await made.refused(failure)
        if entry.is_kept:
            # A permission can come back, but a deleted channel cannot.
            return None if failure.code == UNKNOWN_CHANNEL else PARKED
        await outbox.done(self._services, entry)
        return None
