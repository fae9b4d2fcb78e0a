"""Playing by the buttons under a board."""

from collections.abc import Callable

from bot.app import delivery, play, tables
from bot.app.tables import Table
from bot.discord_ui.requests import Request
from bot.discord_ui.taps import board_ref, on_tap
from bot.presenter import confirmations
from bot.presenter.boards import board_card, own_view_card
from bot.presenter.cards import Card, Verb
from bot.presenter.controls import read_moves
from bot.presenter.voice import Voice
from bot.rules import actions
from bot.rules.match import Level, Seat


@on_tap(Verb.STEP)
async def step(request: Request, match_id: str, seq: str, draft: str) -> None:
    """Redraws the board with another draft. Nothing is stored."""
    ref, moves = board_ref(match_id, seq), read_moves(draft)
    # The lock keeps a slow redraw from landing on a board that has shrunk meanwhile.
    async with request.courier.lock(ref.match_id):
        table, _ = await play.preview(request.club, request.caller, actions.Move(moves), ref)
        update = await delivery.update_for(request.club, table)
        await request.reply.edit(board_card(request.voice(table.server.language), update, moves))


@on_tap(Verb.PLAY)
async def commit(request: Request, match_id: str, seq: str, draft: str) -> None:
    await request.act(actions.Move(read_moves(draft)), board_ref(match_id, seq))


@on_tap(Verb.RESIGN)
async def resign(request: Request, match_id: str, seq: str, level: str) -> None:
    await request.act(actions.Resign(Level(int(level))), board_ref(match_id, seq))


@on_tap(Verb.VIEW)
async def own_view(request: Request, match_id: str, _seq: str) -> None:
    table = await tables.load(request.club.db.reader, int(match_id), request.caller)
    seat = table.seat_of(request.caller)
    update = await delivery.update_for(request.club, table)
    await request.reply.private(own_view_card(await request.own_voice(), update, seat))


@on_tap(Verb.CANCEL)
async def cancel(request: Request, *ref: str) -> None:
    if ref:
        # Refuses if the question was answered meanwhile, when "nothing has changed" would be false.
        await tables.find(request.club.db.reader, request.caller, board_ref(*ref))
    await request.reply.edit(Card((await request.own_voice()).say("confirm.cancelled")))


def _acts(verb: Verb, action: actions.Action) -> None:
    @on_tap(verb)
    async def act(request: Request, match_id: str, seq: str) -> None:
        await request.act(action, board_ref(match_id, seq))


def _asks(
    verb: Verb, action: actions.Action, question: Callable[[Voice, Table, Seat], Card]
) -> None:
    @on_tap(verb)
    async def ask(request: Request, match_id: str, seq: str) -> None:
        ref = board_ref(match_id, seq)
        table, seat = await play.preview(request.club, request.caller, action, ref)
        await request.reply.private(question(await request.own_voice(), table, seat))


_acts(Verb.ROLL, actions.RollDice())
_acts(Verb.DOUBLE, actions.Double())
_acts(Verb.TAKE, actions.AnswerDouble(take=True))
_acts(Verb.PASS, actions.AnswerDouble(take=False))
_acts(Verb.AGREE, actions.AnswerResignation(accept=True))
_acts(Verb.PLAY_ON, actions.AnswerResignation(accept=False))
_asks(Verb.ASK_DOUBLE, actions.Double(), confirmations.confirm_double)
_asks(Verb.ASK_PASS, actions.AnswerDouble(take=False), confirmations.confirm_pass)
_asks(Verb.ASK_RESIGN, actions.Resign(Level.BACKGAMMON), confirmations.confirm_resign)
