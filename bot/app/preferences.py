"""What a person and a server have chosen."""

from bot.app.club import Club
from data import servers
from data.servers import Server


async def of_server(club: Club, server_id: int) -> Server:
    return await servers.get(club.db.reader, server_id)
