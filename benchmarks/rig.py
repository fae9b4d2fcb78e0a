"""A client in a process of its own against the loopback Discord, with tables to play at."""

import asyncio
import os
import re
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path
from random import Random
from typing import Any

from bot.app.core.callers import Caller, Person
from bot.app.core.services import Services
from bot.app.matches.challenges import answering, offering
from bot.app.matches.table import Table
from bot.app.matches.terms import Terms
from bot.app.startup import open_services
from bot.rules import actions, legal_plays, referee
from bot.rules.clock import Pace
from tests.fake_discord.server import FakeDiscord

ROOT = Path(__file__).parents[1]
BOT = ["tests.fake_discord.launch", "{url}", "run"]
BARE = ["benchmarks.bare_client", "{url}"]
# Long and without the cube, so that every request is a `/move`.
TERMS = Terms(length=25, clock=Pace.RELAXED)


@dataclass
class Seats:
    channel: Any
    members: list[Any]
    script: Iterator[tuple[int, str]]

    def prepare(self, turns: int) -> None:
        """Work out the plays beforehand, so that choosing them is not timed."""
        self.script = iter([next(self.script) for _ in range(turns)])

    async def move(self, wait: bool = True) -> Any:
        seat, play = next(self.script)
        return await self.members[seat].command(self.channel, "move", play=play, wait=wait)

    @property
    def board(self) -> Any:
        return board_in(self.channel)


def board_in(channel: Any) -> Any:
    """Returns the newest message with a picture, if any. A line that pings may follow it."""
    return next((each for each in reversed(channel.messages) if each.attachments), None)


def _script(table: Table) -> Iterator[tuple[int, str]]:
    random, match = Random(table.id), table.match
    while match.roll and not match.over:
        play = str(random.choice(legal_plays(match.position, match.roll)))
        yield match.actor, play
        match, _ = referee.apply(match, match.actor, actions.Move(play), table.dice)


@dataclass
class Rig:
    fake: FakeDiscord
    process: asyncio.subprocess.Process
    tables: list[Seats]
    start_up: float

    def memory(self) -> float:
        """Resident megabytes."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024

    def processor_time(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((task / "schedstat").read_text().split()[0]) for task in tasks) / 1e9

    async def at_rest(self) -> None:
        """Wait until it has done all that follows an answer: it uses no processor for 10 ms."""
        while True:
            before = self.processor_time()
            await asyncio.sleep(0.01)
            if self.processor_time() == before:
                return


@asynccontextmanager
async def rig(
    client: list[str],
    tables: int,
    fill: Callable[[Services, int], Awaitable[None]] | None = None,
    keep_requests: int | None = 0,
    settings: dict[str, str] | None = None,
) -> AsyncIterator[Rig]:
    """`fill` is given the server's ID, and adds to the database before the client starts."""
    with tempfile.TemporaryDirectory() as folder:
        async with FakeDiscord(
            validate=False, keep_requests=keep_requests, keep_files=False
        ) as fake:
            guild, path, seated = fake.guild(), Path(folder, "bench.db"), []
            async with open_services(path) as services:
                for number in range(tables):
                    members = [guild.member(f"{name} {number}") for name in ("Ann", "Ben")]
                    seated.append(await _seat(services, guild.channel(), members, client is BOT))
                if fill:
                    await fill(services, guild.id)
            began = time.perf_counter()
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", *(word.format(url=fake.url) for word in client)),
                cwd=ROOT,
                env=os.environ
                | {"BACKGAMMON_BACKUPS": "0"}
                | {"DISCORD_TOKEN": fake.token, "BACKGAMMON_DB": str(path)}
                | (settings or {}),
                stdout=asyncio.subprocess.DEVNULL,
                stderr=asyncio.subprocess.DEVNULL,
            )
            try:
                await fake.ready(timeout=60)
                running = Rig(fake, process, seated, time.perf_counter() - began)
                if client is BOT:
                    await fake.until(lambda: all(each.board for each in seated), 60)
                yield running
                assert fake.violations == [], fake.violations[:3]
            finally:
                process.kill()
                await process.wait()


async def _seat(services: Services, channel: Any, members: list[Any], playing: bool) -> Seats:
    if not playing:
        return Seats(channel, members, repeat((0, "13/7 8/7")))
    first, second = (
        Caller(Person(each.id, each.name, each.username), channel.guild.id, channel.id)
        for each in members
    )
    challenge = await offering.offer(services, first, second.person, TERMS)
    return Seats(
        channel, members, _script(await answering.accept(services, second, challenge.id, None))
    )
