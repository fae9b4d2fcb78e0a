"""Playing by the buttons under a board."""

from collections.abc import Callable
from typing import Any

from bot.app.matches import delivery, turns
from bot.app.matches.table import BoardRef, Table
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import on_tap
from bot.presenter import taps
from bot.presenter.cards import Card
from bot.presenter.matches import confirmations
from bot.presenter.matches.board_cards import board_card, own_view_card
from bot.presenter.wording import Wording
from bot.rules import actions
from bot.rules.match import Level, Seat


@on_tap(taps.Redraft)
async def redraft(request: Request, tap: taps.Redraft) -> None:
    """Redraws the board with another draft. Nothing is stored."""
    services = request.services
    # Without the lock, a slow redraw could overwrite a message that a newer board has replaced.
    async with request.boards.lock(tap.ref.match_id):
        table, _ = await turns.preview(services, request.caller, actions.Move(tap.moves), tap.ref)
        update, language = await delivery.update_for(services, table), table.server.language
        await request.reply.edit(board_card(request.wording(language), update, tap.moves))


@on_tap(taps.Commit)
async def commit(request: Request, tap: taps.Commit) -> None:
    await _act(request, actions.Move(tap.moves), tap.ref)


@on_tap(taps.Resign)
async def resign(request: Request, tap: taps.Resign) -> None:
    await _act(request, actions.Resign(tap.level), tap.ref)


async def _act(request: Request, action: actions.Action, ref: BoardRef) -> None:
    table = await turns.act(request.services, request.caller, action, ref)
    await request.boards.show(table, request.reply)


@on_tap(taps.OwnView)
async def own_view(request: Request, tap: taps.OwnView) -> None:
    table = await delivery.table_numbered(request.services, tap.ref.match_id, request.caller)
    seat = table.seat_of(request.caller)
    update = await delivery.update_for(request.services, table)
    await request.reply.private(own_view_card(await request.own_wording(), update, seat))


@on_tap(taps.Cancel)
async def cancel(request: Request, tap: taps.Cancel) -> None:
    if tap.ref:
        # Refuses if the question was answered meanwhile, when "nothing has changed" would be false.
        await turns.own_table(request.services, request.caller, tap.ref)
    await request.reply.edit(Card((await request.own_wording()).say("confirm.cancelled")))


def _acts(kind: type[taps.Tap], action: actions.Action) -> None:
    @on_tap(kind)
    async def act(request: Request, tap: Any) -> None:
        await _act(request, action, tap.ref)


def _asks(
    kind: type[taps.Tap], action: actions.Action, question: Callable[[Wording, Table, Seat], Card]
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
_asks(taps.AskDouble, actions.Double(), confirmations.confirm_double)
_asks(taps.AskPass, actions.AnswerDouble(take=False), confirmations.confirm_pass)
_asks(taps.AskResign, actions.Resign(Level.BACKGAMMON), confirmations.confirm_resign)
