"""Follows what happens to the servers and channels that matches are played in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.app.admin import membership
from bot.app.core.places import Shards
from bot.app.core.services import Services
from bot.app.tournaments.fixtures import delivery
from bot.discord_ui.transport.poster import Poster
from data.errors import StorageError

RETRY_SECONDS = 1


class ServerEvents(discord.AutoShardedClient):
    services: Services
    poster: Poster

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._in_order = asyncio.Lock()
        self._before_disconnect: dict[int, list[discord.Guild]] = {}
        self._left: dict[int, discord.Guild] = {}

    def has_bot_user(self, server_id: int) -> bool:
        """A server in an outage still has it."""
        guild = self.get_guild(server_id)
        return guild is not None and guild is not self._left.get(server_id)

    async def _note(self, change: Callable[..., Awaitable[None]], *facts: Any) -> None:
        """Discord tells of a change once, so it is kept until the database can take it."""
        async with self._in_order:
            while not self.is_closed():
                with suppress(StorageError):
                    await change(self.services, *facts)
                    return
                await asyncio.sleep(RETRY_SECONDS)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._before_disconnect[shard_id] = [g for g in self.guilds if g.shard_id == shard_id]

    async def on_shard_connect(self, shard_id: int) -> None:
        # A new session makes a new object for each server that the bot is in. discord.py keeps the
        # old object of one that removed the bot meanwhile, and says nothing.
        for guild in self._before_disconnect.pop(shard_id, []):
            if self.get_guild(guild.id) is guild:
                self._left[guild.id] = guild

    async def on_shard_ready(self, shard_id: int) -> None:
        listed = [g for g in self.guilds if g.shard_id == shard_id and self.has_bot_user(g.id)]
        shard = Shards(self.shard_count or 1, (shard_id,))
        await self._note(membership.compare_with_gateway, shard, {guild.id for guild in listed})
        for guild in listed:
            # No event tells of an outage that began before this session.
            if guild.unavailable:
                await self._note(membership.server_away, guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note(membership.joined, guild.id)
        await self._resume(guild)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._left.pop(guild.id, None)
        await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note(membership.removed, guild.id)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self._note(membership.server_away, guild.id)

    async def on_guild_channel_update(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._resume(channel.guild)

    async def on_guild_role_update(self, _: discord.Role, role: discord.Role) -> None:
        await self._resume(role.guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._resume(role.guild)

    async def on_member_update(self, _: discord.Member, member: discord.Member) -> None:
        """Without the members intent, this comes only for the bot's own roles."""
        await self._resume(member.guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for channel_id in (channel.id, *threads):
            await self._channel_gone(channel_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._channel_gone(event.thread_id)
        elif guild := self.get_guild(event.guild_id):
            self.poster.closed.pop(event.thread_id, None)
            await self._resume(guild)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _channel_gone(self, channel_id: int) -> None:
        self.poster.closed[channel_id] = None
        await self._note(membership.channel_gone, channel_id)
        await self._note(delivery.thread_gone, channel_id)

    async def _resume(self, guild: discord.Guild) -> None:
        self.poster.permission_changes[guild.id] += 1
        await self._note(membership.resume, guild.id, self.poster.is_worth_trying)
