"""Learning the bot and the game."""

import discord
from discord import app_commands

from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request
from bot.presenter.cards import Card


@app_commands.command(name="help", description=text("command.help"))
async def help_(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    await request.reply.private(Card((await request.own_voice()).say("help.text")))
