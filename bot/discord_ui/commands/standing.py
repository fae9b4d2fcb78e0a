"""Where people stand."""

import discord
from discord import app_commands

from bot.app import leaderboard as ranking
from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Verb
from bot.presenter.leaderboards import leaderboard_card


@app_commands.command(description=text("command.leaderboard"))
async def leaderboard(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    board = await ranking.leaderboard(request.club, request.caller)
    await request.reply.public(leaderboard_card(await request.server_voice(), board))


@on_tap(Verb.LEADERBOARD)
async def turn_leaderboard(request: Request, page: str) -> None:
    board = await ranking.leaderboard(request.club, request.caller, int(page))
    await request.reply.browse(leaderboard_card(await request.own_voice(), board))
