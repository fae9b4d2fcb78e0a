"""Starts and archives threads. Its methods raise NotPosted, as the Poster's do."""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import dataclass
from typing import Final

import discord

from bot.app.core.places import Where
from bot.discord_ui.transport.send_errors import HAS_A_THREAD, UNKNOWN_MESSAGE, NotPosted

# The longest that Discord offers, as a move may take three days.
IDLE_MINUTES: Final = 10080
NAME_LENGTH = 100
# Well within the second that discord.py waits before it repeats a request.
LOOK_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class ThreadRequests:
    client: discord.Client
    sending: Callable[[str, int], AbstractAsyncContextManager[None]]

    async def start_from(
        self, parent: Where, message_id: int, name: str, user_ids: Iterable[int]
    ) -> int:
        """A thread has the ID of the message that it hangs from, so asking twice makes one."""
        try:
            async with self.sending("open a thread", parent.channel_id):
                await self.client.http.start_thread_with_message(
                    parent.channel_id,
                    message_id,
                    name=name[:NAME_LENGTH],
                    auto_archive_duration=IDLE_MINUTES,
                )
        except NotPosted as failure:
            if failure.code != HAS_A_THREAD:
                raise
        await self._add(message_id, user_ids)
        return message_id

    async def start_alone(
        self, parent: Where, name: str, prefix: str, user_ids: Iterable[int]
    ) -> int:
        """One that leaves nothing in its channel. If one of ours has this `prefix`, it is that."""
        thread_id = self._named(parent, prefix)
        if thread_id is None:
            async with self.sending("open a thread", parent.channel_id):
                thread_id = await self._start_once(parent, name, prefix)
        with suppress(NotPosted):
            await self._delete_notice(parent, thread_id)
        await self._add(thread_id, user_ids)
        return thread_id

    async def archive(self, thread: Where) -> None:
        async with self.sending("archive", thread.channel_id):
            await self.client.http.edit_channel(thread.channel_id, archived=True)

    async def _start_once(self, parent: Where, name: str, prefix: str) -> int:
        """After a server error discord.py asks again, though the first try may have worked."""
        request = self.client.http.start_thread_without_message(
            parent.channel_id,
            name=name[:NAME_LENGTH],
            auto_archive_duration=IDLE_MINUTES,
            type=discord.ChannelType.public_thread.value,
        )
        starting = asyncio.create_task(request)
        try:
            while True:
                await asyncio.wait([starting], timeout=LOOK_SECONDS)
                if starting.done():
                    return int(starting.result()["id"])
                if thread_id := self._named(parent, prefix):
                    return thread_id
        finally:
            starting.cancel()

    def _named(self, parent: Where, prefix: str) -> int | None:
        guild = self.client.get_guild(parent.server_id)
        for thread in guild.threads if guild else ():
            ours = thread.owner_id == thread.guild.me.id and thread.parent_id == parent.channel_id
            if ours and thread.name.startswith(prefix) and not thread.locked:
                return thread.id
        return None

    async def _delete_notice(self, parent: Where, thread_id: int) -> None:
        """Discord posts "started a thread" in our name. It usually has the thread's own ID."""
        http, channel_id = self.client.http, parent.channel_id
        try:
            async with self.sending("delete", channel_id):
                await http.delete_message(channel_id, thread_id)
                return
        except NotPosted as failure:
            if failure.code != UNKNOWN_MESSAGE:
                raise
        async with self.sending("look", channel_id):
            for message in await http.logs_from(channel_id, limit=10, after=thread_id):
                about = message.get("message_reference", {}).get("channel_id")
                is_notice = message["type"] == discord.MessageType.thread_created.value
                if is_notice and about == str(thread_id):
                    await http.delete_message(channel_id, message["id"])

    async def _add(self, thread_id: int, user_ids: Iterable[int]) -> None:
        """That puts it in their list of channels. So does a mention, if this fails."""
        for user_id in user_ids:
            with suppress(NotPosted):
                async with self.sending("add to a thread", thread_id):
                    await self.client.http.add_user_to_thread(thread_id, user_id)
