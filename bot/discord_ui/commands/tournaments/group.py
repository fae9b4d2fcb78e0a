"""What the subcommands of `/tournament` share."""

from typing import Annotated

import discord

from bot.app.core import club, sight
from bot.app.tournaments import finding, series
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.organising.organiser import Organiser
from bot.discord_ui.commands.declaring import Option, group
from bot.discord_ui.interactions.requests import Request
from bot.presenter.tournaments.event_cards import event_label
from bot.presenter.wording.markup import printable
from bot.rules.errors import Refusal

tournament = group("tournament", "command.tournament")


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


async def _events(request: Request, typed: str) -> list[tuple[str, str]]:
    events = await finding.latest(request.services, request.caller)
    wording = await request.own_wording()
    named = [(event_label(wording, each), f"#{each.id}") for each in events]
    return [(name, number) for name, number in named if typed.casefold() in name.casefold()]


async def series_names(request: Request, typed: str) -> list[tuple[str, str]]:
    names = await series.names(request.services, sight.viewer(request.caller), typed)
    return [(printable(name), name) for name in names]


Series = Annotated[str | None, Option("option.series", complete=series_names)]
Event = Annotated[str | None, Option("option.event", complete=_events)]
