"""A tiny real client, through which the fake's own tests drive it."""

import asyncio
from contextlib import asynccontextmanager
from typing import Literal

import discord
import pytest
from discord import app_commands

from .server import FakeDiscord


class Puppet(discord.AutoShardedClient):
    """Answers nothing by itself: a test takes each interaction and plays the bot's part."""

    def __init__(self, intents=None, **options):
        super().__init__(
            intents=intents or discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            guild_ready_timeout=0.01,
            **options,
        )
        self.inbox = asyncio.Queue()
        self.tree = app_commands.CommandTree(self)
        admin = app_commands.Group(name="admin", description="Settings")
        self.tree.add_command(admin)

        @self.tree.command(description="Play")
        async def move(interaction, play: str):
            pass

        @move.autocomplete("play")
        async def complete(interaction, typed):
            if typed == "by hand":
                await asyncio.Event().wait()
            return [app_commands.Choice(name=f"{typed}/7", value="13/7")]

        @self.tree.command(description="Challenge")
        async def challenge(
            interaction,
            opponent: discord.Member | None = None,
            length: app_commands.Range[int, 1, 25] = 1,
            cube: bool = False,
            file: discord.Attachment | None = None,
        ):
            pass

        @admin.command(description="Language")
        async def language(interaction, code: Literal["en", "gl"]):
            pass

    async def setup_hook(self):
        if not await self.tree.fetch_commands():
            await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def take(self):
        return await asyncio.wait_for(self.inbox.get(), 30)


@asynccontextmanager
async def connected(fake, **options):
    async with Puppet(**options) as client:
        running = asyncio.create_task(client.start(fake.token))
        try:
            await fake.ready(5)
            yield client
        finally:
            await client.close()
            await running


class Table:
    def __init__(self, fake, client):
        self.fake, self.client = fake, client
        self.guild = fake.guild()
        self.channel = self.guild.channel()
        self.alice, self.bob = self.guild.member("Alice"), self.guild.member("Bob")
        self.outlet = client.get_partial_messageable(self.channel.id)

    async def move(self):
        """One unanswered command, as the test sees it and as the bot does."""
        reply = await self.alice.command(self.channel, "move", play="13/7", wait=False)
        return reply, await self.client.take()

    async def send(self, method, path, body):
        """Send what discord.py's own checks would stop."""
        return await self.client.http.request(discord.http.Route(method, path), json=body)

    async def refused(self, request, code, violation=None):
        with pytest.raises(discord.HTTPException) as caught:
            await request
        assert caught.value.code == code
        if violation:
            assert violation in self.fake.violations.pop()
        assert self.fake.violations == []


@asynccontextmanager
async def seated(**options):
    async with FakeDiscord(**options) as fake:
        fake.point_client_here()
        async with connected(fake) as client:
            yield Table(fake, client)
        assert fake.violations == []


@pytest.fixture
async def table():
    async with seated() as table:
        yield table


@pytest.fixture
async def unvalidated():
    """With openapi.json out of the way, so that a refusal comes from the fake's own rules."""
    async with seated(validate=False) as table:
        yield table
