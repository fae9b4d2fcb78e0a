"""Playing by the buttons under a board."""

from collections.abc import Callable
from typing import Any

from bot.app.matches import open_games, turns
from bot.app.matches.delivery import updates
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.table import Table
from bot.discord_ui.commands.games import show_privately
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter.cards import Card
from bot.presenter.matches import confirmations, taps
from bot.presenter.matches.watching import own_view_card
from bot.presenter.taps import Cancel, Tap
from bot.presenter.wording import Wording
from bot.rules import actions
from bot.rules.events import Ending
from bot.rules.match import Level, Seat

_STOPPED = {
    turns.Switch.STOP_ROLL: "switch.roll_stopped",
    turns.Switch.STOP_FINISH: "switch.finish_stopped",
}


@on_tap(taps.Redraft)
async def redraft(request: Request, tap: taps.Redraft) -> None:
    table = await turns.redraft(request.services, request.caller, tap.moves, tap.ref)
    await request.boards.redraw(table, request.reply)


@on_tap(taps.Commit)
async def commit(request: Request, tap: taps.Commit) -> None:
    await request.act(actions.Move(tap.moves), tap.ref)


@on_tap(taps.Resign)
async def resign(request: Request, tap: taps.Resign) -> None:
    await request.act(actions.Resign(tap.level), tap.ref)


@on_tap(taps.Claim)
async def claim(request: Request, tap: taps.Claim) -> None:
    table = await turns.claim(request.services, request.caller, tap.ref)
    await request.boards.show(table, request.reply)


@on_tap(taps.Automate)
async def automate(request: Request, tap: taps.Automate) -> None:
    table = await turns.switch_aid(
        request.services, request.caller, tap.match_id, tap.game, tap.switch
    )
    if table.delivery.shown_seq < table.seq:
        await request.boards.show(table, request.reply)
    else:
        if not request.reply.on_public_message:
            await _show_own_side(request, table)
        await request.boards.redraw(table, request.reply)
    if stopped := _STOPPED.get(tap.switch):
        await request.reply.follow_up(Card((await request.own_wording()).say(stopped)))


@on_tap(taps.OwnView)
async def own_view(request: Request, tap: taps.OwnView) -> None:
    table = await open_games.numbered(request.services, tap.ref.match_id, request.caller)
    if request.caller.user_id in table.user_ids:
        request.services[Attention].note(table.ref, request.caller.user_id)
        await _show_own_side(request, table)
    else:
        await show_privately(request, table)


async def _show_own_side(request: Request, table: Table) -> None:
    update = await updates.update_for(request.services, table)
    card = own_view_card(await request.own_wording(), update, table.seat_of(request.caller))
    await request.reply.browse(card)


@on_tap(Cancel)
async def cancel(request: Request, tap: Cancel) -> None:
    if tap.ref:
        # Refuses if the question was answered meanwhile, when "nothing has changed" would be false.
        await turns.own_table(request.services, request.caller, tap.ref)
    await request.reply.edit(Card((await request.own_wording()).say("confirm.cancelled")))


def _acts(kind: type[Tap], action: actions.Action) -> None:
    @on_tap(kind)
    async def act(request: Request, tap: Any) -> None:
        await request.act(action, tap.ref)


def _asks(
    kind: type[Tap], action: actions.Action, question: Callable[[Wording, Table, Seat], Card]
) -> None:
    @on_tap(kind)
    async def ask(request: Request, tap: Any) -> None:
        table, seat = await turns.preview(request.services, request.caller, action, tap.ref)
        await request.reply.private(question(await request.own_wording(), table, seat))


_acts(taps.Roll, actions.RollDice())
_acts(taps.Double, actions.Double())
_acts(taps.Take, actions.AnswerDouble(take=True))
_acts(taps.Pass, actions.AnswerDouble(take=False))
_acts(taps.AcceptResignation, actions.AnswerResignation(accept=True))
_acts(taps.DeclineResignation, actions.AnswerResignation(accept=False))
_acts(taps.ResignMatch, actions.Forfeit(Ending.CONCEDED))
_asks(taps.AskDouble, actions.Double(), confirmations.confirm_double)
_asks(taps.AskPass, actions.AnswerDouble(take=False), confirmations.confirm_pass)
_asks(taps.AskResign, actions.Resign(Level.BACKGAMMON), confirmations.confirm_resign)
