"""Whether the bot can reach a server and its channels, and what happens when it cannot."""

from collections.abc import Callable

from bot.app.matches import delivery, store
from bot.app.matches.table import Parked
from bot.app.servers.server import Shards
from bot.app.services import Services
from data import matches, servers

KEEP_REMOVED_SERVER = 30 * 86400


async def channel_gone(services: Services, channel_id: int) -> None:
    for table in store.readable(await matches.open_at(services.db.reader, channel_id)):
        await delivery.park(services, table)


async def server_away(services: Services, server_id: int) -> None:
    """Nobody can move while a server is in an outage, or without the bot."""
    async with services.db.transaction() as db:
        await matches.park_all(db, server_id, Parked.SERVER_AWAY)


async def resume(services: Services, server_id: int, may_post: Callable[[int], bool]) -> None:
    """Have the boards of a server's parked matches posted, where there is now reason to try."""
    if parked := await matches.parked_in(services.db.reader, server_id):
        async with services.db.transaction() as db:
            for match_id, channel_id, why in parked:
                if why == Parked.SERVER_AWAY or may_post(channel_id):
                    await matches.post_at(db, match_id, services.now())


async def set_removed(services: Services, server_id: int, removed: bool) -> None:
    if removed != ((await servers.get(services.db.reader, server_id)).removed_at is not None):
        async with services.db.transaction() as db:
            await servers.update(db, server_id, removed_at=services.now() if removed else None)
            if removed:
                await matches.park_all(db, server_id, Parked.SERVER_AWAY)


async def compare_with_gateway(services: Services, shards: Shards, listed: set[int]) -> None:
    """The bot can be removed from a server, or added again, while it is down."""
    for server in await servers.on_shards(services.db.reader, shards):
        if (server.removed_at is None) != (server.id in listed):
            await set_removed(services, server.id, removed=server.id not in listed)


async def long_removed(services: Services, shards: Shards) -> list[int]:
    cutoff = services.now() - KEEP_REMOVED_SERVER
    return await servers.removed_before(services.db.reader, cutoff, shards)


async def erase(services: Services, server_id: int) -> None:
    async with services.db.transaction() as db:
        await servers.erase(db, server_id)
