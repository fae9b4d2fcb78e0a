"""Whether the bot can reach a server and its channels, and what happens when it cannot."""

from collections.abc import Callable
from enum import IntEnum

from bot.app.core.places import Shards, Where, is_chat
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject, unpark
from bot.app.matches import loading
from bot.app.matches.delivery import receipts
from bot.app.matches.table import SHOW_BOARD, Parked
from data.club import servers
from data.play import matches
from data.storage.database import Transaction

KEEP_REMOVED_SERVER = 30 * 86400

ERASE_SERVER = JobKind("erase server", Subject.SERVER, at_once=1)


class WithoutBot(IntEnum):
    """A server can have the commands without the bot user. The gateway never lists such a one."""

    NO = 0
    NOTICED = 1
    MANAGER_TOLD = 2


async def channel_gone(services: Services, channel_id: int) -> None:
    for table in loading.readable(await matches.open_at(services.db.reader, channel_id)):
        await receipts.park(services, table)


async def server_away(services: Services, server_id: int) -> None:
    """Parks a server's matches, since nobody can move during an outage or without the bot."""
    async with services.db.transaction() as db:
        await _park_all(services, db, server_id)


async def _park_all(services: Services, db: Transaction, server_id: int) -> None:
    for match_id in await matches.park_all(db, server_id, Parked.SERVER_AWAY):
        await SHOW_BOARD.schedule(db, match_id, None)
        receipts.tell_of_clock(services, db, server_id, match_id)


async def resume(services: Services, server_id: int, may_post: Callable[[Where], bool]) -> None:
    """Takes up a server's parked jobs, and its parked matches where there is now reason to try."""
    await unpark(services, server_id)
    if parked := await matches.parked_in(services.db.reader, server_id):
        async with services.db.transaction() as db:
            for match_id, channel_id, why in parked:
                if why == Parked.SERVER_AWAY or may_post(Where(server_id, channel_id)):
                    await SHOW_BOARD.schedule(db, match_id, services.now())


async def joined(services: Services, server_id: int) -> None:
    server = await servers.get(services.db.reader, server_id)
    if server.removed_at is not None or server.without_bot:
        async with services.db.transaction() as db:
            await servers.update(db, server_id, removed_at=None, without_bot=WithoutBot.NO)


async def removed(services: Services, server_id: int) -> None:
    """Starts the 30 days after which a server's data goes. Any interaction from it ends them."""
    async with services.db.transaction() as db:
        server = await servers.get(db, server_id)
        if server.removed_at is None:
            await servers.update(db, server_id, removed_at=services.now())
            await ERASE_SERVER.schedule(db, server_id, services.now() + KEEP_REMOVED_SERVER)
            # One that never had the bot user is probably still playing.
            if not server.without_bot:
                await _park_all(services, db, server_id)


async def heard_without_bot(services: Services, server_id: int, from_manager: bool) -> bool:
    """Notes an interaction from an unlisted server. Returns True the one time to tell a manager."""
    server = await servers.get(services.db.reader, server_id)
    wanted = WithoutBot.MANAGER_TOLD if from_manager else WithoutBot.NOTICED
    if server.removed_at is None and server.without_bot >= wanted:
        return False
    async with services.db.transaction() as db:
        before = (await servers.get(db, server_id)).without_bot
        await servers.update(db, server_id, removed_at=None, without_bot=max(before, wanted))
    if server.removed_at is not None:
        await unpark(services, server_id)
    return before < wanted is WithoutBot.MANAGER_TOLD


async def compare_with_gateway(services: Services, shards: Shards, listed: set[int]) -> None:
    """The bot can be removed from a server, or added again, while it is down or reconnecting."""
    for server in await servers.on_shards(services.db.reader, shards):
        if is_chat(server.id):
            continue
        if server.id not in listed and server.removed_at is None:
            await removed(services, server.id)
        elif server.id in listed and (server.removed_at is not None or server.without_bot):
            await joined(services, server.id)


async def erase(services: Services, server_id: int) -> float | None:
    """Erases a removed server in many small transactions, so that it holds up nobody's move."""
    while True:
        async with services.db.transaction() as db:
            if (removed_at := (await servers.get(db, server_id)).removed_at) is None:
                return None
            if services.now() < removed_at + KEEP_REMOVED_SERVER:
                return removed_at + KEEP_REMOVED_SERVER
            if not await servers.erase_some(db, server_id):
                return None
