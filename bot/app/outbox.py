"""The outbox: which message shows what, and which messages are still to be sent.

A feature says that a card is out of date, or asks for a post, in the transaction that causes it.
Sending is a job, for which the front end makes the card from how things stand by then. Boards are
not here, since a move's own request sends its board; see `matches/delivery`.

The bot is not in a chat, and can only answer there. So nothing is queued for one, except
what goes `by_token`, which follows up its latest interaction or waits for the next.
"""

import json
from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.app.core import codec
from bot.app.core.errors import Cause
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.rules.errors import Refusal
from data import outbox
from data.storage.database import Named, Reader, Transaction

ANSWER_WITHIN = 3
"""How long the request that made a change has to show it, before a job does."""

Facts = Mapping[str, Any]
Delivered = Callable[[Transaction], Awaitable[None]]
"""What a feature stores once its message is in the channel, such as the start of a wait."""


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    """A row of the outbox."""

    id: int
    kind: str
    server_id: int
    subject_id: int
    is_kept: bool
    channel_id: int | None
    message_id: int | None
    facts: Facts
    nonce: int
    """It stays the same until a post has been noted, so that Discord drops a repeated one."""
    shown_at: float
    revision: int | None
    """That of the job that sends it. It is None for a kept card that is current."""

    @classmethod
    def of(cls, row: Named) -> "OutboxEntry":
        facts = json.loads(row["facts"])
        return codec.from_row(row | {"subject_id": row["subject"], "facts": facts}, cls)

    @property
    def where(self) -> Where:
        return Where(self.server_id, self.channel_id or 0)


@dataclass(frozen=True, slots=True)
class MessageKind:
    name: str
    """It is stored with each entry, so changing it takes a migration."""
    about: Subject
    at_once: int = 4
    by_token: bool = False
    """Whether it can be sent with an interaction's token, which reaches a chat too."""

    @property
    def job(self) -> JobKind:
        return JobKind(self.name, Subject.MESSAGE, self.at_once)

    async def first(self, db: Reader, subject_id: int) -> OutboxEntry | None:
        row = await outbox.first(db, self.name, subject_id)
        return OutboxEntry.of(row) if row else None

    async def all_about(self, db: Reader, subject_id: int) -> list[OutboxEntry]:
        return [OutboxEntry.of(row) for row in await outbox.all_about(db, self.name, subject_id)]


@dataclass(frozen=True, slots=True)
class KeptCard(MessageKind):
    """One message for each subject, which is edited as that changes."""

    gap: float = 0
    """Changes are gathered into one edit every so many seconds."""

    async def outdate(self, db: Transaction, subject_id: int, at: float) -> None:
        """Has the card brought up to date, or posted if it has no message, from this time."""
        if entry := await self.first(db, subject_id):
            await self.job.schedule_by(db, entry.id, max(at, min(entry.shown_at, at) + self.gap))
        else:
            await outbox.add(db, self.name, self.about, subject_id, at, is_kept=True)

    async def let_go(self, db: Transaction, subject_id: int) -> None:
        """Leaves its message as it stands. If the card is outdated again, it gets a new one."""
        if entry := await self.first(db, subject_id):
            await remove(db, entry)

    async def take_down(self, db: Transaction, subject_id: int, at: float) -> None:
        """Has its message deleted, if it has one."""
        if (entry := await self.first(db, subject_id)) and entry.message_id:
            await remove(db, entry)
            channel_id = entry.where.channel_id
            await REPLACED_CARD.rewrite(db, entry.server_id, channel_id, entry.message_id, {}, at)

    async def adopt(
        self, db: Transaction, subject_id: int, where: Where, message_id: int, now: float
    ) -> None:
        """Makes a message that was posted in another way this card's, in place of any it had."""
        if (old := await self.first(db, subject_id)) and old.message_id != message_id:
            await self.take_down(db, subject_id, now)
        await outbox.add(
            db,
            self.name,
            self.about,
            subject_id,
            None,
            is_kept=True,
            channel_id=where.channel_id,
            message_id=message_id,
        )


@dataclass(frozen=True, slots=True)
class OneOff(MessageKind):
    """A message that is posted, rewritten or deleted once."""

    async def post(self, db: Transaction, subject_id: int, facts: Facts, at: float) -> None:
        """A subject's posts arrive in order. One that waits for another follows it at once."""
        await outbox.add(
            db,
            self.name,
            self.about,
            subject_id,
            at,
            reaches_chats=self.by_token,
            facts=_written(facts),
        )

    async def rewrite(
        self,
        db: Transaction,
        subject_id: int,
        channel_id: int,
        message_id: int,
        facts: Facts,
        at: float,
        player_id: int | None = None,
    ) -> None:
        """Has a message rewritten or deleted. The entry goes if its player is forgotten."""
        await outbox.add(
            db,
            self.name,
            self.about,
            subject_id,
            at,
            reaches_chats=self.by_token,
            channel_id=channel_id,
            message_id=message_id,
            facts=_written(facts),
            player_id=player_id,
        )


REPLACED_CARD = OneOff("replaced card", Subject.SERVER)
"""The earlier message of a kept card that has been posted afresh. It is deleted."""


def _written(facts: Facts) -> str:
    return json.dumps(facts, separators=(",", ":"))


async def load(db: Reader, entry_id: int) -> OutboxEntry:
    if (row := await outbox.get(db, entry_id)) is None:
        raise Refusal(Cause.GONE)
    return OutboxEntry.of(row)


async def unposted(db: Reader, server_id: int, kinds: Collection[str]) -> list[OutboxEntry]:
    """Returns a server's entries of these kinds that have no message yet, the oldest first."""
    return [OutboxEntry.of(row) for row in await outbox.unposted(db, server_id, kinds)]


async def of_message(db: Reader, message_id: int) -> OutboxEntry | None:
    row = await outbox.of_message(db, message_id)
    return OutboxEntry.of(row) if row else None


async def remove(db: Transaction, entry: OutboxEntry) -> None:
    """Removes an entry, and has the post that was waiting behind it sent."""
    await outbox.remove(db, entry.id, entry.nonce)
    if entry.message_id is None and (row := await outbox.first(db, entry.kind, entry.subject_id)):
        await JobKind(entry.kind, Subject.MESSAGE).schedule(db, row["id"], 0)


async def rewritten(db: Transaction, messages: Iterable[tuple[int, Facts]]) -> None:
    """Removes the entries of messages that a request has rewritten before their job could."""
    await outbox.remove_for(db, [(message_id, _written(facts)) for message_id, facts in messages])


async def done(services: Services, entry: OutboxEntry, delivered: Delivered | None = None) -> None:
    """Notes that a one-off message has been sent or given up."""
    async with services.db.transaction() as db:
        await remove(db, entry)
        if delivered:
            await delivered(db)


async def not_wanted(services: Services, entry: OutboxEntry) -> None:
    """Drops a one-off message that had nothing to say, unless it was asked for again meanwhile."""
    async with services.db.transaction() as db:
        if (row := await outbox.get(db, entry.id)) and row["revision"] == entry.revision:
            await remove(db, entry)


async def shown(
    services: Services,
    kind: KeptCard,
    entry: OutboxEntry,
    where: Where,
    message_id: int,
    keep_replaced: bool = False,
    delivered: Delivered | None = None,
) -> None:
    """Notes that a message shows a kept card as it stood when `entry` was read."""
    async with services.db.transaction() as db:
        now, current = services.now(), await kind.first(db, entry.subject_id)
        if current is None or current.nonce != entry.nonce:
            # The feature let go of the card while it was being sent.
            return
        await outbox.note_shown(db, entry.id, where.channel_id, message_id, now)
        await kind.job.finish(db, entry.id, entry.revision, now + kind.gap)
        old_id = entry.message_id
        if old_id and old_id != message_id and entry.where == where and not keep_replaced:
            await REPLACED_CARD.rewrite(db, entry.server_id, where.channel_id, old_id, {}, now)
        if delivered:
            await delivered(db)
