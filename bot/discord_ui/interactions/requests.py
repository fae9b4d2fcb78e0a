"""One interaction, with what its handler needs."""

import discord

from bot.app.core import settings
from bot.app.core.callers import Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Player
from bot.app.core.places import Where
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.core.services import Services
from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.interactions import viewable
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.presenter.cards import Card
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, language_of
from bot.presenter.wording.venues import Venue
from bot.rules.errors import Refusal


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
    ) -> None:
        assert interaction.channel_id is not None
        self.interaction = interaction
        self.services = services
        self.poster = poster
        self.boards = boards
        self.sender = sender
        self.where = Where.of(interaction.guild_id, interaction.channel_id)
        tapped = interaction.message
        locale = interaction.locale if self.where.is_chat else interaction.guild_locale
        self.caller = Caller(
            person(interaction.user),
            *self.where,
            request_id=interaction.id,
            message_id=tapped.id if tapped and not tapped.flags.ephemeral else None,
            server_language=language_of(str(locale)) or ENGLISH,
            parent_id=viewable.public_parent_id(interaction.channel),
            viewable=viewable.Channels(interaction, viewable.by_caller),
            viewable_by_all_here=viewable.Channels(interaction, viewable.by_all_here),
        )
        self.reply = Reply(interaction, poster)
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

    @property
    def venue(self) -> Venue:
        if self.where.is_chat:
            return Venue.CHAT
        is_installed = self.interaction.is_guild_integration()
        return Venue.HOME_SERVER if is_installed else Venue.VISITED_SERVER

    def require(self, venue: Venue) -> None:
        if self.venue < venue:
            raise Refusal(Cause.NEEDS_SERVER)

    def spend(self, allowance: Allowance) -> None:
        self.services[RateLimits].spend(allowance, self.caller.user_id)

    async def viewer(self) -> Player:
        return await settings.of_person(self.services, self.caller)

    def wording(self, language: str, is_private: bool = False) -> Wording:
        """Outside a server that has the app, only a person who installed it has its commands."""
        venue, asked = self.venue, self.interaction
        is_theirs = self.reply.tapped is None or asked.is_user_integration()
        has_commands = venue is Venue.HOME_SERVER or asked.context.dm_channel
        return Wording(
            language,
            can_attach=self.reply.can_attach,
            venue=venue,
            has_commands=has_commands or (is_private and is_theirs),
        )

    async def own_wording(self) -> Wording:
        """For private replies: the person's setting, their Discord locale, or the server's."""
        if chosen := (await self.viewer()).settings.language:
            return self.wording(chosen, is_private=True)
        server = await settings.of_server(self.services, self.caller)
        spoken = server.spoken_to(language_of(self.interaction.locale.value))
        return self.wording(spoken, is_private=True)

    async def server_wording(self) -> Wording:
        """For what the whole channel sees."""
        server = await settings.of_server(self.services, self.caller)
        return self.wording(server.language)

    async def tell(self, key: str, **facts: object) -> None:
        """Answers privately with one message from the catalogue."""
        await self.reply.private(Card((await self.own_wording()).say(key, **facts)))

    def require_files(self) -> None:
        """Refuses a request for a file, before any work is done, where none can be attached."""
        if not self.reply.can_attach:
            raise Refusal(Cause.NO_FILES)
