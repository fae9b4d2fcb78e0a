"""Tells whoever was left looking at "Reviewing…" that their review was cut off."""

import logging

import aiohttp
import discord

from bot.app.services import Services
from bot.app.study import progress_notes
from bot.discord_ui.send_errors import SEND_ERRORS, describe, is_permanent
from bot.engine.review_queue import QueueLimit
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal

logger = logging.getLogger(__name__)


async def correct(services: Services, message_id: int) -> None:
    if note := await progress_notes.editable(services, message_id):
        text = Wording(note.language).refusal(Refusal(QueueLimit.REVIEW_CUT_OFF))
        try:
            # A private message can be edited only with its interaction's token.
            async with aiohttp.ClientSession() as session:
                webhook = discord.Webhook.partial(note.application_id, note.token, session=session)
                await webhook.edit_message(message_id, content=text, attachments=[], view=None)
        except SEND_ERRORS as error:
            logger.warning("could not say that a review was cut off: %s", describe(error))
            if not is_permanent(error):
                await progress_notes.put_off(services, message_id)
                return
    await progress_notes.remove(services, message_id)
