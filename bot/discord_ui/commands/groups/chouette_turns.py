"""Playing in a chouette, by button or by command."""

from bot.app.core.errors import Cause
from bot.app.groups.chouettes import playing
from bot.app.groups.chouettes.playing import Seated
from bot.app.groups.errors import GroupCause
from bot.app.matches.delivery import updates
from bot.app.matches.delivery.showing import Sightings
from bot.app.matches.table import BoardRef, Table
from bot.discord_ui.interactions.rate_limits import Allowance
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.groups.choices import action_for
from bot.groups.chouette.moves import ChouetteAction, Follow, WithdrawDouble
from bot.presenter.cards import Card
from bot.presenter.groups.chouettes import private, taps
from bot.rules import actions
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from bot.rules.match import Level


async def _seated(request: Request, match_id: int, step: int | None = None) -> Seated:
    return await playing.seated(request.services, request.caller, match_id, step)


async def _act(request: Request, at: Seated, action: actions.Action, only: int = 0) -> None:
    """One of the crew who asks to double changes nothing that the table shows."""
    if isinstance(action, actions.Double) and at.player not in (at.game.box, at.game.captain):
        await _change_own_cube(request, at.table.id, action)
        return
    opponents = private.chosen(at, only)
    await playing.act(request.services, request.caller, *at.ref, action, opponents)
    await request.boards.show(at.table, request.reply)


async def act_as_typed(request: Request, table: Table, action: actions.Action) -> None:
    at = await _seated(request, table.id)
    if isinstance(action, actions.Move) and playing.may_suggest(at):
        await _suggest(request, at.ref, action)
    elif isinstance(action, actions.Forfeit):
        await ask(request, taps.Ask(at.ref, "resign"))
    elif await request.services[Sightings].could_see(
        at.table, at.table.match.actor, request.caller
    ):
        await _act(request, at, action)
    else:
        at.judge(action)
        raise Refusal(Cause.NOT_SEEN)


@on_tap(taps.Decide)
async def decide(request: Request, tap: taps.Decide) -> None:
    await _act(request, await _seated(request, *tap.ref), action_for(tap.choice), tap.only)


@on_tap(taps.MakePlay)
async def make_play(request: Request, tap: taps.MakePlay) -> None:
    await _act(request, await _seated(request, *tap.ref), actions.Move(tap.moves))


@on_tap(taps.DraftPlay)
async def draft_play(request: Request, tap: taps.DraftPlay) -> None:
    table = await playing.redraft(request.services, request.caller, tap.ref, tap.moves)
    await request.boards.redraw(table, request.reply)


@on_tap(taps.Ask)
async def ask(request: Request, tap: taps.Ask) -> None:
    at, wording = await _seated(request, *tap.ref), await request.own_wording()
    if tap.choice == "resign":
        at.judge(actions.Resign(Level.BACKGAMMON))
        await request.reply.browse(private.resign_question(wording, at))
        return
    at.judge(action_for(tap.choice))
    if tap.choice == "pass":
        await request.reply.browse(private.pass_question(wording, at))
    elif at.player in (at.game.box, at.game.captain):
        await request.reply.browse(private.double_question(wording, at, tap.only))
    else:
        await _act(request, at, actions.Double())


@on_tap(taps.MyCube)
async def my_cube(request: Request, tap: taps.MyCube) -> None:
    at = await _seated(request, tap.match_id)
    await request.reply.browse(private.my_cube_card(await request.own_wording(), at))


@on_tap(taps.SetFollowing)
async def set_following(request: Request, tap: taps.SetFollowing) -> None:
    await _change_own_cube(request, tap.match_id, Follow(tap.follows))


@on_tap(taps.SetDoubling)
async def set_doubling(request: Request, tap: taps.SetDoubling) -> None:
    action = actions.Double() if tap.will_double else WithdrawDouble()
    await _change_own_cube(request, tap.match_id, action)


async def _change_own_cube(request: Request, match_id: int, action: ChouetteAction) -> None:
    """A job brings the board up to date."""
    await playing.act(request.services, request.caller, match_id, None, action)
    await my_cube(request, taps.MyCube(match_id))


@on_tap(taps.DraftSuggestion)
async def draft_suggestion(request: Request, tap: taps.DraftSuggestion) -> None:
    request.spend(Allowance.STEPS)
    at = await _seated(request, *tap.ref)
    match = at.table.match
    if match.roll is None or not playing.may_suggest(at):
        raise Refusal(GroupCause.NOTHING_TO_SUGGEST)
    draft = Draft.of(match.position, match.roll, tap.moves)
    update = await updates.update_for(request.services, at.table)
    await request.reply.browse(
        private.suggestion_card(await request.own_wording(), at, update, draft)
    )


@on_tap(taps.Suggest)
async def suggest(request: Request, tap: taps.Suggest) -> None:
    await _suggest(request, tap.ref, actions.Move(tap.moves))


async def _suggest(request: Request, ref: BoardRef, move: actions.Move) -> None:
    play = await playing.suggest(request.services, request.caller, ref, move)
    told = (await request.own_wording()).say("chouette.you_suggested", play=play)
    await request.reply.browse(Card(told))
