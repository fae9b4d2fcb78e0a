"""Notes what a group table's message has shown, and finds the tables that need attention."""

from dataclasses import replace

from bot.app.groups.group import EDIT_GAP, Group, load, save_unseen
from bot.app.servers.server import Shards
from bot.app.services import Services
from data import groups
from data.database import Transaction

RETRY_SECONDS = 10
SET_ASIDE_SECONDS = 300


async def behind(services: Services, shards: Shards) -> list[int]:
    return await groups.waiting(services.db.reader, "show_at", services.now(), shards)


async def due(services: Services, shards: Shards) -> list[int]:
    return await groups.waiting(services.db.reader, "due_at", services.now(), shards)


async def current(services: Services, group_id: int) -> Group:
    return await load(services.db.reader, group_id)


async def lobby_shown(services: Services, seen: Group, message_id: int | None) -> None:
    async with services.db.transaction() as db:
        group = await once_shown(db, seen, services.now())
        await save_unseen(db, replace(group, message_id=message_id))


async def once_shown(db: Transaction, seen: Group, now: float) -> Group:
    """The stored table, as it is to be saved now that its message shows it as it was `seen`."""
    group = await load(db, seen.id)
    show_at = None if group.revision == seen.revision else now + EDIT_GAP
    return replace(group, shown_at=now, show_at=show_at)


async def put_off_showing(services: Services, group_id: int) -> None:
    async with services.db.transaction() as db:
        if (await load(db, group_id)).show_at is not None:
            await groups.update(db, group_id, {"show_at": services.now() + RETRY_SECONDS})


async def set_aside(services: Services, group_id: int) -> None:
    async with services.db.transaction() as db:
        await groups.delay(db, group_id, services.now() + SET_ASIDE_SECONDS)
