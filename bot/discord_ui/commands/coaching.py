"""The buttons under the coach's warning."""

from bot.app.core.errors import Cause
from bot.app.matches import turns
from bot.app.matches.table import BoardRef
from bot.app.study.coaching import CUBE_ACTIONS
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.learning import taps
from bot.presenter.learning.coaching import try_again_card
from bot.rules import actions
from bot.rules.errors import Refusal


@on_tap(taps.TryAgain)
async def try_again(request: Request, tap: taps.TryAgain) -> None:
    table, _ = await turns.own_table(request.services, request.caller, tap.ref)
    await request.reply.edit(try_again_card(await request.own_wording(), table.match))


@on_tap(taps.PlayAnyway)
async def play_anyway(request: Request, tap: taps.PlayAnyway) -> None:
    await _act(request, actions.Move(tap.moves), tap.ref)


@on_tap(taps.CubeAnyway)
async def cube_anyway(request: Request, tap: taps.CubeAnyway) -> None:
    if tap.choice not in CUBE_ACTIONS:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    await _act(request, CUBE_ACTIONS[tap.choice], tap.ref)


async def _act(request: Request, action: actions.Action, ref: BoardRef) -> None:
    table = await turns.act(request.services, request.caller, action, ref, coached=False)
    await request.boards.show(table, request.reply)
