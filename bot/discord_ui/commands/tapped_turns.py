"""Playing by the buttons under a board."""

from bot.app.core.rate_limits import Allowance
from bot.app.games import open_games
from bot.app.matches import acting, loading, turns
from bot.discord_ui.interactions import answers
from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.interactions.taps import HANDLERS, on_tap
from bot.presenter.cards import Card
from bot.presenter.matches import taps
from bot.presenter.matches.move_list import move_list_card
from bot.presenter.navigation import labelled
from bot.presenter.table_taps import TABLE_TAPS
from bot.presenter.taps import Cancel, Tap

_STOPPED = {
    turns.Switch.STOP_ROLL: "switch.roll_stopped",
    turns.Switch.STOP_FINISH: "switch.finish_stopped",
}


@on_tap
async def redraft(request: Request, tap: taps.Redraft) -> None:
    table = await turns.redraft(request.services, request.caller, tap.moves, tap.ref)
    await request.boards.redraw(table, request.reply)


@on_tap
async def automate(request: Request, tap: taps.Automate) -> None:
    table = await turns.switch_aid(
        request.services, request.caller, tap.match_id, tap.game, tap.switch
    )
    note = _STOPPED.get(tap.switch, "")
    if note or request.reply.on_private_message:
        await request.reply.browse(await answers.more(request, table.id, note=note))
    await request.boards.redraw(table, request.reply)


@on_tap
async def more(request: Request, tap: taps.More) -> None:
    request.spend(Allowance.STEPS)
    await request.reply.browse(await answers.more(request, tap.match_id))
    await acting.note_visit(request.services, request.caller, tap.match_id)


@on_tap
async def try_play(request: Request, tap: taps.Try) -> None:
    request.spend(Allowance.STEPS)
    await request.reply.browse(await answers.more(request, tap.ref.match_id, tap, tap.note))
    await acting.note_visit(request.services, request.caller, tap.ref.match_id)


@on_tap
async def move_list(request: Request, tap: taps.MoveList) -> None:
    request.spend(Allowance.STEPS)
    table = await open_games.numbered(request.services, tap.match_id, request.caller)
    events = await loading.events_of(request.services.db.reader, table)
    await request.reply.browse(move_list_card(await request.own_wording(), table, events, tap.page))


@on_tap
async def cancel(request: Request, tap: Cancel) -> None:
    wording, rows = await request.own_wording(), []
    if tap.ref:
        # Refuses if the question was answered meanwhile, when "nothing has changed" would be false.
        await turns.own_table(request.services, request.caller, tap.ref)
        # The question may have taken the private board's place.
        rows = [[labelled(wording, "button.to_board", taps.More(tap.ref.match_id))]]
    await request.reply.edit(Card(wording.say("confirm.cancelled"), rows))


async def obey(request: Request, tap: Tap) -> None:
    await answers.show(request, await TABLE_TAPS[type(tap)](request.services, request.caller, tap))


HANDLERS.update(dict.fromkeys(TABLE_TAPS, obey))
