"""Whether the bot can reach a server and its channels, and what happens when it cannot."""

from collections.abc import Callable
from enum import IntEnum

from bot.app.matches import loading
from bot.app.matches.delivery import receipts
from bot.app.matches.table import Parked
from bot.app.servers.server import Shards, Where
from bot.app.services import Services
from data import groups, matches, servers, tournaments

KEEP_REMOVED_SERVER = 30 * 86400


class WithoutBot(IntEnum):
    """A server can have the commands without the bot user. The gateway never lists such a one."""

    NO = 0
    NOTICED = 1
    MANAGER_TOLD = 2


async def channel_gone(services: Services, channel_id: int) -> None:
    for table in loading.readable(await matches.open_at(services.db.reader, channel_id)):
        await receipts.park(services, table)


async def server_away(services: Services, server_id: int) -> None:
    """Nobody can move while a server is in an outage, or without the bot."""
    async with services.db.transaction() as db:
        await matches.park_all(db, server_id, Parked.SERVER_AWAY)


async def resume(services: Services, server_id: int, may_post: Callable[[Where], bool]) -> None:
    """Have the boards of a server's parked matches posted, where there is now reason to try."""
    if parked := await matches.parked_in(services.db.reader, server_id):
        async with services.db.transaction() as db:
            for match_id, channel_id, why in parked:
                if why == Parked.SERVER_AWAY or may_post(Where(server_id, channel_id)):
                    await matches.post_at(db, match_id, services.now())


async def joined(services: Services, server_id: int) -> None:
    server = await servers.get(services.db.reader, server_id)
    if server.removed_at is not None or server.without_bot:
        async with services.db.transaction() as db:
            await servers.update(db, server_id, removed_at=None, without_bot=WithoutBot.NO)
            # Nothing else retries a card that was refused while the bot was out of the server.
            await tournaments.show_unfinished(db, server_id, services.now())
            await groups.show_lobbies(db, server_id, services.now())


async def removed(services: Services, server_id: int) -> None:
    """This starts the 30 days after which its data goes. Any interaction from it ends them."""
    async with services.db.transaction() as db:
        server = await servers.get(db, server_id)
        if server.removed_at is None:
            await servers.update(db, server_id, removed_at=services.now())
            # One that never had the bot user is probably still playing.
            if not server.without_bot:
                await matches.park_all(db, server_id, Parked.SERVER_AWAY)


async def heard_without_bot(services: Services, server_id: int, from_manager: bool) -> bool:
    """An interaction has come from an unlisted server. True the one time to tell a manager."""
    server = await servers.get(services.db.reader, server_id)
    wanted = WithoutBot.MANAGER_TOLD if from_manager else WithoutBot.NOTICED
    if server.removed_at is None and server.without_bot >= wanted:
        return False
    async with services.db.transaction() as db:
        before = (await servers.get(db, server_id)).without_bot
        await servers.update(db, server_id, removed_at=None, without_bot=max(before, wanted))
    return before < wanted is WithoutBot.MANAGER_TOLD


async def compare_with_gateway(services: Services, shards: Shards, listed: set[int]) -> None:
    """The bot can be removed from a server, or added again, while it is down or reconnecting."""
    for server in await servers.on_shards(services.db.reader, shards):
        if server.id not in listed and server.removed_at is None:
            await removed(services, server.id)
        elif server.id in listed and (server.removed_at is not None or server.without_bot):
            await joined(services, server.id)


async def long_removed(services: Services, shards: Shards) -> list[int]:
    cutoff = services.now() - KEEP_REMOVED_SERVER
    return await servers.removed_before(services.db.reader, cutoff, shards)


async def erase(services: Services, server_id: int) -> None:
    """In many small transactions, so that a large server holds up nobody's move."""
    more = True
    while more:
        async with services.db.transaction() as db:
            still_removed = (await servers.get(db, server_id)).removed_at is not None
            more = still_removed and await servers.erase_some(db, server_id)
