"""Shows each match's latest board once."""

import asyncio
import hashlib
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

import discord

from bot.app import delivery, tables
from bot.app.club import Club
from bot.app.delivery import Receipt, Update
from bot.app.tables import BoardRef, Table
from bot.discord_ui.messages import Message
from bot.discord_ui.recent import Recent
from bot.discord_ui.replies import SEND_ERRORS, Reply, describe, is_permanent
from bot.discord_ui.shrinker import Shrinker, record_of
from bot.presenter.boards import board_card, interlude_card
from bot.presenter.cards import Card
from bot.presenter.voice import Voice
from data.errors import StorageError

BOARDS_KEPT = 2000

logger = logging.getLogger(__name__)


class Courier:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self._client = client
        self._club = club
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.shrinker = Shrinker(client, club)
        self._sent: Recent[int, BoardRef] = Recent(BOARDS_KEPT)
        # Boards that are out, until the database has been told: they must not go out again.
        self._receipts: dict[int, Receipt] = {}
        self._noting = asyncio.Lock()
        # Refusals that could not be written down yet. Discord punishes asking again.
        self._refused: set[int] = set()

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
            if (table.row.post_at is None or not noted) and not again:
                if reply:
                    await reply.acknowledge()
                return
            if reply is None and match_id in self._refused:
                await self._failed(table, for_good=True)
                return
            update = await delivery.update_for(self._club, table)
            try:
                message_id = await self._send(update, reply)
            except SEND_ERRORS as error:
                logger.warning("match %d: its board was not posted: %s", match_id, describe(error))
                await self._failed(table, for_good=reply is None and is_permanent(error))
                return
            self._refused.discard(match_id)
            receipt = self._receipts[match_id] = Receipt(table.row.seq, message_id)
            await self._note(match_id)
        old = receipt.replaced
        if old and reply and reply.tapped and reply.tapped.id == old.message_id:
            self.shrinker.done(old)
        elif old:
            await self.shrinker.shrink(old, record_of(update))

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
                await reply.edit(record_of(update))
            if interlude:
                await reply.public(interlude)
            sent = await reply.public(card)
        self.shrinker.remember(sent)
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

    async def _failed(self, table: Table, for_good: bool) -> None:
        self._sent.pop(table.id, None)
        if for_good:
            self._refused.add(table.id)
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await (delivery.park if for_good else delivery.postpone)(self._club, table)
            self._refused.discard(table.id)

    async def post(self, channel_id: int, card: Card, key: str) -> int:
        """Discord drops a second message with the same `key` for a few minutes."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(channel_id)
        return (await channel.send(**(await Message.of(card)).to_send(), nonce=nonce)).id
