"""Everything that the bot does in a channel unprompted, with its own token and permissions."""

import hashlib
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.discord_ui.posting.messages import Message
from bot.discord_ui.send_errors import SEND_ERRORS, describe, is_permanent
from bot.presenter.cards import Card

# Unknown channel, missing access, locked thread.
_CHANNEL_CLOSED = (10003, 50001, 160005)

logger = logging.getLogger(__name__)


class NotPosted(Exception):
    """Discord did not do it, and that has been logged."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(describe(error))
        self.permanent = is_permanent(error)
        self.channel_closed = getattr(error, "code", None) in _CHANNEL_CLOSED


class Poster:
    """Each method that sends raises NotPosted. Whoever calls it keeps the work stored, and tries
    again later unless the refusal is permanent."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def post(self, channel_id: int, card: Card, key: str) -> int:
        """The message's ID. Discord drops a second message with this `key` for a few minutes."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        message = await Message.of(card)
        with _sending("post", channel_id):
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**message.to_send(), nonce=nonce)).id

    async def edit(self, channel_id: int, message_id: int, card: Card) -> None:
        message = await Message.of(card)
        with _sending("edit", channel_id):
            channel = self._client.get_partial_messageable(channel_id)
            await channel.get_partial_message(message_id).edit(**message.to_edit())

    async def open_thread(self, channel: discord.TextChannel, message_id: int, name: str) -> int:
        with _sending("open a thread", channel.id):
            return (await channel.create_thread(name=name, message=discord.Object(message_id))).id

    def may_post(self, server_id: int, channel_id: int) -> bool:
        """By the cached permissions, so that no refused request is repeated in vain."""
        channel = self._channel(server_id, channel_id)
        if channel is None:
            return False
        may = channel.permissions_for(channel.guild.me)
        if isinstance(channel, discord.Thread):
            return may.send_messages_in_threads and not channel.locked
        return may.send_messages

    def may_attach(self, server_id: int, channel_id: int) -> bool:
        channel = self._channel(server_id, channel_id)
        # An archived thread is not cached, so there the only way to know is to try.
        return channel is None or channel.permissions_for(channel.guild.me).attach_files

    def _channel(
        self, server_id: int, channel_id: int
    ) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self._client.get_guild(server_id)
        return guild.get_channel_or_thread(channel_id) if guild else None


@contextmanager
def _sending(what: str, channel_id: int) -> Iterator[None]:
    try:
        yield
    except SEND_ERRORS as error:
        logger.warning("channel %d: could not %s: %s", channel_id, what, describe(error))
        raise NotPosted(error) from None
