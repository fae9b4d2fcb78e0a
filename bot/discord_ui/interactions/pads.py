"""Adds up the taps on each pad in the order in which they arrive, however quick they are.

A tap may be made on a view of its message that an earlier tap has yet to redraw. So a key says
only which key it is, and the taps before it are remembered here.
"""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from typing import Any

import discord
from cachetools import LRUCache

from bot.discord_ui.interactions.requests import Request
from bot.discord_ui.transport.messages import taps_on
from bot.presenter.taps import Done, Key, Tap
from bot.rules.drafts import ANY_DIE, SWAP, UNDO
from bot.rules.errors import Refusal

PADS_KEPT = 5000
MOST_TAPS = 200
"""After this many in one turn, a pad goes on from the draft that its message shows."""

Handle = Callable[[Request, Tap], Awaitable[None]]


@dataclass(slots=True)
class _Tapped:
    pad: Any
    taps: list[tuple[int, int]]
    shown: int = -1
    """How many of the taps the message has been redrawn for."""
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Pads:
    def __init__(self) -> None:
        self._tapped: LRUCache[tuple[int, int], _Tapped] = LRUCache(PADS_KEPT)

    async def route(self, request: Request, tap: Tap, handle: Handle) -> None:
        """Call before anything is awaited, since that is what keeps the taps in order."""
        message = request.reply.tapped
        assert message is not None
        whose = message.id, request.caller.user_id
        tapped = self._tapped.get(whose)
        if isinstance(tap, Key):
            if tapped is None or tapped.pad != tap.pad or len(tapped.taps) > MOST_TAPS:
                tapped = self._tapped[whose] = _Tapped(tap.pad, _shown_on(message, tap.pad))
            tapped.taps.append((tap.key, ANY_DIE))
            try:
                await _redraw(request, tapped, handle)
            except Refusal:
                self._tapped.pop(whose, None)
                raise
        elif isinstance(tap, Done) and tapped and tapped.taps.count(UNDO) > tap.undos:
            # Its play has been taken back. This shows that, in case the Undo's answer was lost.
            await _redraw(request, tapped, handle)
        else:
            if message.flags.ephemeral:
                # It may come to show the same pad afresh, as a lesson does.
                self._tapped.pop(whose, None)
            await handle(request, tap.play if isinstance(tap, Done) else tap)


async def _redraw(request: Request, tapped: _Tapped, handle: Handle) -> None:
    """One redraw shows all the taps so far, so a slow one can never follow a later one."""
    async with tapped.lock:
        if tapped.shown == len(tapped.taps):
            await request.reply.defer()
            return
        taps = tuple(tapped.taps)
        await handle(request, replace(tapped.pad, moves=taps))
        tapped.shown = len(taps)


def _shown_on(message: discord.Message, pad: Tap) -> list[tuple[int, int]]:
    """Returns taps that add up to the draft which a message shows, if it still has this pad."""
    controls = taps_on(message)
    done = next((each for each in controls if isinstance(each, Done)), None)
    if done is None or Key(UNDO[0], pad) not in controls:
        return []
    play: Any = done.play
    return [*[UNDO] * done.undos, *[SWAP] * done.swapped, *play.moves]
