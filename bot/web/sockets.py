"""The open sockets: their limits, and telling each when its table has changed."""

import asyncio
import json
import logging
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web

from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches.delivery.feed import Change
from bot.presenter.wording.catalogue import language_of
from bot.rules.errors import Refusal
from bot.web import page_taps, requests  # noqa: F401 - importing page_taps lists its handlers
from bot.web.text import Json
from bot.web.windows import Window

MOST_BYTES = 4096
MOST_SOCKETS = 5000
MOST_SOCKETS_EACH = 12
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 10, 60
SILENT_SECONDS = 10
"""A page that has sent nothing for this long is gone, and so is one that has read nothing."""
SIGNED_OUT, REFUSED = 4401, 4429
"""These are close codes. The page stops at the first, and after the second it waits."""

logger = logging.getLogger(__name__)


class Sockets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[Window, web.WebSocketResponse] = {}
        self._at: defaultdict[int, set[Window]] = defaultdict(set)
        self._people: Counter[int] = Counter()

    def changed(self, change: Change) -> None:
        for window in self._at.get(change.match_id, ()):
            window.is_behind.set()
        for window in self._open if change.is_new else ():
            table = window.sent and window.sent.showing.update.table
            if table and table.match.over and table.server.id == change.server_id:
                window.is_behind.set()

    def signed_out(self, secret: str) -> None:
        for window in self._open:
            if secret in window.secrets.values():
                window.is_behind.set()

    async def close(self) -> None:
        closing = (each.close(code=WSCloseCode.GOING_AWAY) for each in self._open.values())
        await asyncio.gather(*closing, return_exceptions=True)

    async def serve(self, request: web.Request, secrets: dict[int, str]) -> web.WebSocketResponse:
        # Compression would cost each socket 300 KB, and the messages are small.
        socket = web.WebSocketResponse(timeout=1, max_msg_size=MOST_BYTES, compress=False)
        await socket.prepare(request)
        locale = language_of(request.headers.get("Accept-Language", "").partition(",")[0])
        window = Window(self._services, secrets, locale, partial(_send, request, socket), self._at)
        try:
            await self._attend(window, socket)
        except Refusal as refusal:
            with suppress(ConnectionError):
                await window.refuse(refusal)
            is_limit = refusal.cause in (Cause.TOO_OFTEN, Cause.TOO_MANY_PAGES)
            await socket.close(code=REFUSED if is_limit else SIGNED_OUT)
        except (ConnectionError, TimeoutError):
            await socket.close(code=WSCloseCode.GOING_AWAY, drain=False)
        return socket

    async def _attend(self, window: Window, socket: web.WebSocketResponse) -> None:
        """Returns when the socket closes, and raises whatever is to close it."""
        user_id = (await window.visitors())[0].player.user_id
        if len(self._open) >= MOST_SOCKETS or self._people[user_id] >= MOST_SOCKETS_EACH:
            raise Refusal(Cause.TOO_MANY_PAGES, limit=MOST_SOCKETS_EACH)
        self._open[window] = socket
        self._people[user_id] += 1
        # Requests are obeyed apart from the reading, so heartbeats pass while an engine thinks.
        waiting: asyncio.Queue[str] = asyncio.Queue()
        work = _read(window, socket, waiting), _obey(window, waiting), window.keep_current()
        tasks = [asyncio.create_task(each) for each in work]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            ended.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            window.leave()
            del self._open[window]
            self._people -= Counter([user_id])


async def _read(window: Window, socket: web.WebSocketResponse, waiting: asyncio.Queue[str]) -> None:
    clock = asyncio.get_running_loop().time
    allowance, counted_at = float(MESSAGES_AT_ONCE), clock()
    while (message := await socket.receive(SILENT_SECONDS)).type is WSMsgType.TEXT:
        earned, counted_at = (clock() - counted_at) * MESSAGES_A_SECOND, clock()
        allowance = min(allowance + earned, MESSAGES_AT_ONCE) - 1
        if allowance < 0 or waiting.qsize() >= MESSAGES_AT_ONCE:
            raise Refusal(Cause.TOO_OFTEN, limit=MESSAGES_A_SECOND * 60, n=5)
        if message.data == "ping":
            await window.send({"type": "pong"})
        else:
            waiting.put_nowait(message.data)


async def _obey(window: Window, waiting: asyncio.Queue[str]) -> None:
    while True:
        # An action that has begun is finished even if its page goes. Each is a task of its own,
        # since the channel is shown a change when the task that made it ends.
        await asyncio.shield(requests.obey(window, await waiting.get()))


async def _send(request: web.Request, socket: web.WebSocketResponse, message: Json) -> None:
    try:
        async with asyncio.timeout(SILENT_SECONDS):
            await socket.send_str(json.dumps(message, ensure_ascii=False, separators=(",", ":")))
    except TimeoutError:
        if request.transport:
            request.transport.abort()
        raise ConnectionResetError from None
