"""The live board's web server: its files, signing in and out, and the way to a socket."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web

from bot.app import sign_ins
from bot.app.core.services import Services
from bot.app.matches.delivery.feed import Feed
from bot.app.sign_ins import Links
from bot.rules.errors import Refusal
from bot.web import probing
from bot.web.address import Address
from bot.web.files import page_files
from bot.web.sockets import MOST_BYTES, Sockets

COOKIE = re.compile(r"backgammon-([0-9]{1,19})")
"""A browser has one for each server in which it is signed in."""
COOKIE_SECONDS = 400 * 86400
"""This is the most that a browser allows. It is the server that ends a sign-in."""

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serving(
    services: Services,
    address: Address,
    serves: Callable[[int], bool] = lambda server_id: True,
    mark: str = "",
) -> AsyncIterator[Sockets]:
    """Serves the page until the block ends. Raises OSError if it cannot listen.

    `serves` says which servers are this process's, since others may share its database and its
    visitors' cookies. `mark` is what it answers to a probe.
    """
    site = await asyncio.to_thread(_Site, services, address, serves, mark)
    # An access log would hold visitors' addresses, which `/forget` could not reach.
    runner = web.AppRunner(site.application(), access_log=None, shutdown_timeout=2)
    await runner.setup()
    services[Feed].subscribe(site.sockets.changed)
    try:
        await web.TCPSite(runner, address.host, address.port).start()
        services[Links].address = str(address)
        yield site.sockets
    finally:
        services[Links].address = ""
        services[Feed].unsubscribe(site.sockets.changed)
        await site.sockets.close()
        await runner.cleanup()


class _Site:
    def __init__(
        self, services: Services, address: Address, serves: Callable[[int], bool], mark: str
    ) -> None:
        self._services = services
        self._serves = serves
        self._mark = mark
        self._address = address
        self._files = page_files()
        self.sockets = Sockets(services)
        socket = address.origin.replace("http", "ws", 1)
        self._headers = {
            "Content-Security-Policy": (
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                f"connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
                "frame-ancestors 'none'"
            ),
            "Referrer-Policy": "no-referrer",
            "X-Content-Type-Options": "nosniff",
            "Cross-Origin-Resource-Policy": "same-origin",
            probing.HEADER: mark,
        }

    def application(self) -> web.Application:
        app = web.Application(client_max_size=MOST_BYTES)
        app.on_response_prepare.append(self._add_headers)
        for path in self._address.paths:
            app.router.add_post(f"{path}/sign-in", self._from_the_page(self._sign_in))
            app.router.add_post(f"{path}/sign-out", self._from_the_page(self._sign_out))
            app.router.add_get(f"{path}/socket", self._from_the_page(self._socket))
            if path:
                app.router.add_get(path, self._add_slash)
            app.router.add_get(path + "/{name:.*}", self._file)
        return app

    async def _add_headers(self, _: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(self._headers)
        response.headers.setdefault("Cache-Control", "no-store")

    def _from_the_page(self, handler: Handler) -> Handler:
        """Refuses a request that another site's page has made with the visitor's cookies."""

        async def checked(request: web.Request) -> web.StreamResponse:
            if request.headers.get("Origin") != self._address.origin:
                raise web.HTTPForbidden(text=f"Open the board at {self._address}/")
            return await handler(request)

        return checked

    async def _add_slash(self, _: web.Request) -> web.StreamResponse:
        raise web.HTTPPermanentRedirect(f"{self._address}/")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        if (file := self._files.get(request.match_info["name"] or "index.html")) is None:
            raise web.HTTPNotFound
        return file.response(request)

    async def _sign_in(self, request: web.Request) -> web.StreamResponse:
        """The body is a link's secret. The answer is 410 if the link is spent or too old."""
        try:
            link_secret = (await request.read()).decode(errors="replace")
            server_id, secret = await sign_ins.sign_in(self._services, link_secret)
        except Refusal:
            raise web.HTTPGone from None
        if replaced := self._held(request).get(server_id):
            await sign_ins.sign_out(self._services, replaced)
        response = web.Response(status=204)
        self._set_cookie(response, server_id, secret, COOKIE_SECONDS)
        return response

    async def _sign_out(self, request: web.Request) -> web.StreamResponse:
        response = web.Response(status=204)
        for server_id, secret in self._held(request).items():
            await sign_ins.sign_out(self._services, secret)
            self._set_cookie(response, server_id, "", 0)
            self.sockets.signed_out(secret)
        return response

    def _set_cookie(self, response: web.Response, server_id: int, secret: str, age: int) -> None:
        response.set_cookie(
            f"backgammon-{server_id}",
            secret,
            max_age=age,
            path=f"{self._address.path}/",
            secure=self._address.public.scheme == "https",
            httponly=True,
            samesite="Strict",
        )

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if probing.HEADER in request.headers:
            return await probing.answer(request, self._mark)
        return await self.sockets.serve(request, self._held(request))

    def _held(self, request: web.Request) -> dict[int, str]:
        """Returns the secrets of a browser's sign-ins to our servers, by those servers' IDs."""
        named = ((COOKIE.fullmatch(name), secret) for name, secret in request.cookies.items())
        held = {int(found[1]): secret for found, secret in named if found}
        return {
            each: secret for each, secret in held.items() if each < 2**63 and self._serves(each)
        }
