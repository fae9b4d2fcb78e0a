"""Everything that the bot does in a channel unprompted, with its own token and permissions."""

import hashlib
import logging
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Final

import discord

from bot.app.servers.server import Where
from bot.discord_ui.posting.messages import Message
from bot.discord_ui.posting.traffic import Traffic
from bot.discord_ui.send_errors import SEND_ERRORS, describe, is_permanent
from bot.presenter.cards import Card

# Unknown channel and locked thread. Where the bot merely lacks access, commands still work.
_CHANNEL_CLOSED = (10003, 160005)
_HAS_A_THREAD = 160004
# The longest that Discord offers, as a move may take three days.
THREAD_IDLE_MINUTES: Final = 10080

logger = logging.getLogger(__name__)


class NotPosted(Exception):
    """Discord did not do it, and that has been logged."""

    def __init__(self, error: BaseException | None = None) -> None:
        super().__init__()
        self.permanent = error is not None and is_permanent(error)
        self.code = getattr(error, "code", None)
        self.channel_closed = self.code in _CHANNEL_CLOSED


class Poster:
    """Each method that sends raises NotPosted. Whoever calls it keeps the work stored, and tries
    again later unless the refusal is permanent."""

    def __init__(self, client: discord.Client, traffic: Traffic) -> None:
        self._client = client
        self.traffic = traffic

    async def post(self, where: Where, card: Card, key: str) -> int:
        """The message's ID. Discord drops a second message with this `key` for a few minutes."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        message = await Message.of(card, self._may(where).embed_links)
        async with self._sending("post", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            return (await channel.send(**message.to_send(), nonce=nonce)).id

    async def edit(self, where: Where, message_id: int, card: Card) -> None:
        message = await Message.of(card, self._may(where).embed_links)
        async with self._sending("edit", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            await channel.get_partial_message(message_id).edit(**message.to_edit())

    async def delete(self, where: Where, message_id: int) -> None:
        async with self._sending("delete", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            await channel.get_partial_message(message_id).delete()

    async def open_thread(
        self, parent: Where, message_id: int, name: str, user_ids: Iterable[int]
    ) -> int:
        """A thread has the ID of the message that it hangs from, so asking twice makes one.

        The people are added, which puts the thread in their list of channels.
        """
        http = self._client.http
        try:
            async with self._sending("open a thread", parent.channel_id):
                await http.start_thread_with_message(
                    parent.channel_id,
                    message_id,
                    name=name[:100],
                    auto_archive_duration=THREAD_IDLE_MINUTES,
                )
        except NotPosted as failure:
            if failure.code != _HAS_A_THREAD:
                raise
        for user_id in user_ids:
            # Being mentioned in it adds a person too, so a failure here only delays that.
            with suppress(NotPosted):
                async with self._sending("add to a thread", message_id):
                    await http.add_user_to_thread(message_id, user_id)
        return message_id

    def thread_parent(self, where: Where) -> Where | None:
        """Where a new thread for this channel would go: in it, or for a thread, beside it."""
        channel = self._channel(where)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel) or parent.guild.unavailable:
            return None
        may = parent.permissions_for(parent.guild.me)
        allowed = may.create_public_threads and may.send_messages_in_threads
        return Where(where.server_id, parent.id) if allowed else None

    async def is_closed(self, where: Where, member: discord.User | discord.Member) -> bool:
        """Whether a channel is gone, locked or hidden from this person. It posts nothing."""
        channel: object = self._channel(where)
        if channel is None:
            try:
                async with self._sending("look", where.channel_id):
                    channel = await self._client.fetch_channel(where.channel_id)
            except NotPosted as failure:
                return failure.channel_closed
        if isinstance(channel, discord.Thread):
            if channel.locked:
                return True
            channel = channel.parent
        if isinstance(channel, discord.abc.GuildChannel) and isinstance(member, discord.Member):
            return not channel.permissions_for(member).view_channel
        return False

    def may_post(self, where: Where) -> bool:
        """By the cached permissions, so that no refused request is repeated in vain."""
        channel = self._channel(where)
        if channel is None or channel.guild.unavailable:
            return False
        may = channel.permissions_for(channel.guild.me)
        if isinstance(channel, discord.Thread):
            return may.send_messages_in_threads and not channel.locked
        return may.send_messages

    def may_attach(self, where: Where) -> bool:
        return self._may(where).attach_files

    def _may(self, where: Where) -> discord.Permissions:
        channel = self._channel(where)
        # An archived thread is not cached, so there the only way to know is to try.
        return channel.permissions_for(channel.guild.me) if channel else discord.Permissions.all()

    def _channel(self, where: Where) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self._client.get_guild(where.server_id)
        return guild.get_channel_or_thread(where.channel_id) if guild else None

    @asynccontextmanager
    async def _sending(self, what: str, channel_id: int) -> AsyncIterator[None]:
        await self.traffic.wait_for_turn()
        if self.traffic.banned:
            raise NotPosted
        try:
            yield
        except SEND_ERRORS as error:
            self.traffic.failed(error)
            logger.warning("channel %d: could not %s: %s", channel_id, what, describe(error))
            raise NotPosted(error) from None
        self.traffic.succeeded()
