"""What the subcommands of `/tournament` share."""

from typing import Any

import discord
from discord import app_commands

from bot.app.core import club
from bot.app.tournaments import finding
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.organising.organiser import Organiser
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.interactions.completion import completes
from bot.discord_ui.interactions.requests import Request
from bot.presenter.tournaments.event_cards import event_label
from bot.rules.errors import Refusal

Command = app_commands.Command[Any, ..., Any]

tournament = app_commands.Group(name="tournament", description=text("command.tournament"))


async def organiser(request: Request) -> Organiser:
    """Returns the caller, provided that they may organise."""
    member = request.interaction.user
    role_id = (await club.of(request.services, request.caller)).organiser_role_id
    has_role = role_id == request.caller.server_id or (
        isinstance(member, discord.Member) and member.get_role(role_id or 0)
    )
    if not (request.from_manager or request.interaction.permissions.manage_events or has_role):
        raise Refusal(EventCause.NOT_AN_ORGANISER)
    return Organiser(request.caller, request.from_manager)


def takes_event(command: Command) -> Command:
    """Describes and completes a subcommand's `event` option."""

    @completes(command, "event")
    async def complete(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        request = Request.of(interaction)
        events, wording = (
            await finding.latest(request.services, request.caller),
            await request.own_wording(),
        )
        named = [(event_label(wording, each), f"#{each.id}") for each in events]
        return [(name, number) for name, number in named if typed.casefold() in name.casefold()]

    # On a finished command, `describe` erases the descriptions that it is not given.
    others = {each.name: each.locale_description or each.description for each in command.parameters}
    return app_commands.describe(**others | {"event": text("option.event")})(command)
