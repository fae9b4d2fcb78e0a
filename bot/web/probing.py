"""Finds out which process a public address leads to.

Each process has a random mark, which is no secret. It is in a header of every response, and a
socket that is opened with that header is sent the mark and closed.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp
from aiohttp import web

from bot.web.address import Address

HEADER = "Backgammon-Process"
WAIT_SECONDS = 10


async def answer(request: web.Request, mark: str) -> web.StreamResponse:
    socket = web.WebSocketResponse(timeout=1, max_msg_size=256, compress=False)
    await socket.prepare(request)
    await socket.send_str(mark)
    await socket.close()
    return socket


@asynccontextmanager
async def standing_in(address: Address, mark: str) -> AsyncIterator[None]:
    """Answers probes, and nothing else, where the bot would. Raises OSError if it cannot listen."""

    async def page(_: web.Request) -> web.StreamResponse:
        return web.Response(headers={HEADER: mark, "Cache-Control": "no-store"})

    async def socket(request: web.Request) -> web.StreamResponse:
        if HEADER not in request.headers or request.headers.get("Origin") != address.origin:
            raise web.HTTPForbidden
        return await answer(request, mark)

    app = web.Application()
    for path in address.paths:
        app.add_routes([web.get(f"{path}/", page), web.get(f"{path}/socket", socket)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, address.host, address.port).start()
        yield
    finally:
        await runner.cleanup()


async def mark_on_page(address: Address) -> str | None:
    async with _session() as session, session.get(f"{address}/", allow_redirects=False) as page:
        page.raise_for_status()
        return page.headers.get(HEADER)


async def mark_on_socket(address: Address) -> str:
    url, headers = f"{address}/socket", {HEADER: "?", "Origin": address.origin}
    async with _session() as session, session.ws_connect(url, headers=headers) as socket:
        return str((await socket.receive(WAIT_SECONDS)).data)


def _session() -> aiohttp.ClientSession:
    return aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=WAIT_SECONDS))
