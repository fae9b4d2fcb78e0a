"""The open sockets: their limits, and telling each when its table has changed."""

import asyncio
import json
import logging
import sys
from collections import defaultdict
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from aiohttp import WSCloseCode, WSMsgType, web

from bot.app.core.errors import Cause
from bot.app.core.services import Services
from bot.app.matches.delivery.feed import Change
from bot.presenter.wording.catalogue import language_of
from bot.rules.errors import Refusal
from bot.web import page_taps, requests, study  # noqa: F401 - importing them lists their handlers
from bot.web.text import Json
from bot.web.windows import Window

MOST_BYTES_READ = 16 * 1024
"""A longer message is not even read: the socket is closed with code 1009."""
MOST_BYTES_UNREAD = 1024 * 1024
"""A page that falls this far behind is dropped. Nothing ever waits for one."""
MOST_SOCKETS = 5000
MOST_SOCKETS_EACH = 12
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 10, 60
SILENT_SECONDS = 10
"""A page that has sent nothing for this long is gone."""
SIGNED_OUT, REFUSED = 4401, 4429
"""These are close codes. The page stops at the first, and after the second it waits."""

_FROM_A_LIVING_PAGE = WSMsgType.TEXT, WSMsgType.BINARY, WSMsgType.PING, WSMsgType.PONG

logger = logging.getLogger(__name__)


class _Open(NamedTuple):
    socket: web.WebSocketResponse
    outdated: asyncio.Event
    """It is set when the page should connect again."""


class Sockets:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._open: dict[Window, _Open] = {}
        self._at: defaultdict[int, set[Window]] = defaultdict(set)
        self._of: defaultdict[int, set[Window]] = defaultdict(set)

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

    def recheck(self, user_id: int) -> None:
        """Closes those of a person's pages whose sign-ins have ended."""
        for window in self._of.get(user_id, ()):
            window.is_behind.set()

    def reconnect(self, secret: str) -> None:
        """Has a browser's other pages come back with the cookie that replaces this one."""
        for window, each in self._open.items():
            if secret in window.secrets.values():
                each.outdated.set()

    async def close(self) -> None:
        closing = (_close(each.socket, WSCloseCode.GOING_AWAY) for each in self._open.values())
        await asyncio.gather(*closing, return_exceptions=True)

    async def serve(self, request: web.Request, secrets: dict[int, str]) -> web.WebSocketResponse:
        # Compression would cost each socket 300 KB, and the messages are small.
        socket = web.WebSocketResponse(
            timeout=1,
            max_msg_size=MOST_BYTES_READ,
            compress=False,
            autoping=False,
            writer_limit=sys.maxsize,
        )
        await socket.prepare(request)
        transport = request.transport
        locale = language_of(request.headers.get("Accept-Language", "").partition(",")[0])
        window = Window(self._services, secrets, locale, partial(_send, request, socket), self._at)
        code: int = WSCloseCode.GOING_AWAY
        try:
            await self._attend(window, socket)
        except Refusal as refusal:
            with suppress(ConnectionError):
                await window.refuse(refusal)
            code = SIGNED_OUT if refusal.cause is Cause.SIGNED_OUT else REFUSED
            if code == REFUSED:
                logger.info("a page was closed: %s", refusal.cause)
        except (ConnectionError, TimeoutError):
            pass
        await _close(socket, code)
        if transport and transport.get_write_buffer_size():
            # Closing waits for the rest to be read, which may be never.
            transport.abort()
        return socket

    async def _attend(self, window: Window, socket: web.WebSocketResponse) -> None:
        """Returns when the socket is to close, or raises the reason why it must."""
        people = {each.player.user_id for each in await window.visitors()}
        most_held = max(len(self._of.get(user_id, ())) for user_id in people)
        if len(self._open) >= MOST_SOCKETS or most_held >= MOST_SOCKETS_EACH:
            raise Refusal(Cause.TOO_MANY_PAGES, limit=MOST_SOCKETS_EACH)
        outdated = asyncio.Event()
        self._open[window] = _Open(socket, outdated)
        for user_id in people:
            self._of[user_id].add(window)
        # Requests are obeyed apart from the reading, so heartbeats pass while an engine thinks.
        waiting: asyncio.Queue[str] = asyncio.Queue()
        work = _read(window, socket, waiting), _obey(window, waiting), window.keep_current()
        tasks = [asyncio.create_task(each) for each in (*work, outdated.wait())]
        try:
            ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            if not outdated.is_set():
                ended.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            window.leave()
            del self._open[window]
            for user_id in people:
                self._of[user_id].discard(window)
                if not self._of[user_id]:
                    del self._of[user_id]


async def _read(window: Window, socket: web.WebSocketResponse, waiting: asyncio.Queue[str]) -> None:
    """The protocol's own pings count towards the rate too."""
    clock = asyncio.get_running_loop().time
    allowance, counted_at = float(MESSAGES_AT_ONCE), clock()
    while (message := await socket.receive(SILENT_SECONDS)).type in _FROM_A_LIVING_PAGE:
        earned, counted_at = (clock() - counted_at) * MESSAGES_A_SECOND, clock()
        allowance = min(allowance + earned, MESSAGES_AT_ONCE) - 1
        if allowance < 0 or waiting.qsize() >= MESSAGES_AT_ONCE:
            raise Refusal(Cause.TOO_OFTEN, limit=MESSAGES_A_SECOND * 60, n=5)
        if message.type is WSMsgType.PING:
            await socket.pong(message.data)
        elif message.type is WSMsgType.BINARY:
            await window.refuse(Refusal(Cause.UNREADABLE_MESSAGE))
        elif message.data == "ping":
            await window.send({"type": "pong"})
        elif message.type is WSMsgType.TEXT:
            waiting.put_nowait(message.data)


async def _obey(window: Window, waiting: asyncio.Queue[str]) -> None:
    while True:
        # An action that has begun is finished even if its page goes. Each is a task of its own,
        # since the channel is shown a change when the task that made it ends.
        await asyncio.shield(requests.obey(window, await waiting.get()))


async def _send(request: web.Request, socket: web.WebSocketResponse, message: Json) -> None:
    if request.transport and request.transport.get_write_buffer_size() > MOST_BYTES_UNREAD:
        request.transport.abort()
        raise ConnectionResetError
    await socket.send_str(json.dumps(message, ensure_ascii=False, separators=(",", ":")))


async def _close(socket: web.WebSocketResponse, code: int) -> None:
    await socket.close(code=code, drain=False)
