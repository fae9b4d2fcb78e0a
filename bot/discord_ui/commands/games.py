"""Looking after open matches: finding them, moving them and claiming them."""

import discord
from discord import app_commands

from bot.app.matches import delivery, places, turns
from bot.app.matches.table import Table
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter import taps
from bot.presenter.matches.games import games_card


@app_commands.command(description=text("command.games"))
async def games(interaction: discord.Interaction) -> None:
    await turn_games(Request.of(interaction), taps.GamesPage(1))


@on_tap(taps.GamesPage)
async def turn_games(request: Request, tap: taps.GamesPage) -> None:
    found = await places.open_matches(request.services, request.caller)
    wording, now = await request.own_wording(), request.services.now()
    await request.reply.browse(games_card(wording, found, request.caller, tap.page, now))


@on_tap(taps.ContinueHere)
async def continue_here(request: Request, tap: taps.ContinueHere) -> None:
    table = await delivery.table_numbered(request.services, tap.match_id, request.caller)
    table.seat_of(request.caller)
    if table.place.channel_id != request.caller.channel_id and not table.delivery.parked:
        await _try_its_channel(request, table)
    async with request.boards.lock(table.id):
        await places.continue_here(request.services, request.caller, table)
    await request.boards.show(table, request.reply, again=True)


async def _try_its_channel(request: Request, table: Table) -> None:
    """Post the board where the match is. If this player or the bot is shut out, it is parked."""
    guild, member = request.interaction.guild, request.interaction.user
    channel = guild.get_channel_or_thread(table.place.channel_id) if guild else None
    if (
        channel
        and isinstance(member, discord.Member)
        and not channel.permissions_for(member).view_channel
    ):
        await delivery.park(request.services, table)
    elif not table.match.over:
        await request.boards.show(table, again=True)


@on_tap(taps.Claim)
async def claim(request: Request, tap: taps.Claim) -> None:
    table = await turns.claim(request.services, request.caller, tap.ref)
    await request.boards.show(table, request.reply)
