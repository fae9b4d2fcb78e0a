"""`/forget`."""

import discord
from discord import app_commands

from bot.app import forgetting, places
from bot.discord_ui.registration import text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Card, Verb
from bot.presenter.confirmations import EVERYWHERE, confirm_forget


@app_commands.command(description=text("command.forget"))
async def forget(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    open_here = len(await places.open_matches(request.club, request.caller))
    elsewhere = await forgetting.known_elsewhere(request.club, request.caller)
    await request.reply.private(confirm_forget(await request.own_voice(), open_here, elsewhere))


@on_tap(Verb.FORGET)
async def confirmed(request: Request, where: str) -> None:
    voice = await request.own_voice()
    await forgetting.forget(request.club, request.caller, everywhere=where == EVERYWHERE)
    await request.reply.edit(Card(voice.say("reply.forgotten")))
