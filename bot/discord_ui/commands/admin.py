"""`/admin`, for people with Manage Server."""

import asyncio
from typing import Annotated

import discord
from discord import app_commands
from discord.app_commands import Transform

from bot.app.admin import moderation
from bot.app.core import club, settings
from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.matches.table import Table
from bot.app.puzzles import schedule
from bot.app.ranking import importing
from bot.app.sign_ins import Links
from bot.app.times.zones import suggest_zones
from bot.app.tournaments.organising import rulings
from bot.discord_ui.commands import puzzles
from bot.discord_ui.commands.declaring import Option, group
from bot.discord_ui.commands.match_numbers import finished_matches, match_number, open_matches
from bot.discord_ui.commands.study.attachments import content_of
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.ranking.imports import ConfirmImport, import_question, imported_card
from bot.presenter.servers import confirmations
from bot.presenter.servers.confirmations import confirm_season
from bot.presenter.tournaments.questions import organisers_question
from bot.presenter.tournaments.taps import VoidMatch
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.presenter.wording.choices import choice_name
from bot.presenter.wording.figures import local_time
from bot.presenter.wording.markup import escape, verbatim
from bot.records.rating_sheets import check_size
from bot.rules.errors import Refusal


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


def _require_manager(request: Request) -> None:
    """Refuses anyone without Manage Server, since a server can override the default permission."""
    if not request.from_manager:
        raise Refusal(Cause.NOT_A_MANAGER)


admin = group(
    "admin",
    "command.admin",
    _require_manager,
    default_permissions=discord.Permissions(manage_guild=True),
)


@admin("command.admin_language")
async def language(
    request: Request, language: Annotated[str, Option("option.server_language", LANGUAGES)]
) -> None:
    await settings.change_server(request.services, request.caller, language=language)
    await request.tell("admin.language", language=choice_name(Wording(), language))


@admin("command.admin_threads")
async def threads(request: Request, enabled: Annotated[bool, "option.threads"]) -> None:
    await settings.change_server(request.services, request.caller, threads=enabled)
    await request.tell("admin.threads_on" if enabled else "admin.threads_off")


async def _zones(request: Request, typed: str) -> list[tuple[str, str]]:
    return await asyncio.to_thread(suggest_zones, typed, (await request.own_wording()).language)


@admin("command.admin_timezone")
async def timezone(
    request: Request, zone: Annotated[str, Option("option.zone", complete=_zones)]
) -> None:
    chosen = await club.set_zone(request.services, request.caller, zone)
    await schedule.follow_zone(request.services, request.caller)
    wording = await request.own_wording()
    now = verbatim(local_time(wording, request.services.now(), chosen))
    await request.tell("admin.timezone", now=now)


@admin("command.admin_organisers")
async def organisers(
    request: Request, role: Annotated[discord.Role | None, "option.role"] = None
) -> None:
    await club.set_organisers(request.services, request.caller, role.id if role else None)
    key = "admin.organisers" if role else "admin.no_organisers"
    await request.tell(key, role=escape(role.name) if role else "")


@admin("command.admin_puzzle")
async def puzzle(
    request: Request,
    channel: Annotated[Transform[int, AnyTextChannel] | None, "option.puzzle_channel"] = None,
    time: Annotated[str | None, "option.puzzle_time"] = None,
    enabled: Annotated[bool, "option.puzzle_enabled"] = True,
) -> None:
    await puzzles.set_posts(request, channel, time, enabled)


@admin("command.admin_page")
async def page(request: Request, enabled: Annotated[bool, "option.page_enabled"] = True) -> None:
    if not enabled:
        await settings.withdraw_page(request.services, request.caller)
        await request.tell("admin.page_off")
    elif address := request.services[Links].address:
        slug = await settings.publish_page(request.services, request.caller)
        await request.tell("admin.page_on", url=f"{address}/club/{slug}")
    else:
        await request.tell("admin.page_needs_board")


@admin("command.admin_end")
async def end(
    request: Request,
    match: Annotated[str, Option("option.match", complete=open_matches)],
    winner: Annotated[discord.User | None, "option.winner"] = None,
) -> None:
    winner_id = winner.id if winner else None
    table, is_seen = await moderation.end_match(
        request.services, request.caller, match_number(match), winner_id
    )
    if is_seen:
        await request.reply.private(_about(await request.own_wording(), "admin.ended", table))
    else:
        await request.tell("admin.ended_unseen", number=table.id)


@admin("command.admin_void")
async def void(
    request: Request, match: Annotated[str, Option("option.match", complete=finished_matches)]
) -> None:
    number = match_number(match)
    if asking := await rulings.before_voiding(request.services, request.caller, number):
        wording = await request.own_wording()
        await request.reply.private(organisers_question(wording, asking, VoidMatch(number)))
    else:
        await void_match(request, VoidMatch(number))


@on_tap
async def void_match(request: Request, tap: VoidMatch) -> None:
    _require_manager(request)
    table = await moderation.void_result(request.services, request.caller, tap.match_id)
    await request.reply.public(_about(await request.server_wording(), "admin.voided", table))


@admin("command.admin_season")
async def season(request: Request) -> None:
    server = await settings.of_server(request.services, request.caller)
    await request.reply.private(confirm_season(await request.own_wording(), server.season))


@on_tap
async def start_season(request: Request, tap: confirmations.StartSeason) -> None:
    await _begin_season(request, tap.season, carry=False)


@on_tap
async def carry_season(request: Request, tap: confirmations.CarrySeason) -> None:
    await _begin_season(request, tap.season, carry=True)


async def _begin_season(request: Request, new: int, carry: bool) -> None:
    _require_manager(request)
    await moderation.start_season(request.services, request.caller, new, carry)
    key = "admin.season_carried" if carry else "admin.season"
    told = (await request.server_wording()).say(key, season=new, old=new - 1)
    await request.reply.edit(Card(told))
    await request.reply.public(Card(told))


@admin("command.admin_import")
async def import_(
    request: Request, file: Annotated[discord.Attachment, "option.ratings_file"]
) -> None:
    request.spend(Allowance.REVIEWS)
    check_size(file.size)
    found, ticket = await importing.preview(
        request.services, request.caller, await content_of(file)
    )
    wording = await request.own_wording()
    await request.reply.private(await asyncio.to_thread(import_question, wording, found, ticket))


@on_tap
async def confirm_import(request: Request, tap: ConfirmImport) -> None:
    _require_manager(request)
    done = await importing.confirm(request.services, request.caller, tap.ticket)
    await request.reply.edit(imported_card(await request.own_wording(), done))


def _about(wording: Wording, key: str, table: Table) -> Card:
    return Card(wording.say(key, number=table.id, first=table.sides[0], second=table.sides[1]))
