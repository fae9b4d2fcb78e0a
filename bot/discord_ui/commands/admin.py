"""`/admin`, for people with Manage Server."""

import re

import discord
from discord import app_commands

from bot.app import moderation, preferences
from bot.app.errors import Reason
from bot.app.tables import Status, Table
from bot.discord_ui.completion import Completer, completes
from bot.discord_ui.registration import choices, text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Card, Verb
from bot.presenter.catalogue import LANGUAGES
from bot.presenter.confirmations import confirm_season
from bot.presenter.markup import plain
from bot.presenter.settings import choice_name
from bot.presenter.voice import Voice
from bot.rules.errors import Refusal

# Autocomplete looks through this many of the latest matches. Any other can be typed by number.
SEARCHED = 200

admin = app_commands.Group(
    name="admin",
    description=text("command.admin"),
    default_permissions=discord.Permissions(manage_guild=True),
)


def _manager(interaction: discord.Interaction) -> Request:
    """A server can override the default permission, so it is checked here too."""
    if not (interaction.permissions.manage_guild or interaction.permissions.administrator):
        raise Refusal(Reason.NOT_A_MANAGER)
    return Request.of(interaction)


@admin.command(description=text("command.admin_language"))
@app_commands.describe(language=text("option.server_language"))
@app_commands.choices(language=choices(LANGUAGES))
async def language(interaction: discord.Interaction, language: str) -> None:
    request = _manager(interaction)
    await preferences.change_server(request.club, request.caller.server_id, language=language)
    voice = await request.own_voice()
    told = voice.say("admin.language", language=choice_name(voice, language))
    await request.reply.private(Card(told))


@admin.command(description=text("command.admin_threads"))
@app_commands.describe(enabled=text("option.threads"))
async def threads(interaction: discord.Interaction, enabled: bool) -> None:
    request = _manager(interaction)
    await preferences.change_server(request.club, request.caller.server_id, threads=enabled)
    key = "admin.threads_on" if enabled else "admin.threads_off"
    await request.reply.private(Card((await request.own_voice()).say(key)))


@admin.command(description=text("command.admin_end"))
@app_commands.describe(match=text("option.match"), winner=text("option.winner"))
async def end(
    interaction: discord.Interaction, match: str, winner: discord.User | None = None
) -> None:
    request = _manager(interaction)
    winner_id = winner.id if winner else None
    table = await moderation.end_match(request.club, request.caller, _number(match), winner_id)
    await request.reply.private(_about(await request.own_voice(), "admin.ended", table))
    await request.courier.show(table.id)


@admin.command(description=text("command.admin_void"))
@app_commands.describe(match=text("option.match"))
async def void(interaction: discord.Interaction, match: str) -> None:
    request = _manager(interaction)
    table = await moderation.void_result(request.club, request.caller, _number(match))
    await request.reply.public(_about(await request.server_voice(), "admin.voided", table))


@admin.command(description=text("command.admin_season"))
async def season(interaction: discord.Interaction) -> None:
    request = _manager(interaction)
    server = await preferences.of_server(request.club, request.caller.server_id)
    await request.reply.private(confirm_season(await request.own_voice(), server.season))


@on_tap(Verb.SEASON)
async def start_season(request: Request, number: str) -> None:
    await moderation.start_season(_manager(request.interaction).club, request.caller, int(number))
    new = int(number)
    told = (await request.server_voice()).say("admin.season", season=new, old=new - 1)
    await request.reply.edit(Card(told))
    await request.reply.public(Card(told))


def _number(typed: str) -> int:
    """Autocomplete may send a whole choice's name, which begins with the number."""
    number = re.match(r"\s*#?\s*([0-9]{1,15})(?![0-9])", typed)
    if number is None:
        raise Refusal(Reason.NOT_A_MATCH_NUMBER)
    return int(number[1])


def _about(voice: Voice, key: str, table: Table) -> Card:
    return Card(voice.say(key, number=table.id, first=table.players[0], second=table.players[1]))


def _matches(status: Status) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        request = _manager(interaction)
        found = await moderation.recent_matches(request.club, request.caller, status, SEARCHED)
        voice = await request.own_voice()
        named = [(_label(voice, table), str(table.id)) for table in found]
        return [(name, number) for name, number in named if typed.casefold() in name.casefold()]

    return complete


def _label(voice: Voice, table: Table) -> str:
    white, black = (plain(voice.name(player)) for player in table.players)
    return f"#{table.id} {white} {table.match.score[0]}–{table.match.score[1]} {black}"


completes(end, "match")(_matches(Status.PLAYING))
completes(void, "match")(_matches(Status.FINISHED))
