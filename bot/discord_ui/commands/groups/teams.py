"""`/team`, and voting."""

import discord
from discord import app_commands

from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games
from bot.app.groups import lobbies
from bot.app.groups.group import LOBBY_CARD, GroupCause
from bot.app.groups.teams import joining, voting
from bot.app.groups.teams.options import TeamOptions
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.engine.opponent import Strength
from bot.groups.votes import VotePace
from bot.presenter.cards import Card
from bot.presenter.groups.teams import taps
from bot.presenter.matches.narration import DISCS
from bot.presenter.wording import Family
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Seat

PACE_CHOICE = Family("choice.vote_", VotePace)


@app_commands.command(description=text("command.team"))
@app_commands.describe(
    level=text("option.team_level"),
    length=text("option.length"),
    pace=text("option.vote_pace"),
    versus=text("option.versus"),
)
@app_commands.choices(level=choices(Strength), pace=choices(VotePace, PACE_CHOICE))
async def team(
    interaction: discord.Interaction,
    level: str | None = None,
    length: app_commands.Range[int, 1, MAX_LENGTH] | None = None,
    pace: str = VotePace.LIVE.value,
    versus: bool = False,
) -> None:
    request = Request.of(interaction)
    request.spend(Allowance.CHALLENGES)
    if level and versus:
        raise Refusal(GroupCause.LEVEL_WITH_VERSUS)
    strength = None if versus else Strength(level or Strength.INTERMEDIATE)
    options = TeamOptions(strength, length or 0, VotePace(pace))
    await restore_messages(request)
    lobby = await joining.open_game(request.services, request.caller, options)
    await request.sender.answer(request.reply, LOBBY_CARD, lobby.group.id)


async def restore_messages(request: Request) -> None:
    """Shows the group tables here again, since Discord does not report a deleted message."""
    for group in await lobbies.all_here(request.services.db.reader, request.caller):
        await request.sender.refresh(LOBBY_CARD, group.id)
        if group.match_id:
            await request.boards.redraw(await open_games.numbered(request.services, group.match_id))


@on_tap(taps.JoinTeam)
async def join_either(request: Request, tap: taps.JoinTeam) -> None:
    await _join(request, tap.group_id, None)


@on_tap(taps.JoinSide)
async def join_side(request: Request, tap: taps.JoinSide) -> None:
    await _join(request, tap.group_id, tap.seat)


async def _join(request: Request, group_id: int, wanted: Seat | None) -> None:
    seat = await joining.join(request.services, request.caller, group_id, wanted)
    told = (await request.own_wording()).say("team.you_joined", disc=DISCS[seat])
    await request.reply.browse(Card(told))


@on_tap(taps.LeaveTeam)
async def leave(request: Request, tap: taps.LeaveTeam) -> None:
    await joining.leave(request.services, request.caller, tap.group_id)
    await request.reply.private(Card((await request.own_wording()).say("team.you_left")))


@on_tap(taps.StartTeamGame)
async def start(request: Request, tap: taps.StartTeamGame) -> None:
    caller = request.caller
    async with request.sender.lock(LOBBY_CARD, tap.group_id):
        table = await joining.start(request.services, caller, tap.group_id, caller.message_id or 0)
    await request.boards.show(table, request.reply)


@on_tap(taps.OpenBallot)
async def open_ballot(request: Request, tap: taps.OpenBallot) -> None:
    request.spend(Allowance.STEPS)
    await request.answer(await voting.ballot_paper(request.services, request.caller, tap.match_id))


@on_tap(taps.DraftBallot)
async def draft_ballot(request: Request, tap: taps.DraftBallot) -> None:
    request.spend(Allowance.STEPS)
    services, caller = request.services, request.caller
    quick = (await request.viewer()).settings.quick
    await request.answer(await voting.redraft(services, caller, tap.ref, tap.moves, quick))


@on_tap(taps.StopAids)
async def stop_aids(request: Request, tap: taps.StopAids) -> None:
    await voting.stop_aids(request.services, request.caller, tap.match_id)
    await request.reply.browse(await request.more(tap.match_id, note="team.aids_stopped"))
