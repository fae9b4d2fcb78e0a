"""Shows each match's latest board once, and shrinks the one before."""

import asyncio
import hashlib
import logging
import time
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.app import delivery
from bot.app.club import Club
from bot.app.delivery import Update
from bot.discord_ui.messages import Message
from bot.discord_ui.replies import SEND_ERRORS, Reply, Sent, describe, is_permanent
from bot.presenter.boards import board_card, record_card
from bot.presenter.cards import Card
from bot.presenter.voice import Voice
from data.errors import StorageError
from data.old_boards import OldBoard

TOKEN_SECONDS = 14 * 60
TOKENS_KEPT = 2000

logger = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self._client = client
        self._club = club
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tokens: dict[int, tuple[Sent, float]] = {}
        # Boards that went out while the database could not be told: they must not go out again.
        self._unrecorded: dict[int, tuple[Update, int]] = {}
        self._shrunk: list[int] = []

    def lock(self, match_id: int) -> asyncio.Lock:
        """Held while a match's board is being sent or edited."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def show(self, match_id: int, reply: Reply | None = None, again: bool = False) -> None:
        """Post the board if the channel is behind, or `again` anyway. Failures are retried."""
        async with self.lock(match_id):
            if unrecorded := self._unrecorded.get(match_id):
                await self._record(*unrecorded)
            update = await delivery.update_for(self._club, match_id)
            up_to_date = update.table.row.post_at is None or match_id in self._unrecorded
            if up_to_date and not again:
                if reply:
                    await reply.acknowledge()
                return
            try:
                message_id = await self._send(update, reply)
            except SEND_ERRORS as error:
                await self._failed(match_id, error, for_good=reply is None and is_permanent(error))
                return
            old = await self._record(update, message_id)
        if old and reply and reply.tapped and reply.tapped.id == old.message_id:
            self._tokens.pop(old.message_id, None)
            self._shrunk.append(old.message_id)
        elif old:
            await self.shrink(old, _record_of(update))

    async def _send(self, update: Update, reply: Reply | None) -> int:
        table = update.table
        card = board_card(Voice(table.server.language), update)
        if not update.unshown:
            card = replace(card, ping=())
        if reply is None:
            key = f"{table.ref}{table.row.channel_id}{table.row.message_id}"
            return await self.post(table.row.channel_id, card, key)
        if reply.tapped and reply.tapped.id == table.row.message_id:
            await reply.edit(_record_of(update))
        sent = await reply.public(card)
        self._tokens[sent.id] = sent, time.monotonic() + TOKEN_SECONDS
        if len(self._tokens) > TOKENS_KEPT:
            del self._tokens[next(iter(self._tokens))]
        return sent.id

    async def _record(self, update: Update, message_id: int) -> OldBoard | None:
        match_id = update.table.id
        try:
            old = await delivery.shown(self._club, update.table, message_id)
        except StorageError as error:
            logger.warning("match %d: its board is posted but not noted: %s", match_id, error)
            self._unrecorded[match_id] = update, message_id
            return None
        self._unrecorded.pop(match_id, None)
        return old

    async def _failed(self, match_id: int, error: BaseException, for_good: bool) -> None:
        logger.warning("match %d: its board was not posted: %s", match_id, describe(error))
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await (delivery.park if for_good else delivery.postpone)(self._club, match_id)

    async def shrink(self, board: OldBoard, record: Card | None = None) -> None:
        if record is None:
            table, happened = await delivery.record_of(self._club, board)
            record = record_card(Voice(table.server.language), table, happened)
        if await self.rewrite(board.channel_id, board.message_id, record):
            self._shrunk.append(board.message_id)

    async def forget_shrunk(self) -> None:
        """Done in batches, to keep a third write out of every move."""
        if done := self._shrunk[:]:
            await delivery.shrunk(self._club, done)
            del self._shrunk[: len(done)]

    async def post(self, channel_id: int, card: Card, key: str) -> int:
        """Discord drops a second message with the same `key` for a few minutes."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(channel_id)
        return (await channel.send(**(await Message.of(card)).to_send(), nonce=nonce)).id

    async def rewrite(self, channel_id: int, message_id: int, card: Card) -> bool:
        """False when it failed and is worth another try."""
        message = await Message.of(card)
        sent, expiry = self._tokens.pop(message_id, (None, 0.0))
        if sent and time.monotonic() < expiry:
            with suppress(*SEND_ERRORS):
                await sent.edit(**message.to_edit())
                return True
        channel = self._client.get_partial_messageable(channel_id)
        try:
            await channel.get_partial_message(message_id).edit(**message.to_edit())
        except SEND_ERRORS as error:
            logger.info("message %d was not rewritten: %s", message_id, describe(error))
            return is_permanent(error)
        return True


def _record_of(update: Update) -> Card:
    return record_card(Voice(update.table.server.language), update.table, update.unshown)
