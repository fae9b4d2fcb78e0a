"""What a person and a server have chosen."""

from dataclasses import asdict, replace
from typing import Any

from bot.app.callers import Caller
from bot.app.parties import Player
from bot.app.servers.server import Server
from bot.app.services import Services
from data import players, servers


async def of_person(services: Services, caller: Caller) -> Player:
    """The defaults for someone unknown: merely looking stores nothing about them."""
    return await caller.player(services.db.reader) or caller.person.unstored()


async def change_own(services: Services, caller: Caller, **changes: Any) -> None:
    """`changes` are fields of Settings."""
    async with services.db.transaction() as db:
        player = await caller.person.enrol(db, caller.server_id)
        await players.update(db, player.id, **asdict(replace(player.settings, **changes)))


async def of_server(services: Services, server_id: int) -> Server:
    return Server.from_row(await servers.get(services.db.reader, server_id))


async def change_server(services: Services, server_id: int, **changes: Any) -> None:
    """`changes` are fields of Server."""
    async with services.db.transaction() as db:
        server = Server.from_row(await servers.get(db, server_id))._replace(**changes)
        await servers.update(db, server_id, language=server.language, threads=server.threads)
