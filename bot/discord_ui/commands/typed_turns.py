"""Playing by slash command."""

import discord
from discord import app_commands

from bot.app.groups import lobbies
from bot.app.groups.group import LOBBY_CARD
from bot.app.matches import acting
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.completion import completes
from bot.discord_ui.interactions.requests import Request
from bot.presenter.matches.board_cards import position_card
from bot.presenter.wording.choices import LEVELS
from bot.rules import actions
from bot.rules.events import Ending
from bot.rules.match import Level


@app_commands.command(description=text("command.move"))
@app_commands.describe(play=text("option.play"))
async def move(interaction: discord.Interaction, play: str) -> None:
    await _act(interaction, actions.Move(play))


@completes(move, "play")
async def complete_play(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    request = Request.of(interaction)
    plays = await acting.suggestions(request.services, request.caller, typed)
    # Discord may send a choice's name in place of its value, so the two are the same.
    return [(str(play), str(play)) for play in plays]


@app_commands.command(description=text("command.roll"))
async def roll(interaction: discord.Interaction) -> None:
    await _act(interaction, actions.RollDice())


@app_commands.command(description=text("command.double"))
async def double(interaction: discord.Interaction) -> None:
    await _act(interaction, actions.Double())


@app_commands.command(description=text("command.take"))
async def take(interaction: discord.Interaction) -> None:
    await _act(interaction, actions.AnswerDouble(take=True))


@app_commands.command(name="pass", description=text("command.pass"))
async def pass_(interaction: discord.Interaction) -> None:
    await _act(interaction, actions.AnswerDouble(take=False))


@app_commands.command(description=text("command.resign"))
@app_commands.describe(level=text("option.level"))
@app_commands.choices(level=choices(LEVELS))
async def resign(interaction: discord.Interaction, level: str = "single") -> None:
    if level == "match":
        await _act(interaction, actions.Forfeit(Ending.CONCEDED))
    else:
        await _act(interaction, actions.Resign(Level[level.upper()]))


async def _act(interaction: discord.Interaction, action: actions.Action) -> None:
    request = Request.of(interaction)
    await request.answer(await acting.act_as_typed(request.services, request.caller, action))


@app_commands.command(description=text("command.board"))
async def board(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    for group in await lobbies.all_here(request.services.db.reader, request.caller):
        await request.sender.refresh(LOBBY_CARD, group.id)
    table = await acting.board_wanted(request.services, request.caller)
    await request.boards.show(table, request.reply, afresh=True)


@app_commands.command(description=text("command.position"))
async def position(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    table = await acting.table_meant(request.services, request.caller)
    await request.reply.private(position_card(await request.own_wording(), table))
