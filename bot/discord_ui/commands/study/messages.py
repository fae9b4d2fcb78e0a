"""Right-click, Apps, Analyse: the position or the match in someone's message."""

from collections.abc import Iterator
from pathlib import PurePath

import discord
from discord import app_commands

from bot.app.errors import Reason
from bot.app.study import hints
from bot.discord_ui.commands.study import reviews
from bot.discord_ui.commands.study.attachments import content_of
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.presenter.study.advice import pasted_card
from bot.records.ids.pasted_ids import Paste, find_paste, prose_in
from bot.rules.errors import Refusal

MAX_TEXT_BYTES = 1_000_000
_MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".mp4", ".mov", ".webm", ".ogg"}


@app_commands.context_menu(name="Analyse")
async def analyse_message(interaction: discord.Interaction, message: discord.Message) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.DIAGRAMS)
    found = await _subject(message)
    if isinstance(found, discord.Attachment):
        await reviews.review_file(request, found)
        return
    advised = await hints.analyse(request.services, request.caller, found.match)
    wording, viewer = await request.own_wording(), await request.viewer()
    await request.reply.private(pasted_card(wording, found, advised, viewer))


async def _subject(message: discord.Message) -> Paste | discord.Attachment:
    """The first ID, or the first file that may be a match record."""
    # What was forwarded is in a snapshot.
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    if paste := find_paste("\n".join(text for part in parts for text in _texts(part))):
        return paste
    for file in (file for part in parts for file in part.attachments if not _is_media(file)):
        prose = prose_in(await content_of(file)) if file.size <= MAX_TEXT_BYTES else None
        if prose is not None and (paste := find_paste(prose)):
            return paste
        # Discord turns a paste that is too long for a message into `message.txt`.
        if prose is None or not file.filename.lower().endswith(".txt"):
            return file
    raise Refusal(Reason.NOTHING_IN_MESSAGE)


def _texts(part: discord.Message | discord.MessageSnapshot) -> Iterator[str]:
    yield part.content
    for embed in part.embeds:
        fields = [text for field in embed.fields for text in (field.name, field.value)]
        yield from filter(None, [embed.title, embed.description, *fields, embed.footer.text])


def _is_media(file: discord.Attachment) -> bool:
    return file.width is not None or PurePath(file.filename).suffix.lower() in _MEDIA
