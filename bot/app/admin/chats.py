"""How long a chat is kept. Discord never says that one has been left, so only disuse ends it."""

from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from data.club import servers

KEEP_UNUSED_CHAT = 365 * 86400
RENEW_SECONDS = 86400
"""Uses that come sooner than this after the one that was stored cost no write."""

ERASE_CHAT = JobKind("erase chat", Subject.SERVER, at_once=1)


async def note_use(services: Services, chat_id: int) -> None:
    """Starts a chat's year afresh, since somebody there has used the bot."""
    now, used_at = services.now(), await servers.used_at(services.db.reader, chat_id)
    if used_at is None or abs(now - used_at) >= RENEW_SECONDS:
        async with services.db.transaction() as db:
            await servers.update(db, chat_id, used_at=now)
            await ERASE_CHAT.schedule(db, chat_id, _kept_until(now))


async def erase(services: Services, chat_id: int) -> float | None:
    """Erases an unused chat in many small transactions, so that it holds up nobody's move."""
    while True:
        async with services.db.transaction() as db:
            if (used_at := await servers.used_at(db, chat_id)) is None:
                return None
            if services.now() < _kept_until(used_at):
                return _kept_until(used_at)
            if not await servers.erase_some(db, chat_id):
                return None


def _kept_until(used_at: float) -> float:
    """The last use may have come nearly a day after the one that was stored."""
    return used_at + RENEW_SECONDS + KEEP_UNUSED_CHAT
