"""`/team` and `/chouette`, and those of their buttons that only the chat has."""

from typing import Annotated

from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games
from bot.app.groups import lobbies
from bot.app.groups.chouettes import joining as chouettes
from bot.app.groups.chouettes import playing, scoring
from bot.app.groups.group import LOBBY_CARD, GroupCause
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams import voting
from bot.app.groups.teams.options import TeamOptions
from bot.discord_ui.commands.declaring import Length, Option, VariantOption, command
from bot.discord_ui.interactions import answers
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.engine.opponent import Strength
from bot.groups.votes import VotePace
from bot.presenter.groups.chouettes.scores import already_here_card, score_sheet_card
from bot.presenter.groups.chouettes.taps import DraftPlay, ScoreSheet, StartChouette
from bot.presenter.groups.teams import taps
from bot.presenter.wording import Family
from bot.rules.errors import Refusal
from bot.rules.match import Variant

PACE_CHOICE = Family("choice.vote_", VotePace)


@command("command.team", public=True)
async def team(
    request: Request,
    level: Annotated[str | None, Option("option.team_level", Strength)] = None,
    length: Length = None,
    pace: Annotated[str, Option("option.vote_pace", VotePace, PACE_CHOICE)] = VotePace.LIVE.value,
    versus: Annotated[bool, "option.versus"] = False,
    variant: VariantOption = None,
) -> None:
    request.spend(Allowance.CHALLENGES)
    if level and versus:
        raise Refusal(GroupCause.LEVEL_WITH_VERSUS)
    strength = None if versus else Strength(level or Strength.INTERMEDIATE)
    options = TeamOptions(
        strength, length or 0, VotePace(pace), Variant(variant or Variant.BACKGAMMON)
    )
    await _restore_messages(request)
    lobby = await teams.open_game(request.services, request.caller, options)
    await request.sender.answer(request.reply, LOBBY_CARD, lobby.group.id)


async def _restore_messages(request: Request) -> None:
    """Shows the group tables here again, since Discord does not report a deleted message."""
    for group in await lobbies.all_here(request.services.db.reader, request.caller):
        await request.sender.refresh(LOBBY_CARD, group.id)
        if group.match_id:
            await request.boards.redraw(await open_games.numbered(request.services, group.match_id))


@on_tap
async def leave(request: Request, tap: taps.LeaveTeam) -> None:
    await teams.leave(request.services, request.caller, tap.group_id)
    await request.tell("team.you_left")


@on_tap
async def open_ballot(request: Request, tap: taps.OpenBallot) -> None:
    request.spend(Allowance.STEPS)
    await answers.show(
        request, await voting.ballot_paper(request.services, request.caller, tap.match_id)
    )


@on_tap
async def draft_ballot(request: Request, tap: taps.DraftBallot) -> None:
    request.spend(Allowance.STEPS)
    services, caller = request.services, request.caller
    quick = (await request.viewer()).settings.quick
    await answers.show(request, await voting.redraft(services, caller, tap.ref, tap.moves, quick))


@command("command.chouette", public=True)
async def chouette(request: Request) -> None:
    request.spend(Allowance.CHALLENGES)
    await _restore_messages(request)
    try:
        lobby = await chouettes.open_chouette(request.services, request.caller)
    except Refusal as refusal:
        if refusal.cause is not GroupCause.GROUP_HERE:
            raise
        await request.reply.private(already_here_card(await request.own_wording(), refusal))
    else:
        await request.sender.answer(request.reply, LOBBY_CARD, lobby.group.id)


@on_tap
async def score_sheet(request: Request, tap: ScoreSheet) -> None:
    request.require_files()
    request.spend(Allowance.DIAGRAMS)
    sheet = await scoring.score_sheet(request.services, request.caller, tap.group_id)
    await request.reply.private(score_sheet_card(await request.own_wording(), sheet))


@on_tap
async def draft_play(request: Request, tap: DraftPlay) -> None:
    table = await playing.redraft(request.services, request.caller, tap.ref, tap.moves)
    await request.boards.redraw(table, request.reply)


@on_tap
async def start(request: Request, tap: taps.StartTeamGame | StartChouette) -> None:
    begin = chouettes.start if isinstance(tap, StartChouette) else teams.start
    async with request.sender.lock(LOBBY_CARD, tap.group_id):
        table = await begin(
            request.services, request.caller, tap.group_id, request.caller.message_id or 0
        )
    await request.boards.show(table, request.reply)
