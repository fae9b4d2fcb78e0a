"""How a request to Discord can fail."""

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""OSError includes the TimeoutError of a request that is still under way."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
NAME_REFUSED = (20031, 200001)
EDITED_TOO_OFTEN = 30046
ALREADY_ANSWERED = 40060
ARCHIVED = 50083
HAS_A_THREAD = 160004
LOCKED = 160005
THREAD_LIMIT = 160006
UPLOADS_RESTRICTED = 400001


class NotPosted(Exception):
    """Discord did not do it, or has not done it yet, and that has been logged."""

    def __init__(self, error: BaseException | None = None) -> None:
        super().__init__()
        self.code = getattr(error, "code", None)
        self.permanent = error is not None and is_permanent(error)
        # Where the bot merely lacks access, commands still work.
        self.channel_closed = self.code in (UNKNOWN_CHANNEL, LOCKED)


class OutOfReach(NotPosted):
    """Discord was not asked, because the bot is not in that chat or server."""

    def __init__(self) -> None:
        super().__init__()
        self.permanent = True


def is_permanent(error: BaseException) -> bool:
    """Whether asking again would only be refused again, which Discord punishes."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


def cannot_edit(error: discord.HTTPException) -> bool:
    """Whether a new message would work: this one is deleted, edited too often, or archived."""
    return error.code in (UNKNOWN_MESSAGE, EDITED_TOO_OFTEN, ARCHIVED)


def describe(error: BaseException) -> str:
    """For the log. An error's own text can hold an address with an interaction's token."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__
