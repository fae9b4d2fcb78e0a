"""Learning the bot and the game."""

from typing import Any

import discord
from discord import app_commands

from bot.discord_ui.commands import coaching
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter import taps
from bot.presenter.cards import Card
from bot.presenter.learning.rules import lesson_card
from bot.presenter.wording.choices import TOPICS

# Importing a module is what registers its buttons.
__all__ = ["COMMANDS", "coaching"]


@app_commands.command(name="help", description=text("command.help"))
async def help_(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    await request.reply.private(Card((await request.own_wording()).say("help.text")))


@app_commands.command(description=text("command.rules"))
@app_commands.describe(topic=text("option.topic"))
@app_commands.choices(topic=choices(TOPICS))
async def rules(interaction: discord.Interaction, topic: str = TOPICS[0]) -> None:
    await turn_rules(Request.of(interaction), taps.RulesPage(topic))


@on_tap(taps.RulesPage)
async def turn_rules(request: Request, tap: taps.RulesPage) -> None:
    await request.reply.browse(
        lesson_card(await request.own_wording(), tap.topic, await request.viewer())
    )


COMMANDS: list[app_commands.Command[Any, ..., Any]] = [help_, rules]
