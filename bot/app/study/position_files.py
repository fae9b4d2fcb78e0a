"""Reads the position in an uploaded file, in another process, since a file may be large."""

from bot.app.core.services import Services
from bot.records.formats import read_position
from bot.records.ids.pasted_ids import Paste
from bot.rules.errors import Refusal


async def read(services: Services, content: bytes) -> Paste:
    """Raises Refusal."""
    return await services.reviews.check(len(content), _in_worker, content)


def _in_worker(content: bytes) -> Paste:
    try:
        return read_position(content)
    except Refusal as refusal:
        # Its subclasses cannot all be unpickled, and a plain refusal has the same words.
        raise Refusal(refusal.cause, **refusal.facts) from None
