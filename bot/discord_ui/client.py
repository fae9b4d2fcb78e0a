"""The connection to Discord, with everything wired to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

import discord
from discord import app_commands

from bot.app import places
from bot.app.club import Club
from bot.discord_ui import registration, taps
from bot.discord_ui.background import Background
from bot.discord_ui.commands import COMMANDS
from bot.discord_ui.courier import Courier
from bot.discord_ui.desk import Desk, report
from bot.discord_ui.presence import Presence
from bot.discord_ui.requests import Request
from data.errors import StorageError
from data.servers import Shards

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"], /) -> bool:
        return self.client.desk.admit(interaction) is not None

    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError, /
    ) -> None:
        await report(Request.of(interaction), error)


class Client(discord.AutoShardedClient):
    def __init__(self, club: Club, announce: Callable[[str, str], None]) -> None:
        """`announce` is given the bot's name and its invite link after logging in."""
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.club = club
        self.courier = Courier(self, club)
        self.presence = Presence(club)
        self.desk = Desk(club, self.courier)
        self.tree = Tree(
            self,
            # Installed on a user, the bot could not post in the channel.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self._announce = announce
        self._background: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        await registration.register(self.tree, self.club)
        background = Background(self.club, self.courier, self.presence)
        self._background = asyncio.create_task(background.run())
        assert self.user is not None and self.application_id is not None
        link = discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)
        self._announce(self.user.name, link)

    async def close(self) -> None:
        if self._background:
            self._background.cancel()
            with suppress(asyncio.CancelledError):
                await self._background
            self._background = None
            with suppress(StorageError):
                await self.presence.beat(force=True)
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction["Client"]) -> None:
        self.presence.heard()
        if interaction.type is not discord.InteractionType.component:
            return
        if request := self.desk.admit(interaction):
            try:
                await taps.route(request)
            except Exception as error:
                await report(request, error)

    async def on_shard_connect(self, shard_id: int) -> None:
        await self.presence.connected(shard_id, self.shard_count or 1)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.presence.disconnected(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        if self.is_closed():
            return
        # A server in an outage is still listed, as unavailable.
        present = {guild.id for guild in self.guilds}
        await places.take_roll_call(self.club, Shards(self.shard_count or 1, (shard_id,)), present)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await places.set_removed(self.club, guild.id, removed=False)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await places.set_removed(self.club, guild.id, removed=True)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await places.server_away(self.club, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if not self.is_closed():
            await places.server_back(self.club, guild.id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await places.channel_gone(self.club, event.thread_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for channel_id in (channel.id, *threads):
            await places.channel_gone(self.club, channel_id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await places.channel_gone(self.club, event.thread_id)
