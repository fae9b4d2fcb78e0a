"""The one error handler, for commands, buttons, menus and autocomplete."""

import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.app.core.errors import Cause, Repeated
from bot.app.games import open_games
from bot.app.matches.delivery import receipts
from bot.app.matches.table import BoardRef, Table
from bot.discord_ui.interactions.answers import lead_on
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import tap_of
from bot.discord_ui.transport.send_errors import SEND_ERRORS, describe
from bot.presenter.cards import Card
from bot.presenter.refusals import refusal_card
from bot.presenter.taps import Done, Key
from bot.rules.errors import Refusal
from data.errors import StorageError

logger = logging.getLogger(__name__)


async def report(request: Request, error: BaseException) -> None:
    """A player's mistake gets a private answer; a bug gets an apology and a traceback."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, Repeated):
        return
    if isinstance(error, SEND_ERRORS):
        request.poster.traffic.failed(error)
        logger.warning("%s was not answered: %s", await _name(request), describe(error))
        return
    wording = await request.own_wording()
    if isinstance(error, Refusal):
        card = refusal_card(wording, error)
        request.boards.stop_lagging(request.where)
    elif isinstance(error, StorageError):
        request.services.now.stall()
        logger.error("%s was not saved: %s", await _name(request), error)
        card = Card(wording.say("reply.not_saved"))
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        card = refusal_card(wording, Refusal(Cause.UNKNOWN_CONTROL))
    else:
        logger.error("%s failed", await _name(request), exc_info=error)
        card = Card(wording.say("reply.failed"))
    try:
        if isinstance(error, Refusal) and error.cause is Cause.OLD_BOARD:
            await _answer_a_late_tap(request, card)
        elif request.interaction.type is not discord.InteractionType.autocomplete:
            await request.reply.private(card)
    except SEND_ERRORS as failure:
        logger.warning("%s was not answered: %s", await _name(request), describe(failure))


async def _answer_a_late_tap(request: Request, refusal: Card) -> None:
    """Brings a private board or a chat's up to date, or else shows the refusal."""
    tap = tap_of(request) if request.reply.tapped else None
    tap = tap.pad if isinstance(tap, Key) else tap.play if isinstance(tap, Done) else tap
    ref: BoardRef | None = getattr(tap, "ref", None)
    if ref and (message := request.reply.tapped) and message.flags.ephemeral:
        with suppress(Refusal):
            await receipts.refuse_if_lost(request.services, ref.match_id, message.id)
            table = await open_games.numbered(request.services, ref.match_id, request.caller)
            if await lead_on(request, table, "more.too_late"):
                return
    elif message_id := request.caller.message_id:
        table_here = await open_games.shown_in(request.services, request.where, message_id)
        if isinstance(table_here, Table) and await request.boards.catch_up_through(
            request.reply, table_here
        ):
            return
    await request.reply.browse(refusal)
    if ref and (message_id := request.caller.message_id):
        # A kill can leave a copy of a board that is not tracked.
        await request.boards.delete_if_stray(ref, request.where, message_id)


async def _name(request: Request) -> str:
    """For the log. What the person typed is left out."""
    data = dict(request.interaction.data or {})
    number = await open_games.latest_number(request.services, request.caller)
    where = f"match {number}" if number else f"channel {request.caller.channel_id}"
    # The rest of a button's ID may be somebody's user ID, which `/forget` could not reach in a log.
    verb = str(data.get("custom_id")).partition(":")[0]
    return f"{where}: {data.get('name') or verb}"
