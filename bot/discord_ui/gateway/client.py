"""The connection to Discord, with everything wired to it."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.app.services import Services
from bot.discord_ui.commands import COMMANDS
from bot.discord_ui.gateway import registration
from bot.discord_ui.gateway.background import Background, Duty
from bot.discord_ui.gateway.duties import duties
from bot.discord_ui.gateway.group_duties import group_duties
from bot.discord_ui.gateway.probing import gateway_answers
from bot.discord_ui.gateway.puzzle_duties import puzzle_duties
from bot.discord_ui.gateway.server_events import ServerEvents
from bot.discord_ui.gateway.shard_uptime import ShardUptime
from bot.discord_ui.gateway.tournament_duties import tournament_duties
from bot.discord_ui.interactions import taps
from bot.discord_ui.interactions.failures import report
from bot.discord_ui.interactions.intake import Intake
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.posting.tables.boards import Boards
from bot.discord_ui.posting.traffic import Traffic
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
        host_duties: Sequence[Duty[Any]] = (),
    ) -> None:
        """`announce` is given the bot's name and its invite link after logging in."""
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.services = services
        self.poster = Poster(self, Traffic(services.now.steady))
        self.boards = Boards(services, self.poster)
        self.uptime = ShardUptime(services, self.poster.traffic)
        self.intake = Intake(services, self.poster, self.boards, self._invite_if_missing)
        self.tree = Tree(
            self,
            # Installed on a user, the bot could not post in the channel.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self._announce = announce
        can_hear = partial(gateway_answers, self)
        self._duties = [
            *duties(services, self.boards, can_hear),
            *group_duties(services, self.poster, self.boards, can_hear),
            *tournament_duties(services, self.poster, can_hear),
            *puzzle_duties(services, self.poster),
            *host_duties,
        ]
        self._background: Background | None = None

    async def setup_hook(self) -> None:
        await registration.register(self.tree, self.services)
        self._background = Background(self._duties, self.uptime)
        assert self.user is not None
        logger.info("the database is %s", self.services.db.path)
        self._announce(self.user.name, self._invite_link())

    @property
    def background_jobs(self) -> list[object]:
        return self._background.jobs if self._background else []

    def _invite_link(self) -> str:
        assert self.application_id is not None
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    def _invite_if_missing(self, server_id: int) -> str | None:
        return None if self.has_bot_user(server_id) else self._invite_link()

    async def close(self) -> None:
        """Finishes the moves in hand first."""
        if background := self._background:
            self._background = None
            await self.intake.close()
            await background.stop()
            # These only spare a little work at the next start.
            with suppress(StorageError):
                await self.uptime.beat(force=True)
                await self.boards.old.note_done()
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
