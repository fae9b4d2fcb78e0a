"""The live board's web server: its files, signing in and out, and the way to a socket."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.app import sign_ins
from bot.app.core.services import Services
from bot.app.matches.delivery.feed import Feed
from bot.app.sign_ins import Links
from bot.rules.errors import Refusal
from bot.web import probing
from bot.web.address import Address
from bot.web.club.pages import ClubPages
from bot.web.files import page_files
from bot.web.requests import MOST_BYTES
from bot.web.sockets import SILENT_SECONDS, Sockets
from data.errors import StorageError

COOKIE_SECONDS = 400 * 86400
"""This is the most that a browser allows. It is the server that ends a sign-in."""

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _without_visitor(record: logging.LogRecord) -> bool:
    """aiohttp would log a visitor's address, and the text of a header that it cannot read."""
    record.msg, record.args = "a request for the live board failed", ()
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | ConnectionError | None)


logger = logging.getLogger(__name__)
logger.addFilter(_without_visitor)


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
    runner = web.AppRunner(site.application(), access_log=None, logger=logger, shutdown_timeout=2)
    await runner.setup()
    services[Feed].subscribe(site.sockets.changed)
    services[Links].on_forgotten = site.sockets.recheck
    try:
        await web.TCPSite(runner, address.host, address.port).start()
        services[Links].address = str(address)
        yield site.sockets
    finally:
        services[Links].address = ""
        services[Feed].unsubscribe(site.sockets.changed)
        await site.sockets.close()
        await site.clubs.close()
        await runner.cleanup()


class _Site:
    def __init__(
        self, services: Services, address: Address, serves: Callable[[int], bool], mark: str
    ) -> None:
        self._services = services
        self._serves = serves
        self._mark = mark
        self._address = address
        self._files = page_files(services.is_local)
        self.sockets = Sockets(services)
        self.clubs = ClubPages(services, serves, self._files["club/index.html"])
        socket = address.origin.replace("http", "ws", 1)
        self._headers = {
            "Content-Security-Policy": (
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
                f"connect-src 'self' {socket}; base-uri 'none'; form-action 'none'; "
                "frame-ancestors 'none'"
            ),
            "Referrer-Policy": "no-referrer",
            "X-Robots-Tag": "noindex, nofollow",
            "X-Content-Type-Options": "nosniff",
            "Cross-Origin-Resource-Policy": "same-origin",
            probing.HEADER: mark,
        }
        self._is_secure = address.public.scheme == "https"
        if self._is_secure and not address.is_loopback:
            self._headers["Strict-Transport-Security"] = f"max-age={365 * 86400}"
        # Either prefix keeps a plain HTTP page from planting a cookie. The second, which allows no
        # path, also keeps out other subdomains.
        prefix = ("__Secure-" if address.path else "__Host-") if self._is_secure else ""
        self._cookie = f"{prefix}backgammon-"
        """A browser has one for each server in which it is signed in, ending in that one's ID."""

    def application(self) -> web.Application:
        app = web.Application(client_max_size=MOST_BYTES)
        app.on_response_prepare.append(self._add_headers)
        for path in self._address.paths:
            app.router.add_post(f"{path}/sign-in", self._from_the_page(self._sign_in))
            app.router.add_post(f"{path}/sign-out", self._from_the_page(self._sign_out))
            app.router.add_get(f"{path}/socket", self._from_the_page(self._socket))
            app.router.add_routes(self.clubs.routes(path))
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
            try:
                return await handler(request)
            except StorageError as error:
                logger.error("a page is waiting for the database: %s", error)
                raise web.HTTPServiceUnavailable from None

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
            async with asyncio.timeout(SILENT_SECONDS):
                link_secret = (await request.read()).decode(errors="replace")
            server_id, secret = await sign_ins.sign_in(self._services, link_secret)
        except Refusal:
            raise web.HTTPGone from None
        except TimeoutError:
            raise web.HTTPRequestTimeout from None
        if replaced := self._held(request).get(server_id):
            await sign_ins.sign_out(self._services, server_id, replaced)
            self.sockets.reconnect(replaced)
        response = web.Response(status=204)
        self._set_cookie(response, server_id, secret, COOKIE_SECONDS)
        return response

    async def _sign_out(self, request: web.Request) -> web.StreamResponse:
        response = web.Response(status=204)
        for server_id, secret in self._held(request).items():
            await sign_ins.sign_out(self._services, server_id, secret)
            self._set_cookie(response, server_id, "", 0)
            self.sockets.signed_out(secret)
        return response

    def _set_cookie(self, response: web.Response, server_id: int, secret: str, age: int) -> None:
        response.set_cookie(
            f"{self._cookie}{server_id}",
            secret,
            max_age=age,
            path=f"{self._address.path}/",
            secure=self._is_secure,
            httponly=True,
            samesite="Strict",
        )

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        if probing.HEADER in request.headers:
            return await probing.answer(request, self._mark)
        return await self.sockets.serve(request, self._held(request))

    def _held(self, request: web.Request) -> dict[int, str]:
        """Returns the secrets of a browser's sign-ins to our servers, by those servers' IDs."""
        ours = re.compile(self._cookie + "(-?[0-9]{1,19})")
        named = ((ours.fullmatch(name), secret) for name, secret in request.cookies.items())
        held = {int(found[1]): secret for found, secret in named if found}
        return {
            each: secret
            for each, secret in held.items()
            if abs(each) < 2**63 and self._serves(each)
        }
