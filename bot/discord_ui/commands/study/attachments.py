"""Fetches a file that somebody has sent."""

import discord

from bot.app.errors import Reason
from bot.discord_ui.send_errors import SEND_ERRORS
from bot.records.errors import Flaw
from bot.records.formats import MAX_FILE_BYTES
from bot.rules.errors import Refusal


async def content_of(file: discord.Attachment) -> bytes:
    if file.size > MAX_FILE_BYTES:
        raise Refusal(Flaw.FILE_TOO_LARGE)
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal(Reason.UPLOAD_LOST) from None
