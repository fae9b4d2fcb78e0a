"""What a person and a server have chosen."""

from typing import Any

from bot.app.club import Caller, Club
from data import players, servers
from data.players import Player
from data.servers import Server


async def of_person(club: Club, caller: Caller) -> Player:
    """The defaults for someone unknown: merely looking stores nothing about them."""
    return await caller.player(club.db.reader) or caller.person.stranger()


async def change_own(club: Club, caller: Caller, **changes: Any) -> None:
    async with club.db.transaction() as db:
        player = await caller.person.enrol(db, caller.server_id)
        await players.update(db, player.id, **changes)


async def of_server(club: Club, server_id: int) -> Server:
    return await servers.get(club.db.reader, server_id)


async def change_server(club: Club, server_id: int, **changes: Any) -> None:
    async with club.db.transaction() as db:
        await servers.update(db, server_id, **changes)
