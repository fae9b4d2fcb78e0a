"""One interaction, with what its handler needs."""

import discord

from bot.app.core import settings
from bot.app.core.callers import Caller, Person
from bot.app.core.parties import Player
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.matches import acting
from bot.app.matches.hooks import Answer
from bot.app.matches.table import BoardRef, Table
from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.interactions import viewable
from bot.discord_ui.interactions.rate_limits import Allowance, RateLimits
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.presenter.tables import private_card
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, language_of
from bot.rules.actions import Action

_LOCALES = {language_of(locale.value) for locale in discord.Locale}


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


class Request:
    def __init__(
        self,
        interaction: discord.Interaction,
        services: Services,
        poster: Poster,
        boards: Boards,
        sender: Sender,
        limits: RateLimits,
    ) -> None:
        assert interaction.guild_id is not None and interaction.channel_id is not None
        self.interaction = interaction
        self.services = services
        self.poster = poster
        self.boards = boards
        self.sender = sender
        self._limits = limits
        tapped = interaction.message
        self.caller = Caller(
            person(interaction.user),
            interaction.guild_id,
            interaction.channel_id,
            request_id=interaction.id,
            message_id=tapped.id if tapped and not tapped.flags.ephemeral else None,
            server_language=language_of(str(interaction.guild_locale)) or ENGLISH,
            parent_id=viewable.public_parent_id(interaction.channel),
            viewable=viewable.Channels(interaction, viewable.by_caller),
            viewable_by_all_here=viewable.Channels(interaction, viewable.by_all_here),
        )
        self.where = Where(interaction.guild_id, interaction.channel_id)
        self.reply = Reply(interaction, poster, self._done)
        self.invite_link: str | None = None
        """It is set in a server that has the commands but not the bot user."""

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Request":
        request: Request = interaction.extras["request"]
        return request

    @property
    def from_manager(self) -> bool:
        may = self.interaction.permissions
        return may.manage_guild or may.administrator

    def spend(self, allowance: Allowance) -> None:
        self._limits.spend(allowance, self.caller.user_id, self.services.now.steady())

    async def viewer(self) -> Player:
        return await settings.of_person(self.services, self.caller)

    def wording(self, language: str) -> Wording:
        return Wording(language, can_attach=self.reply.can_attach)

    async def own_wording(self) -> Wording:
        """For private replies: the person's setting, their Discord locale, or the server's.

        Nobody can set Discord to Galician, so a server in such a language wins over the locale.
        """
        if chosen := (await self.viewer()).settings.language:
            return self.wording(chosen)
        server, locale = await self.server_wording(), language_of(self.interaction.locale.value)
        return self.wording(locale) if locale and server.language in _LOCALES else server

    async def server_wording(self) -> Wording:
        """For what the whole channel sees."""
        server = await settings.of_server(self.services, self.caller)
        return self.wording(server.language)

    async def answer(self, answer: Answer) -> None:
        """Shows what came of an action at any kind of table."""
        if isinstance(answer, Table):
            await self.boards.show(answer, self.reply)
        else:
            wording, viewer = await self.own_wording(), await self.viewer()
            await self.reply.browse(private_card(wording, answer, viewer))

    async def act(self, action: Action, ref: BoardRef) -> None:
        await self.answer(await acting.act(self.services, self.caller, action, ref))

    async def _done(self) -> str:
        return (await self.own_wording()).say("reply.done")
