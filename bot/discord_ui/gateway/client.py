"""The connection to Discord, with everything wired to it."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.app.core.services import Services
from bot.app.jobs.runner import Runner
from bot.app.matches.challenges.seeking import Acceptances
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.table import OLD_BOARD, SHOW_BOARD
from bot.app.startup import JOBS
from bot.app.tournaments.fixtures.fixture import ATTEND_FIXTURE
from bot.app.tournaments.tournament import OPEN_THREADS
from bot.discord_ui.commands import COMMANDS
from bot.discord_ui.delivery import fixture_threads, match_threads
from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.makers import MAKERS
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.gateway import registration
from bot.discord_ui.gateway.probing import gateway_answers
from bot.discord_ui.gateway.server_events import ServerEvents
from bot.discord_ui.gateway.shard_uptime import ShardUptime
from bot.discord_ui.interactions import taps, viewable
from bot.discord_ui.interactions.failures import report
from bot.discord_ui.interactions.intake import Intake
from bot.discord_ui.interactions.pads import Pads
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.own_messages import OwnMessages
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.traffic import Connector, Traffic
from data.errors import StorageError

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)

logger = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"], /) -> bool:
        return await self.client.intake.admit(interaction) is not None

    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError, /
    ) -> None:
        await report(Request.of(interaction), error)


class Client(ServerEvents):
    def __init__(
        self,
        services: Services,
        announce: Callable[[str, str], None],
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        """`announce` is given the bot's name and its invite link after logging in."""
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            connector=Connector(limit=0),
            **shards,
        )
        self.services = services
        share = len(shard_ids) / shard_count if shard_ids and shard_count else 1
        self.poster = Poster(self, Traffic(services.now.steady, share))
        services[Acceptances].open_thread = partial(match_threads.open_for, self.poster)
        messages = OwnMessages(self.poster)
        self.boards = Boards(services, self.poster, messages)
        makers = {**MAKERS, OLD_BOARD: self.boards.old.make}
        self.sender = Sender(services, self.poster, messages, makers)
        self.uptime = ShardUptime(services, self.poster.traffic)
        self.intake = Intake(
            services, self.poster, self.boards, self.sender, self._invite_if_missing
        )
        self.tree = Tree(self)
        for command in COMMANDS:
            self.tree.add_command(command)
        self._announce = announce
        services.add(Pads())
        services.is_cut_off = self.uptime.is_cut_off
        services.open_to_all = self._open_to_all
        services.can_hear = partial(gateway_answers, self)
        self.runner = Runner(
            services,
            {
                **JOBS,
                **self.sender.jobs,
                SHOW_BOARD: self.boards.catch_up,
                OPEN_THREADS: partial(fixture_threads.open_all, self.poster),
                ATTEND_FIXTURE: partial(fixture_threads.attend, self.poster),
            },
        )
        self._has_started = False

    async def setup_hook(self) -> None:
        await registration.register(self.tree, self.services, self.poster.traffic)
        self.services[Feed].subscribe(self._table_changed)
        self.runner.start(self.uptime.ready_for_jobs)
        self._has_started = True
        assert self.user is not None
        logger.info("the database is %s", self.services.db.path)
        self._announce(self.user.name, self._invite_link())

    def _table_changed(self, change: Change) -> None:
        """What can wait, and what is in a server that is not served here, is left to its job."""
        if not change.can_wait and self.uptime.serving.have(change.server_id):
            self.boards.changed(change.match_id)

    def _open_to_all(self, server_id: int) -> tuple[str, list[int]]:
        """While a server is out of reach, any of its channels may have been made private."""
        guild = self.get_guild(server_id)
        if guild is None or guild.unavailable:
            return "", []
        return guild.name, [] if self.uptime.is_cut_off(server_id) else viewable.by_everyone(guild)

    def _invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    def _invite_if_missing(self, server_id: int) -> str | None:
        return None if self.has_bot_user(server_id) else self._invite_link()

    async def close(self) -> None:
        """Finishes the moves in hand first."""
        if self._has_started:
            self._has_started = False
            await self.intake.close()
            await self.runner.stop()
            self.services[Feed].unsubscribe(self._table_changed)
            await self.boards.close()
            with suppress(StorageError):
                await self.uptime.beat(force=True)
            logger.info("stopped")
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction["Client"]) -> None:
        self.uptime.heard()
        if interaction.type is not discord.InteractionType.component:
            return
        if request := await self.intake.admit(interaction):
            try:
                await taps.route(request)
            except Exception as error:
                await report(request, error)

    async def on_shard_connect(self, shard_id: int) -> None:
        await super().on_shard_connect(shard_id)
        await self.on_shard_resumed(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.uptime.connected(shard_id, self.shard_count or 1)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.disconnected(shard_id)
        await super().on_shard_disconnect(shard_id)
