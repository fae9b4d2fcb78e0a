"""Playing by slash command."""

import discord
from discord import app_commands

from bot.app import delivery, tables
from bot.app.play import suggestions
from bot.discord_ui.completion import completes
from bot.discord_ui.registration import choices, text
from bot.discord_ui.requests import Request
from bot.presenter.boards import position_card
from bot.rules import actions
from bot.rules.match import Level


@app_commands.command(description=text("command.move"))
@app_commands.describe(play=text("option.play"))
async def move(interaction: discord.Interaction, play: str) -> None:
    await Request.of(interaction).move(play)


@completes(move, "play")
async def complete_play(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    request = Request.of(interaction)
    # Discord may send a choice's name in place of its value, so the two are the same.
    return [(str(p), str(p)) for p in await suggestions(request.club, request.caller, typed)]


@app_commands.command(description=text("command.roll"))
async def roll(interaction: discord.Interaction) -> None:
    await Request.of(interaction).act(actions.RollDice())


@app_commands.command(description=text("command.double"))
async def double(interaction: discord.Interaction) -> None:
    await Request.of(interaction).act(actions.Double())


@app_commands.command(description=text("command.take"))
async def take(interaction: discord.Interaction) -> None:
    await Request.of(interaction).act(actions.AnswerDouble(take=True))


@app_commands.command(name="pass", description=text("command.pass"))
async def pass_(interaction: discord.Interaction) -> None:
    await Request.of(interaction).act(actions.AnswerDouble(take=False))


@app_commands.command(description=text("command.resign"))
@app_commands.describe(level=text("option.level"))
@app_commands.choices(level=choices(level.name.lower() for level in Level))
async def resign(interaction: discord.Interaction, level: str = "single") -> None:
    await Request.of(interaction).act(actions.Resign(Level[level.upper()]))


@app_commands.command(description=text("command.board"))
async def board(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    match_id = await delivery.board_wanted(request.club, request.caller)
    await request.courier.show(match_id, request.reply, again=True)


@app_commands.command(description=text("command.position"))
async def position(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    table, _ = await tables.find(request.club.db.reader, request.caller)
    await request.reply.private(position_card(await request.own_voice(), table))
