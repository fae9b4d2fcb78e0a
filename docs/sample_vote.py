"""A team game in mid-vote. Its picture is a whole message, so it is played on the fake Discord."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from PIL import Image

from docs.phone import screenshot
from tests.bot.discord_ui.world import World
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


async def draw_vote(path: Path) -> None:
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        async with FakeDiscord() as fake:
            fake.point_client_here()
            world = World(fake, Path(folder, "games.db"), patch)
            await world.start()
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
            await world.stop()
    screenshot(path, [world.board], scale=2)
    with Image.open(path) as image:
        small = image.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)
    small.save(path, optimize=True)
