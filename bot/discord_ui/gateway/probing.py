"""Asks whether the gateway is still listening.

discord.py takes up to a minute to notice a connection that has gone silent, and a move sent in
that time never arrives. So no flag falls until the gateway has answered. discord.py has no public
way to ask, so this sends one extra heartbeat through its internals, and pyproject.toml pins its
minor version.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any

import discord

from bot.discord_ui.transport.send_errors import SEND_ERRORS

ANSWER_SECONDS = 2
RECENT_SECONDS = 1


async def gateway_answers(client: discord.AutoShardedClient, server_id: int) -> bool:
    socket: Any = client._get_websocket(server_id)
    heartbeats, asked = socket._keep_alive, time.perf_counter()
    if heartbeats is None:
        return False
    if asked - heartbeats._last_ack < RECENT_SECONDS:
        return True
    with suppress(discord.ConnectionClosed, *SEND_ERRORS):
        # Flags that fall together share one heartbeat.
        if asked - heartbeats._last_send > RECENT_SECONDS:
            heartbeats._last_send = asked
            await socket.send_heartbeat(heartbeats.get_payload())
        while time.perf_counter() - asked < ANSWER_SECONDS:
            await asyncio.sleep(0.02)
            if heartbeats._last_ack > asked:
                return True
    return False
