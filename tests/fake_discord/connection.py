"""One WebSocket to a client that may die at any moment."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web

_PING = object()
PATIENCE_SECONDS = 2


class Connection:
    def __init__(self):
        self.open = True
        self.session = None
        self.socket = web.WebSocketResponse(autoping=False, compress=False, timeout=0.2)
        # Sending goes through a queue so that plain functions can send, and in order.
        self._outbox = asyncio.Queue()
        self._pongs = deque()

    async def run(self, http, on_payload):
        writer = None
        try:
            await self.socket.prepare(http)
            writer = asyncio.create_task(self._write())
            async for frame in self.socket:
                if frame.type is WSMsgType.TEXT:
                    await on_payload(self, json.loads(frame.data))
                elif frame.type is WSMsgType.PONG and self._pongs:
                    self._pongs.popleft().set()
        finally:
            self.open = False
            if writer:
                writer.cancel()
            while self._pongs:
                self._pongs.popleft().set()

    def send(self, payload):
        self.send_text(json.dumps(payload))

    def send_text(self, text):
        self._outbox.put_nowait(text)

    async def settle(self):
        """Wait until the client has read all that was sent, or turns out to be gone.

        It answers a ping only on reaching it, and pings do not count against its own rate limit.
        """
        if not self.open:
            return
        pong = asyncio.Event()
        self._pongs.append(pong)
        self._outbox.put_nowait(_PING)
        with suppress(TimeoutError):
            await asyncio.wait_for(pong.wait(), PATIENCE_SECONDS)

    async def close(self, code):
        self.open = False
        if self.socket.prepared:
            await self.socket.close(code=code, drain=False)

    async def _write(self):
        with suppress(ConnectionError):
            while True:
                item = await self._outbox.get()
                await (self.socket.ping() if item is _PING else self.socket.send_str(item))
