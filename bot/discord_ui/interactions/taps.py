"""Routes a tap on a button or a menu to its handler."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.app.games import open_games
from bot.app.matches.delivery import receipts
from bot.app.matches.table import Table
from bot.app.sign_ins import Links
from bot.discord_ui.interactions.pads import Pads
from bot.discord_ui.interactions.requests import Request
from bot.presenter.matches.challenges import challenge_card
from bot.presenter.matches.taps import ContinueHere, Watch
from bot.presenter.table_taps import listing_in
from bot.presenter.taps import Tap
from bot.rules.errors import Refusal

HANDLERS: dict[type[Tap], Callable[[Request, Any], Awaitable[None]]] = {}
on_tap = listing_in(HANDLERS)


def tap_of(request: Request) -> Tap:
    data = dict(request.interaction.data or {})
    chosen = data.get("values")
    return Tap.read(str(chosen[0] if isinstance(chosen, list) else data["custom_id"]))


async def route(request: Request) -> None:
    try:
        tap = tap_of(request)
    except Refusal:
        if await _show_current_card(request):
            return
        raise
    await request.services[Pads].route(request, tap, _handle)


async def _handle(request: Request, tap: Tap) -> None:
    message = request.reply.tapped
    match_id = getattr(getattr(tap, "ref", tap), "match_id", None)
    # These two only ask for the board as it stands, which a restored table may be waiting for.
    if match_id and message and not isinstance(tap, ContinueHere | Watch):
        await receipts.refuse_if_lost(request.services, match_id, message.id)
    await HANDLERS[type(tap)](request, tap)


async def _show_current_card(request: Request) -> bool:
    """Answers a button that this version does not know. Returns False if its message has no card.

    The tap changes nothing else, so anyone who can see the message may make it.
    """
    if (message_id := request.caller.message_id) is None:
        return False
    match await open_games.shown_in(request.services, request.where, message_id):
        case None:
            return await request.sender.redraw(request.reply, message_id)
        case Table() as table:
            await request.boards.redraw(table, request.reply)
        case challenge:
            wording = request.wording(challenge.place.language)
            await request.reply.edit(
                challenge_card(wording, challenge, bool(request.services[Links].address))
            )
    return True
