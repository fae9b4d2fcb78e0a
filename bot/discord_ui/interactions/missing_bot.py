"""Looks after a server that has our commands but not the bot user."""

import asyncio
import logging
from typing import Any

from bot.app.admin import membership
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.presenter.cards import Card
from data.errors import StorageError

logger = logging.getLogger(__name__)


async def note_server(request: Request, handling: asyncio.Task[Any], invite_link: str) -> None:
    """Its interaction shows that the server is there. A manager is told once what is missing."""
    server_id = request.caller.server_id
    try:
        await membership.heard_without_bot(request.services, server_id, from_manager=False)
        if not request.from_manager:
            return
        await asyncio.wait([handling])
        if request.reply.has_message and await membership.heard_without_bot(
            request.services, server_id, from_manager=True
        ):
            told = (await request.own_wording()).say("admin.without_bot", link=invite_link)
            await request.reply.follow_up(Card(told))
    except (StorageError, *SEND_ERRORS) as error:
        logger.warning(
            "server %d lacks the bot user, which is not noted: %r", server_id, type(error)
        )
