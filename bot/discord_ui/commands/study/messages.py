"""Right-click, Apps, Analyse: the position or the match in someone's message."""

from collections.abc import Iterator
from pathlib import PurePath

import discord
from discord import app_commands

from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.discord_ui.commands.declaring import COMMANDS
from bot.discord_ui.commands.study import reviews
from bot.discord_ui.commands.study.attachments import as_position
from bot.discord_ui.commands.study.positions import show_analysis
from bot.discord_ui.interactions.requests import Request
from bot.records.errors import PositionCause
from bot.records.ids.pasted_ids import find_id
from bot.rules.errors import Refusal
from bot.rules.match import Match

# A larger file is nearly always a match, so it is fetched once, for its review.
MAX_POSITION_BYTES = 1_000_000
_MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".mp4", ".mov", ".webm", ".ogg"}


@app_commands.context_menu(name="Analyse")
async def analyse_message(interaction: discord.Interaction, message: discord.Message) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.DIAGRAMS)
    found = await _subject(request, message)
    if isinstance(found, discord.Attachment):
        await reviews.review_file(request, found)
    else:
        await show_analysis(request, found)


COMMANDS.append(analyse_message)


async def _subject(request: Request, message: discord.Message) -> Match | discord.Attachment:
    """Returns the first position, or the first file that may be a match record."""
    # What was forwarded is in a snapshot.
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    if match := find_id("\n".join(text for part in parts for text in _texts(part))):
        return match
    for file in (file for part in parts for file in part.attachments if not _is_media(file)):
        if file.size > MAX_POSITION_BYTES:
            return file
        try:
            return await as_position(request, file)
        except Refusal as refusal:
            if refusal.cause not in (PositionCause.WHOLE_MATCH, PositionCause.NO_POSITION):
                raise
            # Discord turns a paste that is too long for a message into `message.txt`.
            is_text = file.filename.lower().endswith(".txt")
            if refusal.cause is PositionCause.WHOLE_MATCH or not is_text:
                return file
    raise Refusal(Cause.NOTHING_IN_MESSAGE)


def _texts(part: discord.Message | discord.MessageSnapshot) -> Iterator[str]:
    yield part.content
    for embed in part.embeds:
        fields = [text for field in embed.fields for text in (field.name, field.value)]
        yield from filter(None, [embed.title, embed.description, *fields, embed.footer.text])


def _is_media(file: discord.Attachment) -> bool:
    return file.width is not None or PurePath(file.filename).suffix.lower() in _MEDIA
