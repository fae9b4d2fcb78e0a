"""Plays at many tables while faults strike the real process, and checks each recovery.

The seed fixes the faults and their order. The dice and the exact moments differ from run to run.
"""

import asyncio
import os
import random
import resource
import signal
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from itertools import combinations

from data import schema
from tests.bot.cli.process import ROOT
from tests.fake_discord import permissions
from tests.fake_discord.attachments import Upload
from tests.fake_discord.errors import NoAnswer
from tests.fake_discord.server import FakeDiscord
from tests.faults.audit import audit, board_in
from tests.faults.players import Pair, current_board, open_match
from tests.long_records import session

RECOVERY_SECONDS = 15
KILLS_BETWEEN_CALMS = 20
PLAY_ROUTES = "/callback|/webhooks/|/channels/"


class WatchedDiscord(FakeDiscord):
    def __init__(self):
        super().__init__(validate=False, keep_requests=0, keep_files=False)
        self.shown = set()

    def record(self, request):
        if board := board_in(request):
            self.shown.add(board)
        super().record(request)


class Storm:
    def __init__(self, folder, seed, sabotage=None, patience=RECOVERY_SECONDS):
        self.path, self.rng = folder / "storm.db", random.Random(seed)
        self.clock_file = folder / "clock"
        self.clock_file.write_text("0")
        self.sabotage, self.patience = sabotage, patience
        self.struck, self.recoveries, self.problems, self.log = Counter(), [], [], []
        self.faults = [getattr(self, name) for name in dir(self) if name.startswith("fault_")]

    async def run(self, kills):
        """Returns what went wrong."""
        schema.prepare(self.path)
        with closing(sqlite3.connect(self.path, isolation_level=None)) as self.db:
            async with WatchedDiscord() as self.fake:
                self._seat_players()
                going = asyncio.Event()
                playing = [asyncio.create_task(pair.play(going)) for pair in self.pairs]
                try:
                    await self._start()
                    await self._rage(kills, going)
                finally:
                    for task in playing:
                        task.cancel()
                    outcomes = await asyncio.gather(*playing, return_exceptions=True)
                    await self._kill()
            self.problems += [repr(each) for each in outcomes if isinstance(each, Exception)]
            self.problems += audit(self.db, self.fake.shown)
            self.moves, self.results = self.db.execute(
                "SELECT (SELECT count(*) FROM log), (SELECT count(*) FROM results WHERE won)"
            ).fetchone()
        log = "".join(self.log)
        if "Traceback" in log or self.fake.token in log:
            self.problems.append(
                f"the log has a bug or the token: {log[log.find('Traceback') :][:3000]}"
            )
        return self.problems

    def summary(self):
        return (
            f"{dict(self.struck)}\n{self.moves} actions, {self.results} results,"
            f" {len(self.fake.shown)} boards; slowest recovery {max(self.recoveries):.1f} s"
        )

    def _seat_players(self):
        self.pairs = []
        for _ in range(2):
            guild = self.fake.guild()
            members = [guild.member(name) for name in ("Ann", "Ben", "Cat", "Dev")]
            for two in combinations(members, 2):
                self.pairs.append(Pair(guild, two, self.db, random.Random(self.rng.random())))
        self.lounge = self.pairs[0].channel.guild.channel()

    async def _rage(self, kills, going):
        deck = []
        for number in range(1, kills + 1):
            going.set()
            await self._pause(0.4)
            for _ in range(2):
                # A shuffled deck, so that even a short run meets every kind.
                deck = deck or self.rng.sample(self.faults, len(self.faults))
                fault = deck.pop()
                self.struck[fault.__name__.removeprefix("fault_")] += 1
                await fault()
                await self._pause(0.3)
            if number % KILLS_BETWEEN_CALMS == 0 or number == kills:
                # Once with no restart to help it, and once after a kill with boards unsent.
                await self._calm(going)
                self.fake.fail("*", "/callback", status=404, code=10062, times=None)
                going.set()
                await asyncio.sleep(0.7)
            await self._kill()
            going.clear()
            self.struck["kill"] += 1
            await self._start()
            if number % KILLS_BETWEEN_CALMS == 0 or number == kills:
                await self._calm(going)
            if self.problems:
                return

    async def _calm(self, going):
        """Nobody plays and nothing fails: every open match must get its current board."""
        going.clear()
        self.fake.clear_faults()
        for pair in self.pairs:
            pair.channel.permissions = permissions.INVITED
        began = time.monotonic()
        await asyncio.sleep(0.7)
        while (behind := self._behind()) and time.monotonic() - began < self.patience:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        self.recoveries.append(time.monotonic() - began)
        self.problems += [f"match {match_id}: no current board in time" for match_id in behind]
        with suppress(NoAnswer):
            await self.fake.ready()

    def _behind(self):
        matches = [(pair, open_match(self.db, pair.channel)) for pair in self.pairs]
        return [
            found[0]
            for pair, found in matches
            if found and not current_board(pair.channel.messages + pair.deleted, *found[:2])
        ]

    async def _pause(self, most):
        await asyncio.sleep(self.rng.uniform(most / 4, most))

    async def _start(self):
        module = ["tests.faults.tampering", self.sabotage or "nothing", str(self.clock_file)]
        settings = {"DISCORD_TOKEN": self.fake.token, "BACKGAMMON_DB": str(self.path)}
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", *module, self.fake.url, "run"),
            cwd=ROOT,
            env=os.environ | settings,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._output = asyncio.create_task(self.process.stdout.read())
        await self.fake.ready(timeout=60)

    async def _kill(self):
        if self.process.returncode is None:
            self.process.kill()
        else:
            self.problems.append(f"the bot exited by itself, with {self.process.returncode}")
        await self.process.wait()
        self.log.append((await self._output).decode())

    async def fault_dropped_gateway(self):
        await self.fake.drop_gateway(resumable=self.rng.random() < 0.8)

    async def fault_repeated_interactions(self):
        for pair in self.pairs:
            if pair.last:
                await pair.last.redeliver(seconds=0)

    async def fault_429(self):
        self.fake.fail("*", PLAY_ROUTES, status=429, times=8, retry_after=0.3)

    async def fault_5xx(self):
        status, after = self.rng.choice([500, 502, 503]), self.rng.random() < 0.5
        self.fake.fail("*", PLAY_ROUTES, status=status, times=8, after=after)

    async def fault_expired_tokens(self):
        self.fake.expire_tokens()

    async def fault_lost_permissions(self):
        lost = [0, permissions.SEND_MESSAGES, permissions.ATTACH_FILES, permissions.VIEW_CHANNEL]
        for pair in self.pairs:
            pair.channel.permissions = permissions.INVITED & ~self.rng.choice([0, 0, 0, *lost])

    async def fault_deleted_messages(self):
        for pair in self.rng.sample(self.pairs, 4):
            for message in pair.channel.messages[-2:]:
                pair.deleted.append(message)
                message.delete()

    async def fault_locked_database(self):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            # Now and then for longer than the bot will wait.
            await asyncio.sleep(self.rng.choice([0.3, 0.5, 1, 2, 6]))

    async def fault_full_disk(self):
        """A limit on file size fails every write, as a full disk does."""
        limits = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (1, limits[1]))
        await self._pause(1)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)

    async def fault_clock_forward(self):
        self._move_clock(self.rng.choice([600, 2 * 86400, 40 * 86400]))

    async def fault_clock_back(self):
        self._move_clock(-self.rng.choice([600, 3600, 2 * 86400]))

    def _move_clock(self, seconds):
        self.clock_file.write_text(str(int(self.clock_file.read_text()) + seconds))
        self.process.send_signal(signal.SIGUSR1)

    async def fault_flooded_engine(self):
        guild = self.pairs[0].channel.guild
        for number in range(6):
            record = Upload("long.mat", session(5000, label=f"{self.struck.total()} {number}"))
            uploader = guild.member(f"Uploader {number}")
            await uploader.command(self.lounge, "review", file=record, wait=False)
