"""The least that a server can do with a play: commit one row, and pass it to the other socket.

It commits as the bot does, through aiosqlite, with a write-ahead log and `synchronous=FULL`.
"""

import asyncio
import sys

import aiosqlite
from aiohttp import web


async def main(port: int, path: str) -> None:
    sockets: list[web.WebSocketResponse] = []

    async def relay(request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        sockets.append(socket)
        async for message in socket:
            await db.execute("INSERT INTO plays VALUES (?)", [message.data])
            for other in sockets:
                if other is not socket:
                    await other.send_str(message.data)
        return socket

    async with aiosqlite.connect(path, isolation_level=None) as db:
        await db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE plays (play TEXT)"
        )
        app = web.Application()
        app.router.add_get("/", relay)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", port).start()
        print("ready", flush=True)
        await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]), sys.argv[2]))
