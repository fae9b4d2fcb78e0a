"""The pictures that are whole messages, and so are played on the fake Discord."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from docs.phone import screenshot
from tests.bot.discord_ui.world import World
from tests.fake_discord.messages import Message
from tests.fake_discord.server import FakeDiscord
from tests.games import scripted

NAMES = ["Uxía", "Omar", "Priya", "Tomás", "Greta", "Kenji"]
BALLOTS = [
    ("Uxía", "13/7 8/7"),
    ("Priya", "24/18 8/7"),
    ("Greta", "13/7 8/7"),
    ("Omar", "8/5 6/5"),
    ("Kenji", "24/21 6/5"),
]


@asynccontextmanager
async def sample_world() -> AsyncIterator[World]:
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        async with FakeDiscord() as fake:
            fake.point_client_here()
            world = World(fake, Path(folder, "games.db"), patch)
            await world.start()
            try:
                yield world
            finally:
                await world.stop()


async def draw_turn(path: Path) -> None:
    """The mover has entered from the bar, and has one die left to play."""
    async with sample_world() as world:
        white, black = (world.guild.member(name) for name in NAMES[:2])
        await world.begin(31, 64, 61, 43, 52, 65, 52, players=(white, black))
        plays = ["8/5 6/5", "24/18 13/9", "13/7* 8/7", "bar/21 24/21", "24/22 13/8", "9/3* 8/3"]
        for member, play in zip([white, black] * 3, plays, strict=True):
            await world.command(member, "move", play=play)
        await world.tap(white, world.board, "bar")
    _save(path, world.board)


async def draw_vote(path: Path) -> None:
    async with sample_world() as world:
        world.use_dice(scripted(61, 31))
        people = {name: world.guild.member(name) for name in NAMES}
        first, *others = people.values()
        lobby = (await world.command(first, "team", versus=True, pace="slow")).message
        for member in others:
            await world.click(member, lobby, "Join")
        await world.click(first, lobby, "Start")
        for name, play in BALLOTS:
            await world.settled(2)
            await world.command(people[name], "move", play=play)
        await world.settled(2)
    _save(path, world.board)


def _save(path: Path, message: Message) -> None:
    screenshot(path, [message], scale=2)
    with Image.open(path) as image:
        small = image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(path, optimize=True)
