"""What the process remembers between runs."""

from bot.app.core.services import Services
from data.storage import notes


async def recall(services: Services, name: str) -> str | None:
    return await notes.get(services.db.reader, name)


async def remember(services: Services, name: str, value: str) -> None:
    async with services.db.transaction() as db:
        await notes.put(db, name, value)
