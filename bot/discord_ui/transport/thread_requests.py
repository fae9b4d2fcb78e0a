"""Starts and archives threads. Its methods raise NotPosted, as the Poster's do."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Final

import discord

from bot.app.core.places import Where
from bot.discord_ui.transport.send_errors import (
    HAS_A_THREAD,
    NAME_REFUSED,
    UNKNOWN_MESSAGE,
    NotPosted,
)
from bot.discord_ui.transport.traffic import before_each_try

# The longest that Discord offers, as a move may take three days.
IDLE_MINUTES: Final = 10080
NAME_LENGTH = 100
NEWS_THREAD: Final = 10
PUBLIC_THREAD: Final = 11


class _AlreadyStarted(Exception):
    def __init__(self, thread_id: int) -> None:
        self.thread_id = thread_id


@dataclass(frozen=True, slots=True)
class ThreadRequests:
    """A thread's name begins with a `prefix` that holds nobody's name."""

    client: discord.Client
    request: Callable[..., Awaitable[Any]]
    """It takes words for the log, the channel's ID, the request, and what that is about."""

    async def start_from(self, parent: Where, message_id: int, name: str, prefix: str) -> int:
        """A thread has the ID of the message that it hangs from, so asking twice makes one."""
        start = partial(
            self.client.http.start_thread_with_message,
            parent.channel_id,
            message_id,
            auto_archive_duration=IDLE_MINUTES,
        )
        try:
            await self._start(parent, start, name, prefix)
        except NotPosted as failure:
            if failure.code != HAS_A_THREAD:
                raise
        return message_id

    async def start_alone(
        self, parent: Where, name: str, prefix: str, user_ids: Iterable[int]
    ) -> int:
        """One that leaves nothing in its channel. If one of ours has this `prefix`, it is that."""
        start = partial(self._start_once, parent, prefix)
        thread_id: int = await self._start(parent, start, name, prefix)
        with suppress(NotPosted):
            await self._delete_notice(parent, thread_id)
        await self.add(thread_id, user_ids)
        return thread_id

    async def add(self, thread_id: int, user_ids: Iterable[int]) -> None:
        """Puts a thread in these people's list of channels. So does a mention, if this fails."""
        for user_id in user_ids:
            with suppress(NotPosted):
                request = partial(self.client.http.add_user_to_thread, thread_id, user_id)
                await self.request("add to a thread", thread_id, request)

    async def set_archived(self, thread_id: int, archived: bool) -> None:
        request = partial(self.client.http.edit_channel, thread_id, archived=archived)
        await self.request("archive" if archived else "reopen", thread_id, request)

    async def _start(
        self, parent: Where, start: Callable[..., Awaitable[Any]], name: str, prefix: str
    ) -> Any:
        """If Discord refuses the name, it tries once more without the players' names."""
        ask = partial(self.request, "open a thread", parent.channel_id, about=(parent, prefix))
        try:
            return await ask(partial(start, name=name[:NAME_LENGTH]))
        except NotPosted as failure:
            if failure.code not in NAME_REFUSED:
                raise
        return await ask(partial(start, name=f"{prefix}🎲"))

    async def _start_once(self, parent: Where, prefix: str, name: str) -> int:
        """After a server error discord.py asks again, though the first try may have worked."""

        def stop_if_started() -> None:
            if thread_id := self._named(parent, prefix):
                raise _AlreadyStarted(thread_id)

        before_each_try.set(stop_if_started)
        channel = self.client.get_channel(parent.channel_id)
        is_news = isinstance(channel, discord.TextChannel) and channel.is_news()
        try:
            thread = await self.client.http.start_thread_without_message(
                parent.channel_id,
                name=name,
                auto_archive_duration=IDLE_MINUTES,
                type=NEWS_THREAD if is_news else PUBLIC_THREAD,
            )
        except _AlreadyStarted as found:
            return found.thread_id
        return int(thread["id"])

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
        delete = partial(http.delete_message, channel_id)
        try:
            await self.request("delete", channel_id, partial(delete, thread_id))
            return
        except NotPosted as failure:
            if failure.code != UNKNOWN_MESSAGE:
                raise
        later = partial(http.logs_from, channel_id, limit=10, after=thread_id)
        for message in await self.request("look", channel_id, later):
            about = message.get("message_reference", {}).get("channel_id")
            is_notice = message["type"] == discord.MessageType.thread_created.value
            if is_notice and about == str(thread_id):
                await self.request("delete", channel_id, partial(delete, message["id"]))
