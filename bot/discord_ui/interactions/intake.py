"""Where every interaction comes in: once each, and answered in time."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import discord
from cachetools import FIFOCache

from bot.app import sign_ins
from bot.app.admin import chats, membership
from bot.app.core import settings
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.jobs.runner import finish
from bot.app.matches.delivery import pacing
from bot.app.sign_ins import Links
from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.interactions.failures import report
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.presenter.cards import Card
from bot.rules.errors import Refusal
from data.errors import StorageError

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER = 1.5
CLOSE_SECONDS = 6
RECENT_KEPT = 5000

logger = logging.getLogger(__name__)


class Intake:
    def __init__(
        self,
        services: Services,
        poster: Poster,
        boards: Boards,
        sender: Sender,
        invite_if_missing: Callable[[int], str | None],
    ) -> None:
        """`invite_if_missing` gives the invite link for a server that lacks the bot user."""
        self._invite_if_missing = invite_if_missing
        self._services = services
        self._poster = poster
        self._boards = boards
        self._sender = sender
        self._recent: FIFOCache[int, None] = FIFOCache(RECENT_KEPT)
        self.running: set[asyncio.Task[Any]] = set()
        self._closed = False

    async def admit(self, interaction: discord.Interaction) -> Request | None:
        """Call from the task that will handle it. None means that it is to be ignored."""
        if interaction.id in self._recent or interaction.channel_id is None:
            return None
        self._recent[interaction.id] = None
        request = interaction.extras["request"] = Request(
            interaction, self._services, self._poster, self._boards, self._sender
        )
        if self._closed:
            await report(request, Refusal(Cause.RESTARTING))
            return None
        task = asyncio.current_task()
        assert task is not None
        self._track(task)
        # Break the reference cycle between the request and its interaction.
        task.add_done_callback(lambda _: interaction.extras.clear())
        if interaction.type is not discord.InteractionType.autocomplete:
            timer = task.get_loop().call_later(
                DEFER_AFTER, lambda: self._start(request.reply.defer())
            )
            task.add_done_callback(lambda _: timer.cancel())
            if not self._poster.reaches(request.where):
                self._start(_catch_up(request, task))
        if interaction.guild_id:
            request.invite_link = self._invite_if_missing(interaction.guild_id)
        else:
            self._start(_keep_chat(request))
        if request.invite_link:
            self._start(_note_missing_bot(request, task))
        is_command = interaction.type is discord.InteractionType.application_command
        if self._services[Links].address:
            self._start(_renew_sign_ins(request, is_command))
        # Taps are left out, since waiting here could change the order in which they count.
        if is_command:
            with suppress(StorageError):  # A command that needs storage reports the fault itself.
                await settings.refresh_name(self._services, request.caller)
        return request

    async def close(self) -> None:
        """Turn new interactions away, and finish those in hand. Reviews are given up."""
        self._closed = True
        self._services.reviews.abandon()
        await finish(self.running, within=CLOSE_SECONDS)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._track(asyncio.create_task(work))

    def _track(self, task: asyncio.Task[Any]) -> None:
        self.running.add(task)
        task.add_done_callback(self.running.discard)


async def _renew_sign_ins(request: Request, is_command: bool) -> None:
    with suppress(StorageError):  # Their next use tries again.
        await sign_ins.note_use(request.services, request.caller, is_command)


async def _catch_up(request: Request, handling: asyncio.Task[Any]) -> None:
    """Follows an answer with whatever its channel has missed, where the bot cannot post."""
    await asyncio.wait([handling])
    if not request.reply.has_message:
        return
    request.boards.messages.remember_channel(request.reply)
    try:
        for table in await pacing.tables_here(request.services, request.caller):
            await request.boards.catch_up_through(request.reply.afterwards(), table)
        await request.sender.send_waiting(request.where.server_id)
    except (Refusal, StorageError) as error:
        logger.warning("channel %d did not catch up: %r", request.where.channel_id, error)


async def _keep_chat(request: Request) -> None:
    with suppress(StorageError):  # Its next use tries again.
        await chats.note_use(request.services, request.caller.server_id)


async def _note_missing_bot(request: Request, handling: asyncio.Task[Any]) -> None:
    """Notes a server that has our commands but not the bot user, and tells a manager once."""
    server_id = request.caller.server_id
    try:
        await membership.heard_without_bot(request.services, server_id, from_manager=False)
        # A server that has not installed the app has asked for nothing.
        if not (request.from_manager and request.interaction.is_guild_integration()):
            return
        await asyncio.wait([handling])
        if request.reply.has_message and await membership.heard_without_bot(
            request.services, server_id, from_manager=True
        ):
            told = (await request.own_wording()).say("admin.without_bot", link=request.invite_link)
            await request.reply.follow_up(Card(told))
    except (StorageError, *SEND_ERRORS) as error:
        logger.warning(
            "server %d lacks the bot user, which is not noted: %r", server_id, type(error)
        )
