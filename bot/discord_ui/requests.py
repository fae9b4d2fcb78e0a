"""One interaction, with what its handler needs."""

import discord

from bot.app import play, preferences
from bot.app.club import Caller, Club, Person
from bot.app.tables import BoardRef
from bot.discord_ui.courier import Courier
from bot.discord_ui.replies import Reply
from bot.presenter.voice import Voice
from bot.rules.actions import Action


def person(user: discord.User | discord.Member) -> Person:
    return Person(user.id, user.display_name, user.name)


class Request:
    def __init__(self, interaction: discord.Interaction, club: Club, courier: Courier) -> None:
        assert interaction.guild_id is not None and interaction.channel_id is not None
        self.interaction = interaction
        self.club = club
        self.courier = courier
        self.caller = Caller(
            person(interaction.user), interaction.guild_id, interaction.channel_id, interaction.id
        )
        self.reply = Reply(interaction, self._done)

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Request":
        request: Request = interaction.extras["request"]
        return request

    async def own_voice(self) -> Voice:
        """For private replies."""
        return await self.server_voice()

    async def server_voice(self) -> Voice:
        """For what the whole channel sees."""
        return Voice((await preferences.of_server(self.club, self.caller.server_id)).language)

    async def act(self, action: Action, ref: BoardRef | None = None) -> None:
        """The path of every move: commit it, then show it."""
        table = await play.act(self.club, self.caller, action, ref)
        await self.courier.show(table.id, self.reply)

    async def _done(self) -> str:
        return (await self.own_voice()).say("reply.done")
