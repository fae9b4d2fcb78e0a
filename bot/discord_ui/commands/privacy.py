"""`/forget`."""

import discord
from discord import app_commands

from bot.app.admin import forgetting
from bot.app.matches import open_games
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.servers import taps
from bot.presenter.servers.confirmations import EVERYWHERE, confirm_forget


@app_commands.command(description=text("command.forget"))
async def forget(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    open_here = len((await open_games.inbox(request.services, request.caller)).tables)
    elsewhere = await forgetting.known_elsewhere(request.services, request.caller)
    await request.reply.private(confirm_forget(await request.own_wording(), open_here, elsewhere))


@on_tap(taps.Forget)
async def confirmed(request: Request, tap: taps.Forget) -> None:
    wording = await request.own_wording()
    await forgetting.forget(request.services, request.caller, everywhere=tap.where == EVERYWHERE)
    await request.reply.edit(Card(wording.say("reply.forgotten")))
