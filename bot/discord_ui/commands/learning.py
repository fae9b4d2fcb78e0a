"""Learning the bot and the game."""

import discord
from discord import app_commands

from bot.discord_ui.registration import choices, text
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import on_tap
from bot.presenter.cards import Card, Verb
from bot.presenter.lessons import TOPICS, lesson_card


@app_commands.command(name="help", description=text("command.help"))
async def help_(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    await request.reply.private(Card((await request.own_voice()).say("help.text")))


@app_commands.command(description=text("command.rules"))
@app_commands.describe(topic=text("option.topic"))
@app_commands.choices(topic=choices(TOPICS))
async def rules(interaction: discord.Interaction, topic: str = TOPICS[0]) -> None:
    await turn_rules(Request.of(interaction), topic)


@on_tap(Verb.RULES)
async def turn_rules(request: Request, topic: str) -> None:
    await request.reply.browse(
        lesson_card(await request.own_voice(), topic, await request.viewer())
    )
