"""Everything that the bot does in a channel unprompted, with its own token and permissions."""

import hashlib
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import discord
from cachetools import FIFOCache

from bot.app.core.places import Where
from bot.discord_ui.transport.messages import Message
from bot.discord_ui.transport.send_errors import (
    SEND_ERRORS,
    UNKNOWN_MESSAGE,
    NotPosted,
    OutOfReach,
    describe,
)
from bot.discord_ui.transport.thread_requests import ThreadRequests
from bot.discord_ui.transport.traffic import EDIT_SECONDS, Banned, Traffic
from bot.presenter.cards import Card
from bot.presenter.wording.sentences import Wording

MEMBER_SECONDS = 1
CLOSED_KEPT = 10_000
PROBE_SECONDS = 2

T = TypeVar("T")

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
        self.threads = ThreadRequests(client, self._request)
        self.closed: FIFOCache[int, None] = FIFOCache(CLOSED_KEPT)
        """The IDs of channels that are known to be deleted or locked."""
        self.permission_changes: Counter[int] = Counter()
        """For each server, how often Discord has reported something that could open a channel."""

    def reaches(self, where: Where) -> bool:
        """In a chat, or a server that lacks the bot user, only an interaction can be answered."""
        return self._client.get_guild(where.server_id) is not None

    def _require_reach(self, where: Where) -> None:
        if not self.reaches(where):
            raise OutOfReach

    async def post(self, where: Where, card: Card, key: str) -> int:
        """The message's ID. Discord drops a second message with this `key` for a few minutes."""
        self._require_reach(where)
        nonce = hashlib.sha256(f"{where.channel_id} {key}".encode()).hexdigest()[:25]
        message = await Message.of(card, self._may(where).embed_links)
        try:
            sent = await self._post(where, message, nonce)
        except NotPosted as failure:
            if failure.code != UNKNOWN_MESSAGE:
                raise
            # The earlier message with this nonce has been deleted.
            sent = await self._post(where, message, secrets.token_hex(12))
        if where.server_id in self.traffic.text_only:
            message = message.without_files()
        if not message.has_words_of(sent):
            # Discord answered with the earlier message, and things have changed since that.
            try:
                await self.edit(where, sent.id, card)
            except NotPosted as failure:
                if not failure.permanent:
                    raise
        return sent.id

    async def _post(self, where: Where, message: Message, nonce: str) -> discord.Message:
        channel = self._client.get_partial_messageable(where.channel_id)
        posting = self.traffic.send_message(
            where.server_id,
            message,
            lambda m: channel.send(**m.to_send(), nonce=nonce),
            about=nonce,
        )
        return await self._outcome("post", where.channel_id, posting)

    async def edit(self, where: Where, message_id: int, card: Card) -> None:
        self._require_reach(where)
        old = self._client.get_partial_messageable(where.channel_id).get_partial_message(message_id)
        editing = self.traffic.send_message(
            where.server_id,
            await Message.of(card, self._may(where).embed_links),
            lambda message: old.edit(**message.to_edit()),
            about=message_id,
            seconds=EDIT_SECONDS,
        )
        await self._outcome("edit", where.channel_id, editing)

    async def delete(self, where: Where, message_id: int) -> None:
        self._require_reach(where)
        request = partial(self._client.http.delete_message, where.channel_id, message_id)
        await self._request("delete", where.channel_id, request)

    async def look_at(self, where: Where, message_id: int) -> None:
        """Deleted messages are not reported, so this is the way to know that one is there."""
        self._require_reach(where)
        request = partial(self._client.http.get_message, where.channel_id, message_id)
        await self._request("look", where.channel_id, request)

    async def can_send(self) -> bool:
        """A long silence may be only one route's rate limit, so another route is asked."""
        if self.traffic.is_silent and not self.traffic.is_busy_with("probe"):
            with suppress(*SEND_ERRORS):
                await self.traffic.send(self._client.application_info, "probe", PROBE_SECONDS)
        return not self.traffic.is_silent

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

    async def can_view(self, where: Where, user_id: int) -> bool:
        """Returns whether a person is sure to see a channel, by the roles that they have now.

        Members are not cached, so Discord is asked. Nobody is sure to see a private thread.
        """
        channel = self._channel(where)
        if isinstance(channel, discord.Thread):
            channel = None if channel.is_private() else channel.parent
        if not isinstance(channel, discord.abc.GuildChannel):
            return False
        if channel.guild.unavailable or is_obfuscated(channel):
            return False
        try:
            request = partial(channel.guild.fetch_member, user_id)
            member = await self.traffic.send(request, f"member {user_id}", MEMBER_SECONDS)
        except SEND_ERRORS:
            return False
        return channel.permissions_for(member).view_channel

    async def is_closed(self, where: Where, member: discord.abc.Snowflake | None = None) -> bool:
        """Whether a channel is gone, locked or hidden from this person. It posts nothing."""
        channel: object = self._channel(where)
        if channel is None and self.reaches(where):
            try:
                request = partial(self._client.fetch_channel, where.channel_id)
                channel = await self._request("look", where.channel_id, request)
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
        try:
            await self.traffic.send(partial(thread.fetch_member, member.id))
        except SEND_ERRORS as error:
            return isinstance(error, discord.NotFound)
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

    def is_worth_trying(self, where: Where) -> bool:
        """Like `may_post`, but true of an archived thread too, which the cache lacks."""
        if self._channel(where):
            return self.may_post(where)
        return where.channel_id not in self.closed and not self.is_forbidden(where)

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
        """Where the bot is not present, one of the readers may not have installed the app."""
        is_present = not self.is_hidden(where)
        return Wording(language, can_attach=self.may_attach(where), has_commands=is_present)

    def has(self, where: Where, permission: str) -> bool:
        return self._channel(where) is not None and getattr(self._may(where), permission)

    def may_attach(self, where: Where) -> bool:
        return self._may(where).attach_files and where.server_id not in self.traffic.text_only

    def _may(self, where: Where) -> discord.Permissions:
        channel = self._channel(where)
        # An archived thread is not cached, so there the only way to know is to try.
        return channel.permissions_for(channel.guild.me) if channel else discord.Permissions.all()

    def _channel(self, where: Where) -> discord.abc.GuildChannel | discord.Thread | None:
        guild = self._client.get_guild(where.server_id)
        return guild.get_channel_or_thread(where.channel_id) if guild else None

    async def _request(
        self,
        what: str,
        channel_id: int,
        request: Callable[[], Awaitable[T]],
        about: Hashable = None,
    ) -> T:
        return await self._outcome(what, channel_id, self.traffic.send(request, about))

    async def _outcome(self, what: str, channel_id: int, sending: Awaitable[T]) -> T:
        try:
            return await sending
        except Banned:
            raise NotPosted from None
        except SEND_ERRORS as error:
            logger.warning("channel %d: could not %s: %s", channel_id, what, describe(error))
            failure = NotPosted(error)
            if failure.channel_closed:
                self.closed[channel_id] = None
            raise failure from None
