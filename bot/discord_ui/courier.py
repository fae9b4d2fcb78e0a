"""Shows each match's latest board once, and shrinks the one before."""

import asyncio
import hashlib
import logging
import time
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.app import challenges, delivery, tables
from bot.app.challenges import Challenge
from bot.app.club import Club
from bot.app.delivery import Receipt, Update
from bot.app.tables import BoardRef, Table
from bot.discord_ui.messages import Message
from bot.discord_ui.recent import Recent
from bot.discord_ui.replies import SEND_ERRORS, Reply, Sent, describe, is_permanent
from bot.presenter.boards import board_card, interlude_card, record_card
from bot.presenter.cards import Card
from bot.presenter.challenges import challenge_card
from bot.presenter.voice import Voice
from data.errors import StorageError
from data.old_boards import OldBoard

TOKEN_SECONDS = 14 * 60
BOARDS_KEPT = 2000

logger = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self._client = client
        self._club = club
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tokens: Recent[int, tuple[Sent, float]] = Recent(BOARDS_KEPT)
        self._sent: Recent[int, BoardRef] = Recent(BOARDS_KEPT)
        # Boards that are out, until the database has been told: they must not go out again.
        self._receipts: dict[int, Receipt] = {}
        self._noting = asyncio.Lock()
        self._shrunk: list[int] = []

    def lock(self, match_id: int) -> asyncio.Lock:
        """Held while a match's board is being sent or edited."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    def has_sent(self, ref: BoardRef) -> bool:
        """True from the start of the send, which is before the database knows of it."""
        return self._sent.get(ref.match_id) == ref

    async def show(self, match_id: int, reply: Reply | None = None, again: bool = False) -> None:
        """Post the board if the channel is behind, or `again` anyway. Failures are retried."""
        async with self.lock(match_id):
            if match_id in self._receipts:
                await self._note(match_id)
            noted = match_id not in self._receipts
            table = await tables.load(self._club.db.reader, match_id)
            update = await delivery.update_for(self._club, table)
            up_to_date = table.row.post_at is None or not noted
            if up_to_date and not again:
                if reply:
                    await reply.acknowledge()
                return
            try:
                message_id = await self._send(update, reply)
            except SEND_ERRORS as error:
                await self._failed(table, error, reply is None and is_permanent(error))
                return
            receipt = self._receipts[match_id] = Receipt(table.row.seq, message_id)
            await self._note(match_id)
        old = receipt.replaced
        if old and reply and reply.tapped and reply.tapped.id == old.message_id:
            self._tokens.pop(old.message_id, None)
            self._shrunk.append(old.message_id)
        elif old:
            await self.shrink(old, _record_of(update))

    async def _send(self, update: Update, reply: Reply | None) -> int:
        table = update.table
        can_attach = reply.can_attach if reply else self._can_attach(table)
        voice = Voice(table.server.language, can_attach=can_attach)
        interlude, card = interlude_card(voice, update), board_card(voice, update)
        if reply and not update.unshown and table.row.message_id:
            card = replace(card, ping=())
        self._sent[table.id] = table.ref
        if reply is None:
            key = f"{table.ref}{table.row.channel_id}{table.row.message_id}"
            if interlude:
                await self.post(table.row.channel_id, interlude, f"before {key}")
            return await self.post(table.row.channel_id, card, key)
        on_the_board = reply.tapped is not None and reply.tapped.id == table.row.message_id
        if on_the_board and delivery.is_only_a_roll(update.unshown):
            # The same player goes on, so there is nobody to ping and nothing yet to record.
            sent = await reply.edit(card)
        else:
            if on_the_board:
                await reply.edit(_record_of(update))
            if interlude:
                await reply.public(interlude)
            sent = await reply.public(card)
        self._tokens[sent.id] = sent, time.monotonic() + TOKEN_SECONDS
        return sent.id

    def _can_attach(self, table: Table) -> bool:
        guild = self._client.get_guild(table.server.id)
        channel = guild.get_channel_or_thread(table.row.channel_id) if guild else None
        # An archived thread is not cached, so there the only way to know is to try.
        return channel is None or channel.permissions_for(channel.guild.me).attach_files

    async def _note(self, match_id: int) -> None:
        """Tell the database of this match's receipt, unless it went with another's."""
        async with self._noting:
            try:
                if match_id in self._receipts:
                    await delivery.shown(self._club, self._receipts)
            except StorageError as error:
                logger.warning("match %d: its board is posted but not noted: %s", match_id, error)

    async def _failed(self, table: Table, error: BaseException, for_good: bool) -> None:
        logger.warning("match %d: its board was not posted: %s", table.id, describe(error))
        self._sent.pop(table.id, None)
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await (delivery.park if for_good else delivery.postpone)(self._club, table)

    async def shrink(self, board: OldBoard, record: Card | None = None) -> None:
        if record is None and board.from_seq == 0:
            challenge = await challenges.load(self._club.db.reader, board.match_id)
            record = challenge_card(Voice(challenge.server.language), challenge)
        elif record is None:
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
    """What the message that the channel last saw becomes."""
    table, voice = update.table, Voice(update.table.server.language)
    if table.row.shown_seq == 0:
        return challenge_card(voice, Challenge(table.row, table.server, *table.players))
    return record_card(voice, table, update.unshown)
