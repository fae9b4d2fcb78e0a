"""Follows what happens to the servers and channels that matches are played in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.app.servers import membership
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.discord_ui.posting.poster import Poster
from data.errors import StorageError

RETRY_SECONDS = 1


class ServerEvents(discord.AutoShardedClient):
    services: Services
    poster: Poster

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._in_order = asyncio.Lock()

    async def _note(
        self, change: Callable[..., Awaitable[None]], *facts: Any, **named: Any
    ) -> None:
        """Discord tells of a change once, so it is kept until the database can take it."""
        async with self._in_order:
            while not self.is_closed():
                with suppress(StorageError):
                    await change(self.services, *facts, **named)
                    return
                await asyncio.sleep(RETRY_SECONDS)

    async def on_shard_ready(self, shard_id: int) -> None:
        # A server in an outage is still listed, as unavailable.
        present = {guild.id for guild in self.guilds}
        await self._note(
            membership.compare_with_gateway, Shards(self.shard_count or 1, (shard_id,)), present
        )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(membership.set_removed, guild.id, removed=False)
        await self._resume(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(membership.set_removed, guild.id, removed=True)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._note(membership.server_away, guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self._resume(guild)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._resume(channel.guild)

    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        await self._resume(role.guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for channel_id in (channel.id, *threads):
            await self._note(membership.channel_gone, channel_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._note(membership.channel_gone, event.thread_id)
        elif guild := self.get_guild(event.guild_id):
            await self._resume(guild)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note(membership.channel_gone, event.thread_id)

    async def _resume(self, guild: discord.Guild) -> None:
        await self._note(membership.resume, guild.id, partial(self.poster.may_post, guild.id))
