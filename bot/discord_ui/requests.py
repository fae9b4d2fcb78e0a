"""One interaction, with what its handler needs."""

import discord

from bot.app import computer, delivery, play, preferences, tables
from bot.app.club import Caller, Club, Person
from bot.app.errors import Reason
from bot.app.tables import BoardRef
from bot.discord_ui.courier import Courier
from bot.discord_ui.rate_limits import Allowance, RateLimits
from bot.discord_ui.replies import Reply
from bot.presenter.catalogue import language_of
from bot.presenter.voice import Voice
from bot.rules.actions import Action, Move
from bot.rules.errors import Refusal
from data.players import Player


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


class Request:
    def __init__(
        self, interaction: discord.Interaction, club: Club, courier: Courier, limits: RateLimits
    ) -> None:
        assert interaction.guild_id is not None and interaction.channel_id is not None
        self.interaction = interaction
        self.club = club
        self.courier = courier
        self._limits = limits
        tapped = interaction.message
        self.caller = Caller(
            person(interaction.user),
            interaction.guild_id,
            interaction.channel_id,
            request_id=interaction.id,
            message_id=tapped.id if tapped and not tapped.flags.ephemeral else None,
        )
        self.reply = Reply(interaction, self._done)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Request":
        request: Request = interaction.extras["request"]
        return request

    def spend(self, allowance: Allowance) -> None:
        self._limits.spend(allowance, self.caller.person.user_id, self.club.now())

    def voice(self, language: str) -> Voice:
        return Voice(language, can_attach=self.reply.can_attach)

    async def viewer(self) -> Player:
        return await preferences.of_person(self.club, self.caller)

    async def own_voice(self) -> Voice:
        """For private replies: the person's setting, their Discord locale, or the server's."""
        chosen = (await self.viewer()).language or language_of(self.interaction.locale.value)
        return self.voice(chosen) if chosen else await self.server_voice()

    async def server_voice(self) -> Voice:
        """For what the whole channel sees."""
        return self.voice((await preferences.of_server(self.club, self.caller.server_id)).language)

    async def act(self, action: Action, ref: BoardRef | None = None) -> None:
        """The path of every move: commit it, then show it."""
        table = await play.act(self.club, self.caller, action, ref)
        await computer.take_turns(self.club, table)
        await self.courier.show(table.id, self.reply)

    async def move(self, text: str) -> None:
        """A typed play is meant for the dice that were showing when it arrived.

        When the opponent's turn is automatic, a second copy would otherwise play the next roll.
        """
        table, seat = await tables.find(self.club.db.reader, self.caller)
        on_its_way = self.courier.has_sent(table.ref)
        if not on_its_way and await delivery.has_unshown_play(self.club, table, seat):
            raise Refusal(Reason.NOT_SEEN)
        await self.act(Move(text), table.ref)

    async def _done(self) -> str:
        return (await self.own_voice()).say("reply.done")
