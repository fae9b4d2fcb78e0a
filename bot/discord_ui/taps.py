"""Routes a tap on a button or a menu to its handler, by the verb that begins its ID."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.app.errors import Reason
from bot.app.tables import BoardRef
from bot.discord_ui.requests import Request
from bot.presenter.cards import Verb
from bot.rules.errors import Refusal

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

HANDLERS: dict[str, Handler] = {}


def on_tap(verb: Verb) -> Callable[[H], H]:
    """The handler is given the request, then the rest of the ID's parts as strings."""

    def register(handler: H) -> H:
        HANDLERS[verb] = handler
        return handler

    return register


def board_ref(match_id: str, seq: str) -> BoardRef:
    return BoardRef(int(match_id), int(seq))


async def route(request: Request) -> None:
    data = dict(request.interaction.data or {})
    chosen = data.get("values")
    verb, *arguments = str(chosen[0] if isinstance(chosen, list) else data["custom_id"]).split(":")
    if verb not in HANDLERS:
        raise Refusal(Reason.UNKNOWN_CONTROL)
    await HANDLERS[verb](request, *arguments)
