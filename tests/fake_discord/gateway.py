"""The gateway's protocol: sessions, shards, and replay after a resume."""

import asyncio
import json
from collections import deque

from aiohttp import web

from .connection import Connection
from .snowflakes import snowflake

DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE = range(4)
RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 6, 9, 10, 11

GUILDS_INTENT = 1
PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
GUILDS_A_SHARD = 2500
LOGINS_A_DAY = 1000
REPLAYABLE_EVENTS = 1000


class Session:
    def __init__(self, shard, intents):
        self.id = f"{snowflake():032x}"
        self.shard = shard
        self.intents = intents
        self.connection = None
        self.sequence = 0
        self.recent = deque(maxlen=REPLAYABLE_EVENTS)

    def dispatch(self, event, data):
        self.sequence += 1
        text = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(text)
        if self.connection.open:
            self.connection.send_text(text)


class Gateway:
    def __init__(self, fake):
        self.identifies = 0
        self.resumes = 0
        self.silent = False  # The connection stays open, and heartbeats go unanswered.
        self._fake = fake
        self._sessions = {}  # By shard.
        self._connections = set()

    @property
    def url(self):
        return f"{self._fake.url.replace('http', 'ws', 1)}/gateway"

    def is_connected(self, shard):
        return shard in self._sessions and self._sessions[shard].connection.open

    def dispatch(self, shard, event, data):
        """Send an event, keep it for a resume, or lose it if the shard has no session."""
        session = self._sessions.get(shard)
        if session and (event == "INTERACTION_CREATE" or session.intents & GUILDS_INTENT):
            session.dispatch(event, data)

    async def settle(self, shard):
        if shard in self._sessions:
            await self._sessions[shard].connection.settle()

    async def drop(self, resumable):
        if not resumable:
            self._sessions.clear()
        connections = list(self._connections)
        for connection in connections:
            connection.open = False
        await asyncio.gather(*(connection.close(4000) for connection in connections))

    async def serve(self, http):
        connection = Connection()
        connection.send({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        self._connections.add(connection)
        try:
            await connection.run(http, self._receive)
        except ConnectionError:
            # The client died during the handshake.
            return web.Response(status=400)
        finally:
            self._connections.discard(connection)
            self._fake.changed()
        return connection.socket

    async def _receive(self, connection, payload):
        op, data = payload.get("op"), payload.get("d")
        if op == HEARTBEAT:
            if not self.silent:
                connection.send({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and data["token"] != self._fake.token:
            await connection.close(4004)
        elif op in (IDENTIFY, RESUME) and connection.session:
            await self._refuse(connection, 4005, "identified twice on one connection")
        elif op == IDENTIFY:
            await self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)
        elif op != PRESENCE:
            await self._refuse(connection, 4001, f"the fake has no opcode {op}")
        self._fake.changed()

    async def _refuse(self, connection, code, problem):
        self._fake.violations.append(f"gateway: {problem}")
        await connection.close(code)

    async def _identify(self, connection, data):
        fake = self._fake
        shard, count = data.get("shard", (0, 1))
        intents = data.get("intents", 0)
        guilds = [guild for guild in fake.guilds if guild.shard == shard and guild.has_bot]
        self.identifies += 1
        if count != fake.shards or shard not in range(count):
            problem = f"shard {shard} of {count}, where the fake has {fake.shards}"
            await self._refuse(connection, 4010, problem)
        elif len(guilds) > GUILDS_A_SHARD:
            await self._refuse(connection, 4011, f"over {GUILDS_A_SHARD} servers on a shard")
        elif intents & PRIVILEGED_INTENTS:
            await self._refuse(connection, 4014, "asked for a privileged intent")
        elif self.identifies > LOGINS_A_DAY:
            await self._refuse(connection, 4004, f"over {LOGINS_A_DAY} logins in a day")
        else:
            self._start(connection, Session(shard, intents), guilds)

    def _start(self, connection, session, guilds):
        fake = self._fake
        session.connection, connection.session = connection, session
        self._sessions[session.shard] = session
        ready = {
            "v": 10,
            "user": fake.bot_user,
            "application": {"id": str(fake.application_id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [session.shard, fake.shards],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                payload = guild.payload() | {"unavailable": False}
                self.dispatch(session.shard, "GUILD_CREATE", payload)

    def _resume(self, connection, data):
        session = next((s for s in self._sessions.values() if s.id == data["session_id"]), None)
        missed = session.sequence - (data["seq"] or 0) if session else -1
        if session is None or not 0 <= missed <= len(session.recent):
            connection.send({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.connection, connection.session = connection, session
        for text in list(session.recent)[len(session.recent) - missed :]:
            connection.send_text(text)
        session.dispatch("RESUMED", {})
