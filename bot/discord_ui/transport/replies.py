"""Answers one interaction, whether or not it had to be deferred.

A deferral fixes its message's privacy. So a command is deferred as its answer is expected to be,
and an answer of the other kind, such as a move's refusal, deletes the deferral and follows up.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot.app.core.errors import Cause
from bot.app.core.places import Where
from bot.discord_ui.transport.messages import Message
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import (
    ALREADY_ANSWERED,
    ARCHIVED,
    SEND_ERRORS,
    UNKNOWN_MESSAGE,
    NotPosted,
    describe,
)
from bot.discord_ui.transport.traffic import WAIT_SECONDS
from bot.presenter.cards import Card
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, language_of
from bot.rules.errors import Refusal

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Token(NamedTuple):
    """Reaches one message through an interaction, free of the request limit, for 15 minutes."""

    interaction: discord.Interaction
    poster: Poster
    message_id: int
    is_follow_up: bool = False
    ping_id: int | None = None
    """A follow-up that pinged on this message's behalf, and is deleted with it."""

    async def edit(self, card: Card, seconds: float = WAIT_SECONDS) -> None:
        edit: Callable[..., Awaitable[object]] = self.interaction.edit_original_response
        if self.is_follow_up:
            edit = partial(self.interaction.followup.edit_message, self.message_id)
        await self.poster.traffic.send_message(
            _where(self.interaction).server_id,
            await _message(self.interaction, card),
            lambda message: edit(**message.to_edit()),
            about=self.message_id,
            seconds=seconds,
            by_token=True,
        )

    async def delete(self) -> None:
        delete: Callable[[], Awaitable[None]] = self.interaction.delete_original_response
        if self.is_follow_up:
            delete = partial(self.interaction.followup.delete_message, self.message_id)
        await self.poster.traffic.send(delete, by_token=True)
        if self.ping_id:
            with suppress(*SEND_ERRORS):
                await Token(self.interaction, self.poster, self.ping_id, True).delete()


class Sent(NamedTuple):
    id: int
    token: Token | None = None


def _where(interaction: discord.Interaction) -> Where:
    return Where.of(interaction.guild_id, interaction.channel_id or 0)


async def _message(interaction: discord.Interaction, card: Card) -> Message:
    return await Message.of(card, interaction.app_permissions.embed_links)


class Reply:
    def __init__(self, interaction: discord.Interaction, poster: Poster) -> None:
        self._interaction = interaction
        self._poster = poster
        self.where = _where(interaction)
        self.tapped = interaction.message
        """The message whose button or menu was used."""
        self.filled_at = 0
        """When a public deferral was filled, as one of Discord's IDs, which rise with time."""
        self._lock = asyncio.Lock()
        self._thinking = False
        self._edited = False
        self._first_is_hidden = self.on_private_message
        self._status: Sent | None = None
        self._posts = 0

    def afterwards(self) -> "Reply":
        """Returns a reply that only follows up, and leaves this one's messages as they are."""
        later = Reply(self._interaction, self._poster)
        later.tapped = None
        return later

    @property
    def on_public_message(self) -> bool:
        return self.tapped is not None and not self.tapped.flags.ephemeral

    @property
    def on_private_message(self) -> bool:
        return self.tapped is not None and self.tapped.flags.ephemeral

    @property
    def request_id(self) -> int:
        return self._interaction.id

    @property
    def can_attach(self) -> bool:
        restricted = self.where.server_id in self._poster.traffic.text_only
        return self._interaction.app_permissions.attach_files and not restricted

    @property
    def is_kept_private(self) -> bool:
        """Whether Discord hides even a public answer, as it may in a server that lacks the app."""
        asked, may = self._interaction, self._interaction.permissions
        if self.where.is_chat or asked.is_guild_integration():
            return False
        in_thread = isinstance(asked.channel, discord.Thread)
        may_post = may.send_messages_in_threads if in_thread else may.send_messages
        return not (may.use_external_apps and may_post)

    @property
    def has_message(self) -> bool:
        """Whether it has been answered in a way that can be followed up."""
        answered = self._interaction.response.type
        return answered not in (None, discord.InteractionResponseType.autocomplete_result)

    async def follow_up(self, card: Card) -> None:
        """A further private message, which leaves the others as they are."""
        await self._send(card, private=True)

    async def defer(self) -> None:
        """Buys time. A command shows "thinking…" meanwhile, and a tap shows nothing."""
        async with self._lock:
            response = self._interaction.response
            if response.is_done():
                return
            command = self._interaction.command
            private = not (command and command.extras.get("public"))
            try:
                defer = partial(response.defer, ephemeral=private, thinking=self.tapped is None)
                await self._poster.traffic.send(defer, by_token=True)
                self._thinking = self.tapped is None
                self._first_is_hidden |= self._thinking and private
            except SEND_ERRORS as error:
                logger.warning("could not defer: %s", describe(error))

    async def private(self, card: Card) -> Sent:
        """Takes the place of any status that is showing."""
        if self._status is None or self._status.token is None:
            return await self._send(card, private=True)
        await self._reopening(partial(self._status.token.edit, card))
        return self._status

    async def status(self, card: Card) -> None:
        """A private word on how the work is going."""
        self._status = await self.private(card)

    async def public(self, card: Card) -> Sent:
        """Sends a new message to the whole channel, which pings those whom the card names."""
        await self._close_question()
        return await self._send(card, private=False)

    async def share(self, card: Card) -> Sent:
        """A public message from a button on a private one, which stays as it is."""
        await self.defer()
        return await self._send(card, private=False)

    async def edit(self, card: Card) -> Sent:
        """Rewrite the message that was tapped."""
        interaction, tapped = self._interaction, self.tapped
        assert tapped is not None
        card = card if tapped.flags.ephemeral else replace(card, own_link=None)
        message = await _message(interaction, card)
        if self._poster.traffic.is_busy_with(tapped.id):
            # This edit must follow a slow one, and the tap cannot wait for that.
            await self.defer()

        async def edit(message: Message) -> None:
            if interaction.response.is_done():
                await interaction.edit_original_response(**message.to_edit())
            else:
                await interaction.response.edit_message(**message.to_edit())

        send = partial(self._request, message, edit, about=tapped.id)
        async with self._lock:
            await (self._reopening(send) if tapped.flags.ephemeral else send())
        self._edited = True
        return self._sent(tapped.id)

    async def leave_tapped(self) -> Sent:
        """Acknowledge a tap on a message that is about to be deleted."""
        assert self.tapped is not None
        await self.defer()
        self._first_is_hidden = True
        answered = self._interaction.response.is_done()
        return self._sent(self.tapped.id) if answered else Sent(self.tapped.id)

    async def browse(self, card: Card) -> None:
        """Turn the page of a private message. From a public one, open a private copy."""
        if self.on_private_message:
            await self.edit(card)
        else:
            await self.private(card)

    async def acknowledge(self) -> None:
        """End an interaction whose outcome another message has shown."""
        if self.tapped:
            await self._close_question()
            await self.defer()
        elif self._thinking or not self._interaction.response.is_done():
            await self.defer()
            with suppress(*SEND_ERRORS):
                await self._delete_deferral()

    async def _close_question(self) -> None:
        """A private question has been answered, so it goes."""
        if self.on_private_message and not self._edited:
            self._edited = True
            await self.defer()
            try:
                await self._delete_first()
            except SEND_ERRORS as error:
                logger.warning("could not delete a private message: %s", describe(error))

    async def _clear_deferral(self) -> None:
        """A deferral that cannot be deleted is filled with a line that gives nothing away."""
        try:
            await self._delete_deferral()
        except SEND_ERRORS as error:
            logger.warning("could not delete a deferral: %s", describe(error))
            wording = Wording(language_of(self._interaction.locale.value) or ENGLISH)
            filler = await _message(self._interaction, Card(wording.say("reply.separate")))
            try:
                await self._fill(filler)
            except discord.NotFound:
                # The deletion had arrived after all.
                self._thinking = False

    async def _delete_deferral(self) -> None:
        """It raises if that fails, since a private follow-up would then fill a public deferral."""
        try:
            await self._delete_first()
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        self._thinking, self._first_is_hidden = False, True

    async def _delete_first(self) -> None:
        """Deletes the tapped message, or the "thinking…" that began a command's answer."""
        await Token(self._interaction, self._poster, 0).delete()

    async def _send(self, card: Card, private: bool) -> Sent:
        interaction = self._interaction
        card = card if private else replace(card, own_link=None)
        drawn = partial(_message, interaction, card)
        # Drawing waits for a thread, and must not keep a deferral waiting for the lock.
        message = None if interaction.response.is_done() else await drawn()
        async with self._lock:
            if message and not interaction.response.is_done():
                self._first_is_hidden |= private
                return self._sent(await self._answer(message, private))
            if self._thinking:
                if private == self._first_is_hidden:
                    return await self._fill(message or await drawn())
                await self._clear_deferral()
            if not private and self._first_is_hidden and (posted := await self._post(card)):
                return posted
            return await self._follow(message or await drawn(), private)

    async def _follow(self, message: Message, private: bool) -> Sent:
        send = partial(self._interaction.followup.send, ephemeral=private)
        sent = await self._request(message, lambda m: send(**m.to_send(), wait=True))
        return self._sent(sent.id, is_follow_up=True)

    async def _fill(self, message: Message) -> Sent:
        """Puts the answer in the deferral's place."""
        filled = await self._edit_first(message)
        self._thinking, ping_id = False, None
        if not filled.flags.ephemeral:
            self.filled_at = discord.utils.time_snowflake(filled.edited_at or filled.created_at)
            ping_id = await self._ping(message.card) if message.card.ping else None
        return Sent(filled.id, Token(self._interaction, self._poster, filled.id, ping_id=ping_id))

    async def _ping(self, card: Card) -> int | None:
        """Filling a deferral is an edit, which pings nobody, so the lines that name them follow."""
        mentions = [f"<@{user_id}>" for user_id in card.ping]
        named = [line for line in card.text.splitlines() if any(m in line for m in mentions)]
        call = Card("\n".join(named or mentions), ping=card.ping, silent=card.silent)
        try:
            return (await self._follow(await _message(self._interaction, call), private=False)).id
        except SEND_ERRORS as error:
            logger.warning("could not ping: %s", describe(error))
            await self._post(call)
            return None

    async def _post(self, card: Card) -> Sent | None:
        """Discord shows a follow-up as a reply to the interaction's first message. If that is
        private or deleted it looks broken, so a plain post is made instead where one may be."""
        self._posts += 1
        if self._poster.may_post(self.where):
            with suppress(NotPosted):
                key = f"{self._interaction.id} {self._posts}"
                return Sent(await self._poster.post(self.where, card, key))
        return None

    async def _answer(self, message: Message, private: bool) -> int:
        send = partial(self._interaction.response.send_message, ephemeral=private)
        try:
            answer = await self._request(message, lambda m: send(**m.to_send()))
        except discord.HTTPException as error:
            if private or error.code != ALREADY_ANSWERED or self.tapped:
                raise
            # discord.py retried after a server error, but the first try had arrived.
            original = await self._edit_first(message)
            if original.flags.ephemeral:
                raise
            return original.id
        assert answer.message_id is not None
        return answer.message_id

    async def _edit_first(self, message: Message) -> discord.InteractionMessage:
        edit = self._interaction.edit_original_response
        return await self._reopening(lambda: self._request(message, lambda m: edit(**m.to_edit())))

    async def _request(
        self, message: Message, request: Callable[[Message], Awaitable[T]], **options: Any
    ) -> T:
        card = message.card
        is_only_files = card.files and not (card.picture or card.rows or card.panel)

        async def send(message: Message) -> T:
            if is_only_files and not message.card.files:
                raise Refusal(Cause.NO_FILES)
            return await request(message)

        return await self._poster.traffic.send_message(
            self.where.server_id, message, send, by_token=True, **options
        )

    async def _reopening(self, edit: Callable[[], Awaitable[T]]) -> T:
        """Makes an edit, first reopening the thread if it was archived under a private message."""
        try:
            return await edit()
        except discord.HTTPException as error:
            if error.code != ARCHIVED:
                raise
            try:
                await self._poster.threads.set_archived(self.where.channel_id, False)
            except NotPosted:
                raise error from None
        return await edit()

    def _sent(self, message_id: int, is_follow_up: bool = False) -> Sent:
        return Sent(message_id, Token(self._interaction, self._poster, message_id, is_follow_up))
