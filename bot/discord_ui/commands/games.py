"""Looking after open matches: finding them, moving them and claiming them."""

import discord
from discord import app_commands

from bot.app import delivery, places, play, tables
from bot.app.tables import Table
from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import board_ref, on_tap
from bot.presenter.cards import Verb
from bot.presenter.timekeeping import games_card


@app_commands.command(description=text("command.games"))
async def games(interaction: discord.Interaction) -> None:
    await turn_games(Request.of(interaction), "1")


@on_tap(Verb.GAMES)
async def turn_games(request: Request, page: str) -> None:
    found = await places.open_matches(request.club, request.caller)
    voice, now = await request.own_voice(), request.club.now()
    await request.reply.browse(games_card(voice, found, request.caller, int(page), now))


@on_tap(Verb.CONTINUE)
async def continue_here(request: Request, match_id: str) -> None:
    table = await tables.load(request.club.db.reader, int(match_id), request.caller)
    table.seat_of(request.caller)
    if table.row.channel_id != request.caller.channel_id and not table.row.parked:
        await _try_its_channel(request, table)
    async with request.courier.lock(int(match_id)):
        await places.continue_here(request.club, request.caller, int(match_id))
    await request.courier.show(int(match_id), request.reply, again=True)


async def _try_its_channel(request: Request, table: Table) -> None:
    """Post the board where the match is. If this player or the bot is shut out, it is parked."""
    guild, member = request.interaction.guild, request.interaction.user
    channel = guild.get_channel_or_thread(table.row.channel_id) if guild else None
    if (
        channel
        and isinstance(member, discord.Member)
        and not channel.permissions_for(member).view_channel
    ):
        await delivery.park(request.club, table)
    elif not table.match.over:
        await request.courier.show(table.id, again=True)


@on_tap(Verb.CLAIM)
async def claim(request: Request, match_id: str, seq: str) -> None:
    table = await play.claim(request.club, request.caller, board_ref(match_id, seq))
    await request.courier.show(table.id, request.reply)
