"""Fetches a file that somebody has sent."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.study import uploads
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.send_errors import SEND_ERRORS
from bot.records.errors import RecordCause
from bot.records.reading import MAX_FILE_BYTES
from bot.rules.errors import Refusal
from bot.rules.match import Match

T = TypeVar("T")


async def as_record(
    request: Request,
    file: discord.Attachment,
    read: Callable[[Services, Caller, bytes], Awaitable[T]],
) -> T:
    if file.size > MAX_FILE_BYTES:
        raise Refusal(RecordCause.FILE_TOO_LARGE)
    with request.services.reviews.holding(file.size):
        return await read(request.services, request.caller, await content_of(file))


async def as_position(request: Request, file: discord.Attachment) -> Match:
    return await as_record(
        request, file, lambda services, _, content: uploads.read_position_file(services, content)
    )


async def content_of(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except SEND_ERRORS:
        raise Refusal(Cause.UPLOAD_LOST) from None
