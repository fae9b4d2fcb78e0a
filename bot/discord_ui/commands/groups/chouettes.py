"""`/chouette`: its lobby, its buttons in play, and what happens between its games."""

import discord
from discord import app_commands

from bot.app.core.errors import Cause
from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games
from bot.app.groups.chouettes import joining, playing, scoring
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.group import LOBBY_CARD, Group, GroupCause
from bot.discord_ui.commands.descriptions import text
from bot.discord_ui.commands.groups.teams import restore_messages
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.groups.chouettes import taps
from bot.presenter.groups.chouettes.scores import already_here_card, score_sheet_card
from bot.rules.errors import Refusal


@app_commands.command(description=text("command.chouette"))
async def chouette(interaction: discord.Interaction) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.CHALLENGES)
    await restore_messages(request)
    try:
        lobby = await joining.open_chouette(request.services, request.caller)
    except Refusal as refusal:
        if refusal.cause is not GroupCause.GROUP_HERE:
            raise
        await request.reply.private(already_here_card(await request.own_wording(), refusal))
    else:
        await request.sender.answer(request.reply, LOBBY_CARD, lobby.group.id)


@on_tap(taps.JoinChouette)
async def join(request: Request, tap: taps.JoinChouette) -> None:
    group = await joining.join(request.services, request.caller, tap.group_id)
    await _after_a_change(request, group, "chouette.you_joined", "chouette.you_wait")


@on_tap(taps.LeaveChouette)
async def leave(request: Request, tap: taps.LeaveChouette) -> None:
    group = await joining.leave(request.services, request.caller, tap.group_id)
    await _after_a_change(request, group, "team.you_left", "chouette.you_will_leave")


async def _after_a_change(request: Request, group: Group, in_lobby: str, in_a_game: str) -> None:
    """Tells the caller of their change, unless it is between games, when the board shows it."""
    if group.match_id and Sitting.of(group).is_between_games:
        table = await open_games.numbered(request.services, group.match_id)
        await request.boards.redraw(table, request.reply)
    else:
        told = (await request.own_wording()).say(in_a_game if group.match_id else in_lobby)
        await request.reply.browse(Card(told))


@on_tap(taps.StartChouette)
async def start(request: Request, tap: taps.StartChouette) -> None:
    caller = request.caller
    async with request.sender.lock(LOBBY_CARD, tap.group_id):
        table = await joining.start(request.services, caller, tap.group_id, caller.message_id or 0)
    await request.boards.show(table, request.reply)


@on_tap(taps.Agree)
async def agree(request: Request, tap: taps.Agree) -> None:
    ended, _ = await joining.agree(request.services, request.caller, tap.match_id, tap.to_end)
    await request.boards.redraw(ended, request.reply)


@on_tap(taps.ScoreSheet)
async def score_sheet(request: Request, tap: taps.ScoreSheet) -> None:
    if not request.reply.can_attach:
        raise Refusal(Cause.NO_FILES)
    request.spend(Allowance.DIAGRAMS)
    sheet = await scoring.score_sheet(request.services, request.caller, tap.group_id)
    await request.reply.private(score_sheet_card(await request.own_wording(), sheet))


@on_tap(taps.DraftPlay)
async def draft_play(request: Request, tap: taps.DraftPlay) -> None:
    table = await playing.redraft(request.services, request.caller, tap.ref, tap.moves)
    await request.boards.redraw(table, request.reply)
