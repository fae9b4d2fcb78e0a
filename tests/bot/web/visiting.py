"""The live board beside a running bot, and browsers that speak its protocol with no page."""

import asyncio
import itertools
import socket
from contextlib import AsyncExitStack
from urllib.parse import parse_qs

import aiohttp
from yarl import URL

from bot.app.core.callers import Caller, Person
from bot.app.core.places import Where
from bot.app.sign_ins import Links
from bot.web.address import Address
from bot.web.server import serving


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def text_of(spans):
    return "".join(span["text"] for span in spans)


class Site:
    def __init__(self, world, path=""):
        port = free_port()
        self.world = world
        self.address = Address(URL(f"http://127.0.0.1:{port}{path}"), "127.0.0.1", port)
        self._browsers = AsyncExitStack()

    async def start(self):
        self._serving = AsyncExitStack()
        served = serving(self.world.services, self.address)
        self.sockets = await self._serving.enter_async_context(served)

    async def stop(self):
        await self._serving.aclose()

    async def close(self):
        await self._browsers.aclose()
        await self.stop()

    def link(self, member, match_id=None, channel=None):
        """A link such as /open would give in this channel."""
        channel = channel or self.world.channel
        where = Where.of(channel.guild.id, channel.id)
        caller = Caller(Person(member.id, member.name, member.name), *where)
        return self.world.services[Links].make(caller, match_id)

    async def browser(self):
        jar = aiohttp.CookieJar(unsafe=True)
        session = aiohttp.ClientSession(cookie_jar=jar, headers={"Origin": self.address.origin})
        return Browser(self.address, await self._browsers.enter_async_context(session))

    async def visit(self, member, match_id=None):
        """Signs a browser in and opens a table, by default the latest."""
        browser, match_id = await self.browser(), match_id or (await self.world.table()).id
        assert await browser.sign_in(self.link(member)) == 204
        await browser.connect()
        await browser.open(match_id)
        return browser


class Browser:
    def __init__(self, address, session):
        self.address, self.session = address, session
        self.received, self._unread, self._ids = [], [], itertools.count(1)

    async def sign_in(self, link, **options):
        secret = parse_qs(URL(link).fragment)["key"][0]
        async with self.session.post(f"{self.address}/sign-in", data=secret, **options) as answer:
            return answer.status

    async def connect(self, **options):
        self.socket = await self.session.ws_connect(f"{self.address}/socket", **options)

    async def next(self, *types):
        """Returns the next message of one of these types, or None if the socket has closed."""
        async with asyncio.timeout(30):
            while not (found := [each for each in self._unread if each["type"] in types]):
                message = await self.socket.receive()
                if message.type is not aiohttp.WSMsgType.TEXT:
                    return None
                self.received.append(message.json())
                self._unread.append(self.received[-1])
        self._unread.remove(found[0])
        if found[0]["type"] == "table":
            self.table = found[0]
        return found[0]

    async def open(self, match_id):
        await self.socket.send_json({"type": "open", "table": match_id})
        return await self.next("table", "refused")

    async def ask(self, type, **fields):
        await self.socket.send_json({"type": type, "id": next(self._ids), **fields})
        return await self.next("done", "refused")

    async def act(self, type, **fields):
        return await self.ask(type, moment=self.table["moment"], **fields)

    async def press(self, label, card=None):
        buttons = card["buttons"] if card else self.table["controls"] + self.table["options"]
        return await self.act("tap", tap=next(b["tap"] for b in buttons if b["label"] == label))
