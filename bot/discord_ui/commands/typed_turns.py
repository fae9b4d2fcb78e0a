"""Playing by slash command."""

import discord
from discord import app_commands

from bot.app.matches import open_games, turns
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.commands.groups.opening import restore_lobbies
from bot.discord_ui.commands.groups.typed import act_in_group, group_table
from bot.discord_ui.interactions.completion import completes
from bot.discord_ui.interactions.requests import Request
from bot.presenter.matches.board_cards import position_card
from bot.presenter.matches.confirmations import confirm_resign_match
from bot.presenter.wording.choices import LEVELS
from bot.rules import actions
from bot.rules.errors import Refusal
from bot.rules.events import Ending
from bot.rules.match import Level
from bot.rules.typed.suggestions import suggest


@app_commands.command(description=text("command.move"))
@app_commands.describe(play=text("option.play"))
async def move(interaction: discord.Interaction, play: str) -> None:
    await _act(interaction, actions.Move(play))


@completes(move, "play")
async def complete_play(interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    request = Request.of(interaction)
    try:
        plays = await turns.suggestions(request.services, request.caller, typed)
    except Refusal as refusal:
        match = (await group_table(request, refusal)).match
        plays = suggest(match.position, match.roll, typed) if match.roll and not match.over else []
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
        request, action = Request.of(interaction), actions.Forfeit(Ending.CONCEDED)
        try:
            table, seat = await turns.preview(request.services, request.caller, action)
        except Refusal as refusal:
            await act_in_group(request, await group_table(request, refusal), action)
            return
        await request.reply.private(confirm_resign_match(await request.own_wording(), table, seat))
    else:
        await _act(interaction, actions.Resign(Level[level.upper()]))


async def _act(interaction: discord.Interaction, action: actions.Action) -> None:
    request = Request.of(interaction)
    try:
        table = await turns.act_as_typed(request.services, request.caller, action)
    except Refusal as refusal:
        await act_in_group(request, await group_table(request, refusal), action)
    else:
        await request.boards.show(table, request.reply)


@app_commands.command(description=text("command.board"))
async def board(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    try:
        table = await open_games.board_wanted(request.services, request.caller)
    except Refusal as refusal:
        await restore_lobbies(request)
        table = await group_table(request, refusal)
    await request.boards.show(table, request.reply, afresh=True)


@app_commands.command(description=text("command.position"))
async def position(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    try:
        table, _ = await turns.own_table(request.services, request.caller)
    except Refusal as refusal:
        table = await group_table(request, refusal)
    await request.reply.private(position_card(await request.own_wording(), table))
