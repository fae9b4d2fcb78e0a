"""One use of a command or a component, and what came of it."""

import asyncio
import time
from contextlib import suppress
from typing import NamedTuple

from .attachments import SIZE_LIMIT
from .chats import GUEST_PERMISSIONS, SERVER_INSTALL, USER_INSTALL, Chat, context_of, installs_for
from .errors import NoAnswer
from .snowflakes import snowflake

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
REPLY, THINK, DEFER_UPDATE, UPDATE, CHOICES = range(4, 9)

ANSWER_SECONDS = 3
TOKEN_SECONDS = 15 * 60
GUEST_FOLLOW_UPS = 5


class Choice(NamedTuple):
    name: str
    value: object


class Interaction:
    def __init__(self, member, channel, kind, data, title, source=None, layout=None):
        self.id = snowflake()
        self.token = f"token-{self.id}"
        self.member = member
        self.channel = channel
        self.kind = kind
        self.data = data
        self.title = title
        self.source = source  # The message that was tapped.
        self.sent_at = time.monotonic()
        self.answer_seconds = ANSWER_SECONDS * channel.fake.patience
        self.owners = installs_for(member, channel)
        if source and USER_INSTALL in source.installs:
            self.owners[USER_INSTALL] = source.installs[USER_INSTALL]
        self.follow_ups = 0

        self.answer_type = None
        self.latency = None  # Seconds until the first answer.
        self.message = None  # The first that it made or edited.
        self.messages = []  # All that it made.
        self.original = None  # What @original means.
        self.choices = None
        self.attempts = 0  # At a first answer, accepted or not.
        self.expired = False
        # The test got in its way, so a late or repeated answer is not the bot's fault.
        self.disturbed = False

        self._fake = channel.fake
        self._refusal = None
        self._attempted = asyncio.Event()
        self._payload = self._describe(layout)

    def __repr__(self):
        return f"<Interaction {self.title} by {self.member.name}: {self.message}>"

    @property
    def deferred(self):
        return self.answer_type in (THINK, DEFER_UPDATE)

    @property
    def is_guest(self):
        """Whether the app is here only because a person has installed it."""
        return SERVER_INSTALL not in self.owners

    @property
    def is_kept_private(self):
        in_server = not isinstance(self.channel, Chat)
        return self.is_guest and in_server and not self.member.may_use_external_apps

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    def backdate(self, seconds):
        """Make it older, to reach a deadline without sleeping."""
        self.sent_at -= seconds

    def deliver(self):
        self._fake.interactions[self.token] = self
        shard = self.channel.guild.shard
        self.disturbed |= not self._fake.gateway.is_connected(shard)
        self._fake.gateway.dispatch(shard, "INTERACTION_CREATE", self._payload)

    async def answered(self):
        """Wait for the first answer, for as long as Discord would."""
        with suppress(TimeoutError):
            async with asyncio.timeout(self.answer_seconds - self.age):
                while self.answer_type is None:
                    await self._next_attempt()
        if self.answer_type is None:
            raise NoAnswer(
                f"{self.title} by {self.member.name} got no answer in {self.answer_seconds} s; "
                f"last refusal: {self._refusal}; violations: {self._fake.violations}"
            )
        return self

    async def shown(self, seconds=5):
        """Wait past any defer, and return the first message with something to read."""
        await self.answered()
        await self._fake.until(lambda: self.message and not self.message.loading, seconds)
        return self.message

    async def redeliver(self, seconds=0.5):
        """Send the same event again. Return whether the bot tried to answer it in `seconds`."""
        before = self.attempts
        self.disturbed = True
        self.deliver()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._next_attempt()
        return self.attempts > before

    async def _next_attempt(self):
        self._attempted.clear()
        await self._attempted.wait()

    def note_attempt(self, refusal=None):
        self.attempts += 1
        self._refusal = refusal
        self._attempted.set()

    def note_made(self, message):
        message.installs = self.owners
        self.messages.append(message)
        self.note_touched(message)

    def note_touched(self, message):
        self.message = self.message or message

    def _describe(self, layout):
        guild = self.channel.guild
        permissions = GUEST_PERMISSIONS if self.is_guest else self.channel.permissions
        payload = {
            "id": str(self.id),
            "application_id": str(self._fake.application_id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "locale": self.member.locale,
            "app_permissions": str(permissions),
            "attachment_size_limit": SIZE_LIMIT,
            "authorizing_integration_owners": {str(k): str(v) for k, v in self.owners.items()},
            "context": context_of(self.channel),
            "entitlements": [],
        }
        if isinstance(self.channel, Chat):
            payload["user"] = self.member.user
            self.data.get("resolved", {}).pop("members", None)
        else:
            payload |= {
                "guild_id": str(guild.id),
                "guild": {"id": str(guild.id), "locale": guild.locale, "features": []},
                "guild_locale": guild.locale,
                "member": self.member.payload(),
            }
        if self.source:
            # A stale tap is one made just before an edit, so it carries the rows of that time.
            # discord.py silently drops a tap on a component that its message does not have.
            payload["message"] = self.source.payload() | {"components": layout}
        return payload
