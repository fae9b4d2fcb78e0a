"""Where every interaction comes in: once each, answered in time, with one error handler."""

import asyncio
import logging
from collections.abc import Coroutine, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.app import tables
from bot.app.club import Club
from bot.app.errors import Reason, Repeated
from bot.discord_ui.courier import Courier
from bot.discord_ui.rate_limits import RateLimits
from bot.discord_ui.recent import Recent
from bot.discord_ui.replies import SEND_ERRORS, describe
from bot.discord_ui.requests import Request
from bot.presenter.cards import Card
from bot.presenter.refusals import refusal_card
from bot.rules.errors import Refusal
from data.errors import StorageError

# Discord gives up on an interaction after 3 seconds.
DEFER_AFTER = 1.5
CLOSE_SECONDS = 6
RECENT_KEPT = 5000

logger = logging.getLogger(__name__)


class Desk:
    def __init__(self, club: Club, courier: Courier) -> None:
        self._club = club
        self._courier = courier
        self._recent: Recent[int, None] = Recent(RECENT_KEPT)
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._limits = RateLimits()
        self._closed = False

    async def admit(self, interaction: discord.Interaction) -> Request | None:
        """Call from the task that will handle it. None means that it is to be ignored."""
        if interaction.id in self._recent or interaction.guild_id is None:
            return None
        self._recent[interaction.id] = None
        request = interaction.extras["request"] = Request(
            interaction, self._club, self._courier, self._limits
        )
        if self._closed:
            await report(request, Refusal(Reason.RESTARTING))
            return None
        task = asyncio.current_task()
        assert task is not None
        self._track(task)
        # Otherwise the two refer to each other, and wait for the garbage collector.
        task.add_done_callback(lambda _: interaction.extras.clear())
        if interaction.type is not discord.InteractionType.autocomplete:
            timer = task.get_loop().call_later(
                DEFER_AFTER, lambda: self._start(request.reply.defer())
            )
            task.add_done_callback(lambda _: timer.cancel())
        return request

    async def close(self) -> None:
        """Turn new interactions away, and finish those in hand. A long review is given up."""
        self._closed = True
        await finish(self._in_hand, within=CLOSE_SECONDS)

    async def drained(self) -> None:
        """Wait until no interaction is in hand."""
        while self._in_hand:
            await asyncio.wait(self._in_hand)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self._track(asyncio.create_task(work))

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)


async def finish(tasks: Iterable[asyncio.Task[Any]], within: float) -> None:
    if running := list(tasks):
        _, late = await asyncio.wait(running, timeout=within)
        for task in late:
            task.cancel()
        await asyncio.gather(*late, return_exceptions=True)


async def report(request: Request, error: BaseException) -> None:
    """A player's mistake gets a private answer; a bug gets an apology and a traceback."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Repeated):
        return
    if isinstance(error, SEND_ERRORS):
        logger.warning("%s was not answered: %s", await _name(request), describe(error))
        return
    voice = await request.own_voice()
    if isinstance(error, Refusal):
        card = refusal_card(voice, error)
    elif isinstance(error, StorageError):
        logger.error("%s was not saved: %s", await _name(request), error)
        card = Card(voice.say("reply.not_saved"))
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        card = refusal_card(voice, Refusal(Reason.UNKNOWN_CONTROL))
    else:
        logger.error("%s failed", await _name(request), exc_info=error)
        card = Card(voice.say("reply.failed"))
    try:
        if isinstance(error, Refusal) and error.cause is Reason.OLD_BOARD:
            # A private question that is out of date gives way to the answer, buttons and all.
            await request.reply.browse(card)
        elif request.interaction.type is not discord.InteractionType.autocomplete:
            await request.reply.private(card)
    except SEND_ERRORS as failure:
        logger.warning("%s was not answered: %s", await _name(request), describe(failure))


async def _name(request: Request) -> str:
    """For the log. What the person typed is left out."""
    data = dict(request.interaction.data or {})
    latest = await tables.latest_here(request.club.db.reader, request.caller)
    where = f"match {latest.row.id}" if latest else f"channel {request.caller.channel_id}"
    return f"{where}: {data.get('name') or data.get('custom_id')}"
