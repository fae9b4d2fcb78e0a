"""How a request to Discord can fail."""

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def is_permanent(error: BaseException) -> bool:
    """Whether asking again would only be refused again, which Discord punishes."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


def cannot_edit(error: discord.HTTPException) -> bool:
    """Whether a new message would work: this one is deleted, edited too often, or archived."""
    return error.code in (10008, 30046, 50083)


def describe(error: BaseException) -> str:
    """For the log. An error's own text can hold an address with an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
