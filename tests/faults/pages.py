"""Two people who play on the live board, and send again whatever was not acknowledged."""

import asyncio
import itertools
import sqlite3
from collections import Counter
from contextlib import suppress

import aiohttp
from yarl import URL

from bot.app.core import codec
from bot.rules.events import Played
from tests.fake_discord.errors import Impossible, NoAnswer
from tests.faults.patience import PATIENCE, attempt
from tests.faults.players import USUAL_TERMS, Pair, open_match

NAME = "On a page"
LOST = aiohttp.ClientError, ConnectionError, TimeoutError, Impossible, NoAnswer


class PagePair(Pair):
    """They use the chat only to challenge and to get their links.

    A play is known by its match, the sequence number that it was made at, and its steps.
    """

    TERMS = USUAL_TERMS

    def __init__(self, channel, members, db, rng):
        super().__init__(channel, members, db, rng)
        self.sent, self.acknowledged = set(), Counter()
        self._pages = [_Page(self, member) for member in members]

    async def play(self):
        async with asyncio.TaskGroup() as group:
            for page in self._pages:
                group.create_task(page.play())
            await super().play()

    async def _act(self):
        if open_match(self.db, self.channel) is None:
            await super()._act()

    def audit(self):
        sql = "SELECT match_id, log.seq, events FROM log JOIN matches m ON m.id = match_id"
        stored = set()
        for match_id, seq, entry in self.db.execute(
            f"{sql} WHERE channel_id = ?", [self.channel.id]
        ):
            first = codec.read_events([entry])[0]
            if isinstance(first, Played) and not first.forced:
                stored.add(_play(match_id, seq - 1, [(s.start, s.end) for s in first.steps]))
        twice = {play for play, count in self.acknowledged.items() if count > 1}
        findings = {
            "was acknowledged and is lost": self.acknowledged.keys() - stored,
            "was made twice": twice,
            "was made at a moment for which no page sent it": stored - self.sent,
        }
        return [
            f"match {match_id}: a play at {seq} {finding}"
            for finding, plays in findings.items()
            for match_id, seq, _ in plays
        ]


def _play(match_id, seq, steps):
    """The steps are given as what each point gains, since the log may hold another way there."""
    gains = Counter(end for _, end in steps)
    gains.subtract(start for start, _ in steps)
    return match_id, seq, frozenset(each for each in gains.items() if each[1])


class _Page:
    def __init__(self, pair, member):
        self.pair, self.member, self.rng = pair, member, pair.rng
        self._jar, self._address, self._ids = (
            aiohttp.CookieJar(unsafe=True),
            None,
            itertools.count(),
        )
        self._unanswered = None
        """A request, with its play if it is one. It outlasts sockets and kills."""

    async def play(self):
        async with aiohttp.ClientSession(cookie_jar=self._jar) as session:
            while not self.pair.is_leaving:
                await asyncio.sleep(self.rng.uniform(0.01, 0.2))
                with suppress(sqlite3.OperationalError, *LOST):
                    if self._address is None:
                        await attempt(self._sign_in(session))
                    elif found := open_match(self.pair.db, self.pair.channel):
                        await self._visit(session, found[0])

    async def _sign_in(self, session):
        reply = await (await self.member.command(self.pair.channel, "open")).shown()
        for link in (URL(each.url) for row in reply.rows for each in row if each.url):
            key, origin = URL(f"?{link.fragment}").query["key"], str(link.origin())
            with suppress(*LOST):
                async with session.post(f"{origin}/sign-in", data=key, headers={"Origin": origin}):
                    self._address = origin

    async def _visit(self, session, match_id):
        timeout = aiohttp.ClientWSTimeout(ws_receive=PATIENCE, ws_close=0.1)
        address = self._address
        async with session.ws_connect(
            f"{address}/socket", origin=address, timeout=timeout
        ) as socket:
            await socket.send_json({"type": "open", "table": match_id})
            if self._unanswered:
                await socket.send_json(self._unanswered[0])
            async for message in socket:
                if message.type is not aiohttp.WSMsgType.TEXT or self.pair.is_leaving:
                    return
                if not await self._hear(socket, message.json()):
                    return

    async def _hear(self, socket, heard):
        """Returns whether to stay on this socket."""
        match heard:
            case {"type": "refused", "cause": "signed_out"}:
                self._address = None
                return False
            case {"type": "table", "actor": None}:
                return False
            case {"type": "table", "moment": moment}:
                await socket.send_json({"type": "seen", "moment": moment})
                if heard["awaited"] and not heard["mayPlay"]:
                    return await self._tap(socket, moment, self.rng.choice(heard["controls"]))
            case {"type": "graph", "moment": moment, "nodes": nodes}:
                return await self._move(socket, moment, nodes)
            case {"id": answered} if self._unanswered and answered == self._unanswered[0]["id"]:
                (request, play), self._unanswered = self._unanswered, None
                if heard["type"] == "refused":
                    return False
                if "card" in heard:
                    return await self._tap(socket, request["moment"], heard["card"]["buttons"][0])
                if play:
                    self.pair.acknowledged[play] += 1
                    if self.rng.random() < 0.3:
                        # It comes back and sends the play again, as if the answer had been lost.
                        self._unanswered = request, play
                        return False
        return True

    async def _tap(self, socket, moment, button):
        return await self._send(socket, {"type": "tap", "moment": moment, "tap": button["tap"]})

    async def _move(self, socket, moment, nodes):
        path, edges = [], nodes[0]
        while edges:
            path.append(self.rng.choice(edges))
            edges = nodes[path[-1][4]]
        play = _play(*map(int, moment.split(":")[:2]), [edge[:2] for edge in path])
        request = {"type": "play", "moment": moment, "steps": [[e[0], e[2]] for e in path]}
        return await self._send(socket, request, play)

    async def _send(self, socket, request, play=None):
        if self._unanswered is None:
            await asyncio.sleep(self.rng.uniform(0.01, 0.3))
            self._unanswered = request | {"id": next(self._ids)}, play
            self.pair.sent.add(play)
            await socket.send_json(self._unanswered[0])
        return True
