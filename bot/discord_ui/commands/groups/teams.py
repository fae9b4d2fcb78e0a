"""`/team`, and voting."""

import discord
from discord import app_commands

from bot.app.core.crowds import one_at_a_time
from bot.app.groups.errors import GroupCause
from bot.app.groups.group import LOBBY_CARD
from bot.app.groups.teams import joining, voting
from bot.app.groups.teams.options import TeamOptions
from bot.app.matches.delivery import updates
from bot.app.matches.delivery.showing import Sightings
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.terms import GroupKind
from bot.discord_ui.commands.descriptions import choices, text
from bot.discord_ui.commands.groups.opening import restore_message
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.engine.opponent import Strength
from bot.groups.choices import action_for
from bot.groups.votes import VotePace
from bot.presenter.cards import Card
from bot.presenter.groups.teams import taps
from bot.presenter.groups.teams.ballots import ballot_card, cast_card, resign_card
from bot.presenter.matches.narration import DISCS
from bot.presenter.taps import Moves
from bot.presenter.wording import Family
from bot.rules import actions, racing
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.match import MAX_LENGTH, Seat
from bot.rules.plays import legal_plays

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
    await restore_message(request, GroupKind.TEAM)
    lobby = await joining.open_game(request.services, request.caller, options)
    await request.sender.answer(request.reply, LOBBY_CARD, lobby.group.id)


@on_tap(taps.JoinTeam)
async def join_either(request: Request, tap: taps.JoinTeam) -> None:
    await _join(request, tap.group_id, None)


@on_tap(taps.JoinSide)
async def join_side(request: Request, tap: taps.JoinSide) -> None:
    await _join(request, tap.group_id, tap.seat)


async def _join(request: Request, group_id: int, wanted: Seat | None) -> None:
    async with one_at_a_time(request.caller.channel_id):
        seat = await joining.join(request.services, request.caller, group_id, wanted)
        told = (await request.own_wording()).say("team.you_joined", disc=DISCS[seat])
    await request.reply.private(Card(told))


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
    await _show_ballot(request, tap.match_id, None, Moves(()))


@on_tap(taps.DraftBallot)
async def draft_ballot(request: Request, tap: taps.DraftBallot) -> None:
    await _show_ballot(request, tap.ref.match_id, tap.ref, tap.moves)


async def _show_ballot(request: Request, match_id: int, ref: BoardRef | None, moves: Moves) -> None:
    """A tap that was meant for a vote since closed opens the present one."""
    request.spend(Allowance.STEPS)
    async with one_at_a_time(request.caller.channel_id):
        table, seat, cast = await voting.ballot_paper(request.services, request.caller, match_id)
        update = await updates.update_for(request.services, table)
        wording, viewer = await request.own_wording(), await request.viewer()
    match, draft, late = table.match, None, ref not in (None, table.ref)
    if match.roll and not match.resignation:
        draft = Draft.of(match.position, match.roll, () if late else moves)
    await request.reply.browse(ballot_card(wording, update, seat, viewer, draft, cast, late))


async def _if_still_open(request: Request, ref: BoardRef) -> Table | None:
    """If it has closed, the tap is answered with the present ballot."""
    async with one_at_a_time(request.caller.channel_id):
        table, _, _ = await voting.ballot_paper(request.services, request.caller, ref.match_id)
    if table.ref == ref:
        return table
    await _show_ballot(request, ref.match_id, ref, Moves(()))
    return None


@on_tap(taps.VoteForPlay)
async def vote_for_play(request: Request, tap: taps.VoteForPlay) -> None:
    await _cast(request, tap.ref, actions.Move(tap.moves))


@on_tap(taps.VoteFor)
async def vote_for(request: Request, tap: taps.VoteFor) -> None:
    await _cast(request, tap.ref, action_for(tap.choice))


@on_tap(taps.VoteForAid)
async def vote_for_aid(request: Request, tap: taps.VoteForAid) -> None:
    if (table := await _if_still_open(request, tap.ref)) is None:
        return
    match = table.match
    action: actions.Action = actions.RollDice()
    if match.roll:
        action = actions.Move(str(racing.choose(legal_plays(match.position, match.roll))))
    await _cast(request, tap.ref, action, with_aid=True)


@on_tap(taps.AskToResign)
async def ask_to_resign(request: Request, tap: taps.AskToResign) -> None:
    if table := await _if_still_open(request, tap.ref):
        await request.reply.browse(resign_card(await request.own_wording(), table))


@on_tap(taps.StopAids)
async def stop_aids(request: Request, tap: taps.StopAids) -> None:
    await voting.stop_aids(request.services, request.caller, tap.match_id)
    await request.reply.private(Card((await request.own_wording()).say("team.aids_stopped")))


async def act_as_typed(request: Request, table: Table, action: actions.Action) -> None:
    """A ballot that was typed for the decision before must not count for this one."""
    if not await request.services[Sightings].could_see(table, table.match.actor, request.caller):
        raise Refusal(GroupCause.VOTE_CLOSED)
    await _cast(request, table.ref, action)


async def _cast(
    request: Request, ref: BoardRef, action: actions.Action, with_aid: bool = False
) -> None:
    try:
        async with one_at_a_time(request.caller.channel_id):
            table, choice = await voting.cast(
                request.services, request.caller, ref, action, with_aid
            )
            wording = await request.own_wording()
    except Refusal as refusal:
        if refusal.cause is not GroupCause.VOTE_CLOSED:
            raise
        await _show_ballot(request, ref.match_id, ref, Moves(()))
    else:
        await request.reply.browse(cast_card(wording, table, choice, with_aid))
