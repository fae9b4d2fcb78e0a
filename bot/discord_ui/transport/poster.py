"""Everything that the bot does in a channel unprompted, with its own token and permissions."""

import hashlib
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord

from bot.app.core.places import Where
from bot.discord_ui.transport.messages import Message
from bot.discord_ui.transport.send_errors import SEND_ERRORS, NotPosted, describe
from bot.discord_ui.transport.thread_requests import ThreadRequests
from bot.discord_ui.transport.traffic import Traffic
from bot.presenter.cards import Card
from bot.presenter.wording.sentences import Wording

logger = logging.getLogger(__name__)


def is_obfuscated(channel: discord.abc.GuildChannel) -> bool:
    """A channel that the bot cannot view arrives with an overwrite that says nothing of who can.

    discord.py drops the flag that marks it, but that overwrite keeps the bot out too.
    """
    return not channel.permissions_for(channel.guild.me).view_channel


class Poster:
    """Each method that sends raises NotPosted. Whoever calls it keeps the work stored, and tries
    again later unless the refusal is permanent."""

    def __init__(self, client: discord.Client, traffic: Traffic) -> None:
        self._client = client
        self.traffic = traffic
        self.threads = ThreadRequests(client, self._sending)
        self.permission_changes: Counter[int] = Counter()
        """For each server, how often Discord has reported something that could open a channel."""

    async def post(self, where: Where, card: Card, key: str) -> int:
        """The message's ID. Discord drops a second message with this `key` for a few minutes."""
        nonce = hashlib.sha256(f"{where.channel_id} {key}".encode()).hexdigest()[:25]
        message = await Message.of(card, self._may(where).embed_links)
        async with self._sending("post", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            sent = await channel.send(**message.to_send(), nonce=nonce)
        if not message.has_words_of(sent):
            # Discord answered with the earlier message, and things have changed since that.
            try:
                await self.edit(where, sent.id, card)
            except NotPosted as failure:
                if not failure.permanent:
                    raise
        return sent.id

    async def edit(self, where: Where, message_id: int, card: Card) -> None:
        message = await Message.of(card, self._may(where).embed_links)
        async with self._sending("edit", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            await channel.get_partial_message(message_id).edit(**message.to_edit())

    async def delete(self, where: Where, message_id: int) -> None:
        async with self._sending("delete", where.channel_id):
            channel = self._client.get_partial_messageable(where.channel_id)
            await channel.get_partial_message(message_id).delete()

    async def look_at(self, where: Where, message_id: int) -> None:
        """Deleted messages are not reported, so this is the way to know that one is there."""
        async with self._sending("look", where.channel_id):
            await self._client.http.get_message(where.channel_id, message_id)

    def thread_parent(self, where: Where) -> Where | None:
        """Where a new thread for this channel would go: in it, or for a thread, beside it.

        Beside a private thread there is no place, since the bot's threads are public.
        """
        channel = self._channel(where)
        if isinstance(channel, discord.Thread) and channel.is_private():
            return None
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel) or parent.guild.unavailable:
            return None
        may = parent.permissions_for(parent.guild.me)
        allowed = may.create_public_threads and may.send_messages_in_threads
        return Where(where.server_id, parent.id) if allowed else None

    async def is_closed(self, where: Where, member: discord.abc.Snowflake | None = None) -> bool:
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
            if channel.is_private() and member and await self._is_outside(channel, member):
                return True
            channel = channel.parent
        if isinstance(channel, discord.abc.GuildChannel) and isinstance(member, discord.Member):
            return not (is_obfuscated(channel) or channel.permissions_for(member).view_channel)
        return False

    async def _is_outside(self, thread: discord.Thread, member: discord.abc.Snowflake) -> bool:
        """Whoever opened a private thread can put their opponent out of it."""
        with suppress(NotPosted):
            async with self._sending("look", thread.id):
                try:
                    await thread.fetch_member(member.id)
                except discord.NotFound:
                    return True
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

    def is_forbidden(self, where: Where) -> bool:
        """Whether posting would be refused, by the cache, which lacks archived threads."""
        guild = self._client.get_guild(where.server_id)
        if guild is None or guild.unavailable:
            return True
        channel = self._channel(where)
        locked = isinstance(channel, discord.Thread) and channel.locked
        return channel is not None and not locked and not self.may_post(where)

    def is_hidden(self, where: Where) -> bool:
        """Whether even an edit would be refused, by the cache."""
        guild = self._client.get_guild(where.server_id)
        return guild is None or guild.unavailable or not self._may(where).view_channel

    def wording(self, where: Where, language: str) -> Wording:
        return Wording(language, can_attach=self.may_attach(where))

    def has(self, where: Where, permission: str) -> bool:
        return self._channel(where) is not None and getattr(self._may(where), permission)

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
