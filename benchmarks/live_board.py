"""The live board's server: one play beside a bare relay, 500 tables, and what it costs when off."""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from statistics import median
from typing import Any

import aiohttp

from benchmarks.load import ANSWER_SECONDS
from benchmarks.rig import BARE, BOT, ROOT, Rig, Seats, rig
from benchmarks.rows import Row
from bot.app import sign_ins
from bot.app.core.callers import Caller, Person
from bot.app.core.services import Services
from bot.app.sign_ins import Links
from data.play import matches
from tests.bot.web.visiting import free_port

TABLES, PLAY_EVERY, ROUNDS = 500, 10, 4
RELAY_SECONDS = 1
PING_SECONDS = 3


class Page:
    """It sends what a visible page does: a heartbeat, and `seen` for each state."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse[Any]) -> None:
        self.socket = socket
        self.state: dict[str, Any] = {}
        self.graph: dict[str, Any] = {}
        self.moved_at = 0.0
        self._heard = asyncio.Event()

    async def listen(self) -> None:
        async for message in self.socket:
            heard = json.loads(message.data)
            assert heard["type"] != "refused", heard
            if heard["type"] == "graph":
                self.graph = heard
            elif heard["type"] == "table":
                if heard["moment"] != self.state.get("moment"):
                    self.moved_at = time.perf_counter()
                self.state = heard
                await self.socket.send_json({"type": "seen", "moment": heard["moment"]})
            self._heard.set()
        raise AssertionError("a page's socket was closed")

    async def beat(self) -> None:
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self.socket.send_str("ping")

    async def ready(self, past: str | None = None) -> None:
        """Waits for a state other than `past`, and for its graph if it is to play."""
        while (moment := self.state.get("moment")) in (None, past) or (
            self.state["mayPlay"] and self.graph.get("moment") != moment
        ):
            self._heard.clear()
            await self._heard.wait()


async def _play(pages: list[Page]) -> float:
    """Returns the seconds from Done until the opponent's page has the new state."""
    mover, other = pages if pages[0].state["mayPlay"] else pages[::-1]
    moment, nodes, steps = mover.state["moment"], mover.graph["nodes"], []
    edges = nodes[0]
    while edges:
        start, _, die, _, after = edges[len(nodes) % len(edges)]
        steps.append([start, die])
        edges = nodes[after]
    began = time.perf_counter()
    await mover.socket.send_json({"type": "play", "id": 1, "moment": moment, "steps": steps})
    async with asyncio.timeout(60):
        await other.ready(moment)
        await mover.ready(moment)
    return other.moved_at - began


@asynccontextmanager
async def _at_pages(tables: int, in_chat: int = 0) -> AsyncIterator[tuple[Rig, list[list[Page]]]]:
    """Starts the bot, and opens both pages at each table but the last `in_chat`."""
    port, cookies = free_port(), {}
    origin = f"http://127.0.0.1:{port}"

    async def sign_in(services: Services, server_id: int) -> None:
        for match_id in range(1, tables + 1):
            found = await matches.get(services.db.reader, match_id)
            assert found and found.opponent
            for row in (found.challenger, found.opponent):
                person = Person(row.user_id or 0, row.name, row.name)
                link = services[Links].make(Caller(person, server_id, found.row.channel_id), None)
                _, secret = await sign_ins.sign_in(services, link.partition("key=")[2])
                cookies[match_id, row.id] = f"backgammon-{server_id}={secret}"

    settings = {"BACKGAMMON_WEB_URL": origin, "BACKGAMMON_WEB_LISTEN": str(port)}
    async with (
        rig(BOT, tables + in_chat, sign_in, settings=settings) as bot,
        aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session,
        asyncio.TaskGroup() as group,
    ):
        pages, tasks = [], []
        for (match_id, _), cookie in cookies.items():
            headers = {"Cookie": cookie, "Origin": origin}
            page = Page(await session.ws_connect(f"{origin}/socket", headers=headers))
            tasks += [group.create_task(page.listen()), group.create_task(page.beat())]
            await page.socket.send_json({"type": "open", "table": match_id})
            await page.ready()
            pages.append(page)
        yield bot, [pages[at : at + 2] for at in range(0, len(pages), 2)]
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def _bare_relay() -> AsyncIterator[list[aiohttp.ClientWebSocketResponse[Any]]]:
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "benchmarks.bare_relay", str(port), f"{folder}/relay.db"),
            cwd=ROOT,
            stdout=asyncio.subprocess.PIPE,
        )
        try:
            assert process.stdout and await process.stdout.readline()
            async with aiohttp.ClientSession() as session:
                yield [await session.ws_connect(f"http://127.0.0.1:{port}/") for _ in range(2)]
        finally:
            process.kill()
            await process.wait()


async def relay() -> AsyncIterator[Row]:
    """The two take turns, each after the same pause, so that drift falls on both alike."""
    message = json.dumps({"type": "play", "id": 1, "moment": "1:1:0", "steps": [[13, 6], [8, 1]]})
    ours, bare = [], []
    async with _at_pages(10) as (bot, tables), _bare_relay() as (sender, receiver):
        for pages in tables * 30:
            await bot.at_rest()
            ours.append(1000 * await _play(pages))
            await bot.at_rest()
            began = time.perf_counter()
            await sender.send_str(message)
            await receiver.receive()
            bare.append(1000 * (time.perf_counter() - began))
    yield Row("From Done to the opponent's page", median(ours[60:]), median(bare[60:]), "ms", 6)


async def many_pages() -> AsyncIterator[Row]:
    relays: list[float] = []
    answers: list[float] = []

    async def keep_playing(pages: list[Page], first_at: float) -> None:
        for number in range(ROUNDS):
            await asyncio.sleep(first_at + number * PLAY_EVERY - time.perf_counter())
            relays.append(await _play(pages))

    async def keep_typing(seats: Seats) -> None:
        for _ in range(ROUNDS * PLAY_EVERY):
            answers.append((await seats.move()).latency)
            await asyncio.sleep(1)

    async with _at_pages(TABLES, in_chat=2) as (bot, tables):
        began, used = time.perf_counter(), bot.processor_time()
        await asyncio.gather(
            *(keep_playing(each, began + PLAY_EVERY * n / TABLES) for n, each in enumerate(tables)),
            *map(keep_typing, bot.tables[TABLES:]),
        )
        busy = (bot.processor_time() - used) / (time.perf_counter() - began)
        name = f"{TABLES} tables on pages: slowest of {len(relays)} relays"
        yield Row(name, max(relays), RELAY_SECONDS, "s", at_most=1)
        yield Row(f"  the median ({busy:.0%} busy, {bot.memory():.0f} MB)", median(relays), 1, "s")
        name = f"  slowest of {len(answers)} answers in the chat meanwhile"
        yield Row(name, max(answers), ANSWER_SECONDS, "s", at_most=1)


async def page_off() -> AsyncIterator[Row]:
    """`load.one_move` holds the idle memory with the page off to its target."""
    port = free_port()
    on = {"BACKGAMMON_WEB_URL": f"http://127.0.0.1:{port}", "BACKGAMMON_WEB_LISTEN": str(port)}
    taken: dict[str, list[tuple[float, float]]] = {"off": [], "on": [], "bare": []}
    for name in [*taken] * 3:
        async with rig(
            BARE if name == "bare" else BOT, 0, settings=on if name == "on" else {}
        ) as run:
            await asyncio.sleep(1)
            taken[name].append((run.memory(), run.processor_time()))
    off, served, bare = (
        [median(each) for each in zip(*runs, strict=True)] for runs in taken.values()
    )
    for at, (name, unit) in enumerate([("Idle memory", "MB"), ("Start-up's processor time", "s")]):
        yield Row(f"{name}, page off or the bare client", off[at], bare[at], unit)
        yield Row(f"{name}, page on or off", served[at], off[at], unit)
