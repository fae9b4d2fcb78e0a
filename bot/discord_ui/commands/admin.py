"""`/admin`, for people with Manage Server."""

import asyncio

import discord
from discord import app_commands

from bot.app.admin import moderation
from bot.app.core import club, settings
from bot.app.core.errors import Cause
from bot.app.matches.table import Status, Table
from bot.app.puzzles import schedule
from bot.app.times.zones import suggest_zones
from bot.app.tournaments.organising import rulings
from bot.discord_ui.commands import puzzles
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.commands.match_numbers import match_number, matches_that_are
from bot.discord_ui.interactions.completion import completes
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.servers import confirmations
from bot.presenter.servers.confirmations import confirm_season
from bot.presenter.tournaments.questions import organisers_question
from bot.presenter.tournaments.taps import VoidMatch
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import choice_name
from bot.presenter.wording.figures import local_time
from bot.presenter.wording.markup import escape, verbatim
from bot.rules.errors import Refusal

admin = app_commands.Group(
    name="admin",
    description=text("command.admin"),
    default_permissions=discord.Permissions(manage_guild=True),
)


class AnyTextChannel(app_commands.Transformer):
    """Gives a channel's ID. A TextChannel needs the cache, which lacks a server without the bot."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(
        self, _: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> int:
        return value.id


def _manager(interaction: discord.Interaction) -> Request:
    """Refuses anyone without Manage Server, since a server can override the default permission."""
    request = Request.of(interaction)
    if not request.from_manager:
        raise Refusal(Cause.NOT_A_MANAGER)
    return request


@admin.command(description=text("command.admin_language"))
@app_commands.describe(language=text("option.server_language"))
@app_commands.choices(language=choices(LANGUAGES))
async def language(interaction: discord.Interaction, language: str) -> None:
    request = _manager(interaction)
    await settings.change_server(request.services, request.caller, language=language)
    wording = await request.own_wording()
    told = wording.say("admin.language", language=choice_name(wording, language))
    await request.reply.private(Card(told))


@admin.command(description=text("command.admin_threads"))
@app_commands.describe(enabled=text("option.threads"))
async def threads(interaction: discord.Interaction, enabled: bool) -> None:
    request = _manager(interaction)
    await settings.change_server(request.services, request.caller, threads=enabled)
    key = "admin.threads_on" if enabled else "admin.threads_off"
    await request.reply.private(Card((await request.own_wording()).say(key)))


@admin.command(description=text("command.admin_timezone"))
@app_commands.describe(zone=text("option.zone"))
async def timezone(interaction: discord.Interaction, zone: str) -> None:
    request = _manager(interaction)
    chosen = await club.set_zone(request.services, request.caller, zone)
    await schedule.follow_zone(request.services, request.caller)
    wording = await request.own_wording()
    now = verbatim(local_time(wording, request.services.now(), chosen))
    await request.reply.private(Card(wording.say("admin.timezone", now=now)))


@completes(timezone, "zone")
async def complete_zone(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    wording = await Request.of(interaction).own_wording()
    return await asyncio.to_thread(suggest_zones, typed, wording.language)


@admin.command(description=text("command.admin_organisers"))
@app_commands.describe(role=text("option.role"))
async def organisers(interaction: discord.Interaction, role: discord.Role | None = None) -> None:
    request = _manager(interaction)
    await club.set_organisers(request.services, request.caller, role.id if role else None)
    key = "admin.organisers" if role else "admin.no_organisers"
    told = (await request.own_wording()).say(key, role=escape(role.name) if role else "")
    await request.reply.private(Card(told))


@admin.command(description=text("command.admin_puzzle"))
@app_commands.describe(
    channel=text("option.puzzle_channel"),
    time=text("option.puzzle_time"),
    enabled=text("option.puzzle_enabled"),
)
async def puzzle(
    interaction: discord.Interaction,
    channel: app_commands.Transform[int, AnyTextChannel] | None = None,
    time: str | None = None,
    enabled: bool = True,
) -> None:
    await puzzles.set_posts(_manager(interaction), channel, time, enabled)


@admin.command(description=text("command.admin_end"))
@app_commands.describe(match=text("option.match"), winner=text("option.winner"))
async def end(
    interaction: discord.Interaction, match: str, winner: discord.User | None = None
) -> None:
    request = _manager(interaction)
    winner_id = winner.id if winner else None
    table, is_seen = await moderation.end_match(
        request.services, request.caller, match_number(match), winner_id
    )
    wording = await request.own_wording()
    if is_seen:
        await request.reply.private(_about(wording, "admin.ended", table))
    else:
        await request.reply.private(Card(wording.say("admin.ended_unseen", number=table.id)))


@admin.command(description=text("command.admin_void"))
@app_commands.describe(match=text("option.match"))
async def void(interaction: discord.Interaction, match: str) -> None:
    request, number = _manager(interaction), match_number(match)
    if asking := await rulings.before_voiding(request.services, request.caller, number):
        wording = await request.own_wording()
        await request.reply.private(organisers_question(wording, asking, VoidMatch(number)))
    else:
        await void_match(request, VoidMatch(number))


@on_tap(VoidMatch)
async def void_match(request: Request, tap: VoidMatch) -> None:
    _manager(request.interaction)
    table = await moderation.void_result(request.services, request.caller, tap.match_id)
    await request.reply.public(_about(await request.server_wording(), "admin.voided", table))


@admin.command(description=text("command.admin_season"))
async def season(interaction: discord.Interaction) -> None:
    request = _manager(interaction)
    server = await settings.of_server(request.services, request.caller)
    await request.reply.private(confirm_season(await request.own_wording(), server.season))


@on_tap(confirmations.StartSeason)
async def start_season(request: Request, tap: confirmations.StartSeason) -> None:
    new = tap.season
    await moderation.start_season(_manager(request.interaction).services, request.caller, new)
    told = (await request.server_wording()).say("admin.season", season=new, old=new - 1)
    await request.reply.edit(Card(told))
    await request.reply.public(Card(told))


def _about(wording: Wording, key: str, table: Table) -> Card:
    return Card(wording.say(key, number=table.id, first=table.sides[0], second=table.sides[1]))


completes(end, "match")(matches_that_are(Status.PLAYING))
completes(void, "match")(matches_that_are(Status.FINISHED))
