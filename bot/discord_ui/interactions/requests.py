"""One interaction, with what its handler needs."""

from dataclasses import replace

import discord

from bot.app import sign_ins
from bot.app.core import settings
from bot.app.core.callers import Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Player
from bot.app.core.places import Where
from bot.app.core.rate_limits import Allowance, RateLimits
from bot.app.core.services import Services
from bot.app.games import own_view
from bot.app.groups.teams.voting import Voted
from bot.app.matches.hooks import Answer, Noted, PrivateAnswer
from bot.app.matches.table import Table
from bot.app.sign_ins import Links
from bot.discord_ui.delivery.boards import Boards
from bot.discord_ui.delivery.sender import Sender
from bot.discord_ui.interactions import viewable
from bot.discord_ui.transport.messages import taps_on
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.presenter.cards import Card
from bot.presenter.matches.live_board import open_button
from bot.presenter.matches.taps import More, Try
from bot.presenter.tables import own_card, private_card
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import ENGLISH, language_of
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
        assert interaction.guild_id is not None and interaction.channel_id is not None
        self.interaction = interaction
        self.services = services
        self.poster = poster
        self.boards = boards
        self.sender = sender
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

    def spend(self, allowance: Allowance) -> None:
        self.services[RateLimits].spend(allowance, self.caller.user_id, self.services.now.steady())

    async def viewer(self) -> Player:
        return await settings.of_person(self.services, self.caller)

    def wording(self, language: str) -> Wording:
        return Wording(language, can_attach=self.reply.can_attach)

    async def own_wording(self) -> Wording:
        """For private replies: the person's setting, their Discord locale, or the server's."""
        if chosen := (await self.viewer()).settings.language:
            return self.wording(chosen)
        server = await settings.of_server(self.services, self.caller)
        return self.wording(server.spoken_to(language_of(self.interaction.locale.value)))

    async def server_wording(self) -> Wording:
        """For what the whole channel sees."""
        server = await settings.of_server(self.services, self.caller)
        return self.wording(server.language)

    async def answer(self, answer: Answer) -> None:
        """Shows what came of an action at any kind of table, and leads on to the next game."""
        if not isinstance(answer, Table):
            await self.reply.browse(await self._private_answer(answer))
        elif self.reply.on_private_message:
            await self.lead_on(answer)
            await self.boards.show(answer, self.reply)
        else:
            await self.boards.show(answer, self.reply)
            if following := await own_view.to_offer(self.services, self.caller, answer):
                await self.reply.follow_up(await self.more(following.id, note="more.next"))

    async def _private_answer(self, answer: PrivateAnswer) -> Card:
        if isinstance(answer, Noted):
            return await self.more(answer.match_id)
        if isinstance(answer, Voted):
            following = await own_view.to_offer(self.services, self.caller, answer.table)
            if following:
                return await self.more(following.id, note="team.counted_next")
        return private_card(await self.own_wording(), answer, await self.viewer())

    async def lead_on(self, table: Table, note: str = "") -> bool:
        """Makes the tapped private message show the game to play now, if it is of further use."""
        services, caller = self.services, self.caller
        if table.place.where == self.where and not self._is_on_more:
            following = await own_view.to_offer(services, caller, table)
        else:
            following = await own_view.after_acting(services, caller, table) or table
        if following:
            note = note if following.id == table.id else "more.next"
            await self.reply.edit(await self.more(following.id, note=note))
        return following is not None

    async def more(self, match_id: int, tried: Try | None = None, note: str = "") -> Card:
        """Returns the caller's private view of a table. `note` is the key of its first line."""
        own = await own_view.of(self.services, self.caller, match_id)
        wording, viewer = await self.own_wording(), await self.viewer()
        if tried and (own.seating is None or own.seating.ref != tried.ref):
            raise Refusal(Cause.OLD_BOARD)
        card = own_card(wording, own, viewer, tried.moves if tried else (), note)
        if not (links := self.services[Links]).address:
            return card
        await sign_ins.note_table(self.services, self.caller, own.table)
        return replace(card, own_link=open_button(wording, links.make(self.caller, match_id)))

    @property
    def _is_on_more(self) -> bool:
        return any(isinstance(tap, More) for tap in taps_on(self.reply.tapped))
