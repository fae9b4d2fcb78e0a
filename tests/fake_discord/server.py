"""The fake as tests see it."""

import asyncio
import inspect
import secrets
from collections import deque
from contextlib import AsyncExitStack, contextmanager, suppress

from aiohttp import web

from .chats import Chat
from .errors import NoAnswer
from .faults import Fault
from .gateway import Gateway
from .guilds import Guild
from .launch import point_client_at
from .members import new_user
from .requests import retried_refusals
from .rest import Rest


class FakeDiscord:
    """Discord's REST API, gateway and file host on one loopback port.

    `keep_requests` bounds the log (0 turns it off), and `keep_files=False` drops the bytes of the
    bot's attachments. `requests_per_second=50` adds Discord's global rate limit, which is off by
    default because tests play far faster than people.
    """

    patience = 1
    """Multiplies the time allowed for an answer, and for whatever a test waits for."""

    def __init__(
        self,
        shards=1,
        validate=True,
        *,
        keep_requests=None,
        keep_files=True,
        requests_per_second=None,
    ):
        self.shards = shards
        self.keep_files = keep_files
        self.token = f"fake.{secrets.token_hex(16)}"
        self.url = None
        self.owner = new_user("host")
        self.bot_user = new_user("Backgammon", bot=True)
        self.application_id = int(self.bot_user["id"])

        self.violations = []
        self.held = None
        # Whether "started a thread" has its thread's ID. It is reported to, but not documented.
        self.notices_share_ids = True
        self.commands = {}
        self.entry_point = None  # The command that an application with Activities has.
        self.user_installs = True  # Whether the portal allows them.
        self.installers = set()  # The IDs of the people who have installed the app.
        self.nonces = {}
        self.command_puts = 0
        self.commands_created = 0
        self.guilds = []
        # These three are keyed by the text that stands for them in a URL.
        self.channels = {}
        self.interactions = {}
        self.files = {}

        self.gateway = Gateway(self)
        self._rest = Rest(self, validate, requests_per_second)
        self._log = deque(maxlen=keep_requests)
        self._change = asyncio.Event()
        self._cleanup = AsyncExitStack()

    async def __aenter__(self):
        runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.2)
        await runner.setup()
        self._cleanup.push_async_callback(runner.cleanup)
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        async with self._cleanup:
            await self.gateway.drop(resumable=False)

    def point_client_here(self):
        """Redirect this process's discord.py. Close its clients before leaving the fake."""
        self._cleanup.callback(point_client_at(self.url))

    def guild(self, shard=0, *, name="Club", locale="en-US", guild_id=None, has_app=True):
        guild = Guild(self, shard, name, locale, guild_id)
        guild.has_bot = guild.has_commands = has_app
        self.guilds.append(guild)
        guild.dispatch("GUILD_CREATE", guild.payload())
        return guild

    def chat(self, *people):
        """A direct message between two, a group of more, or one person's chat with the bot."""
        return Chat(self, people)

    async def ready(self, timeout=15, *, shards=None, commands=True):  # noqa: ASYNC109
        """Wait until commands are registered and each shard's client has read its servers."""
        shards = range(self.shards) if shards is None else shards

        def connected():
            return all(map(self.gateway.is_connected, shards)) and (self.commands or not commands)

        while True:
            await self.until(connected, timeout)
            # A client that was just killed looks connected until it fails to answer.
            for shard in shards:
                await self.gateway.settle(shard)
            if connected():
                return

    async def until(self, predicate, timeout=5):  # noqa: ASYNC109
        """Return the first true result of `predicate`, tried again whenever the fake changes."""
        timeout *= self.patience
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while not (result := predicate()):
                    self._change.clear()
                    await self._change.wait()
                return result
        if result := predicate():
            return result
        raise NoAnswer(
            f"still false after {timeout} s: {_source(predicate)}\n"
            f"last requests: {self.requests[-5:]}\nviolations: {self.violations}"
        )

    @property
    def requests(self):
        return list(self._log)

    @property
    def retried_refusals(self):
        return retried_refusals(self._log)

    def fail(
        self,
        method,
        path_regex,
        status=500,
        code=0,
        times=1,
        after=False,
        *,
        retry_after=0.05,
        is_global=False,
    ):
        """Answer the next `times` matching requests (None for all) with an error.

        `method` may be "*". With `after`, the request takes effect first.
        """
        fault = Fault(
            method.upper(), path_regex, status, code, times, after, retry_after, is_global
        )
        self._rest.faults.append(fault)
        return fault

    @contextmanager
    def holding_back(self):
        """Interactions are made but not delivered, as on a slow connection. Yields their list."""
        self.held = []
        yield self.held
        self.held = None

    def empty_bucket(self, method, path_regex, reset_after=600):
        """The answer to the next matching request says that it was the last until a reset."""
        self._rest.emptying.append((method, path_regex, reset_after))

    @contextmanager
    def slow(self, method, path_regex):
        """The next matching request takes effect only when the block ends."""
        released = asyncio.Event()
        self._rest.delays.append((method, path_regex, released))
        try:
            yield
        finally:
            released.set()

    def ban(self):
        """Refuse every request as Cloudflare does, until `clear_faults`."""
        self._rest.banned = True

    def clear_faults(self):
        self._rest.banned = False
        self._rest.faults.clear()

    async def drop_gateway(self, resumable=True):
        for interaction in self.interactions.values():
            interaction.disturbed |= interaction.answer_type is None
        await self.gateway.drop(resumable)

    def expire_tokens(self):
        """End every token so far. The bot cannot foresee it, so using one is no violation."""
        for interaction in self.interactions.values():
            interaction.expired = interaction.disturbed = True

    def age_tokens(self, seconds):
        """Make every interaction so far older. Using a token past its time is a violation."""
        for interaction in self.interactions.values():
            interaction.backdate(seconds)

    def record(self, request):
        self._log.append(request)
        self.changed()

    def changed(self):
        self._change.set()

    async def _serve(self, http):
        if http.path == "/gateway":
            return await self.gateway.serve(http)
        if http.path.startswith("/attachments/"):
            attachment = self.files.get(http.path.split("/")[2])
            return web.Response(body=attachment.data) if attachment else web.Response(status=404)
        return await self._rest.serve(http)


def _source(predicate):
    try:
        return inspect.getsource(predicate).strip()
    except (OSError, TypeError):
        return repr(predicate)
