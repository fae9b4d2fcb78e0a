"""Plays at many tables while faults strike the real process, and checks each recovery.

The seed fixes the faults and their order. The dice and the exact moments differ from run to run.
"""

import asyncio
import random
import signal
import time
import traceback
from contextlib import closing
from typing import NamedTuple

from tests.faults.audit import WatchedDiscord, audit
from tests.faults.club import SIGNS_OF_PROGRESS, Club
from tests.faults.faults import EVERY_FAULT, Faults
from tests.faults.players import open_match
from tests.faults.process import Bot
from tests.faults.report import Report, count_play
from tests.faults.restoring import Reopening, Restore
from tests.released.restoring import SAVED, restore


class Pace(NamedTuple):
    kills_between_calms: int = 20
    longest_lull: float = 1.5
    """Seconds of play between a start and its first fault."""
    recovery_seconds: float = 15
    progress_seconds: int = 60
    least_actions: int = 0
    """A calm lets play go on until there have been so many since the one before."""


class Storm:
    def __init__(
        self,
        folder,
        seed,
        *,
        kinds=tuple(SIGNS_OF_PROGRESS),
        faults=EVERY_FAULT,
        sabotage="nothing",
        pace=None,
        tell=lambda news: None,
    ):
        self.path, self.seed, self.rng = folder / "storm.db", seed, random.Random(seed)
        self.kinds, self.fault_names, self.sabotage = kinds, faults, sabotage
        self.pace, self.tell = pace or Pace(), tell
        self.report, self._deck, self._told = Report(), [], set()

    async def run(self, kills, stop=lambda: False, looking_for=None):
        """Returns what went wrong. Once `stop` is true, the next kill is the last.

        It ends at once after a calm in which a problem has the words that it is `looking_for`.
        """
        report = self.report
        async with WatchedDiscord(validate=False, keep_requests=0, keep_files=False) as self.fake:
            guild, _, channels, _ = restore(self.fake, self.path)
            wrong_by = int(SAVED["now"] - time.time())
            self.bot = Bot(self.fake, self.path, self.sabotage, wrong_by, "page" in self.kinds)
            with closing(Reopening(self.path)) as self.db:
                self._late = [open_match(self.db, channels["late"])[0]]
                self.club = Club(guild, self.db, self.kinds, self.seed)
                self.club.problems = report.problems
                self.faults = Faults(self.bot, self.club.pairs, self.rng)
                async with self.bot:
                    try:
                        async for _ in self._rage(kills, stop):
                            if looking_for and looking_for in str(report.problems + self.audit()):
                                break
                        else:
                            await self._close()
                            if "two-player" in self.kinds:
                                await self._restore()
                    except Exception:
                        report.problems.append(f"the storm broke off: {traceback.format_exc()}")
                    finally:
                        await self.club.rest()
                report.problems += self.audit()
        report.boards, log = len(self.fake.shown), self.bot.log
        report.acknowledged = sum(len(pair.acknowledged) for pair in self.club.on_pages)
        self.path.with_suffix(".log").write_text(log)
        if "Traceback" in log or self.fake.token in log:
            bug = log[log.find("Traceback") :][:3000]
            report.problems.append(f"the log has a bug or the token: {bug}")
        report.problems[:] = dict.fromkeys(report.problems)
        self._tell_problems()
        return report.problems

    def audit(self):
        on_pages = [problem for pair in self.club.on_pages for problem in pair.audit()]
        return audit(self.db, self.fake.shown, self._late) + on_pages

    async def _rage(self, kills, stop):
        """Yields after each calm."""
        report = self.report
        await self._start()
        self._stock()
        self._at_first = at_last_calm = count_play(self.db)
        for number in range(1, kills + 1):
            before = count_play(self.db)
            self.club.play()
            await self._strike()
            report.amid_faults += count_play(self.db) - before
            is_last = number == kills or stop()
            if number % self.pace.kills_between_calms and not is_last:
                await self._restart()
                continue
            await self._check_progress(at_last_calm)
            # Once with no restart to help it, and once after a kill with boards unsent.
            await self._check_recovery()
            await self._leave_boards_unsent()
            await self._restart()
            await self._check_recovery()
            at_last_calm = count_play(self.db)
            report.played = at_last_calm - self._at_first
            counts = ", ".join(f"{report.played[n]} {n}" for n in SIGNS_OF_PROGRESS.values())
            self.tell(f"{number} of {kills} kills; {counts}; {len(set(report.problems))} problems")
            self._tell_problems()
            yield
            if is_last:
                break
        if number >= self.pace.kills_between_calms:
            idle = [kind for kind in self.kinds if not report.amid_faults[SIGNS_OF_PROGRESS[kind]]]
            report.problems += [f"{kind}: no progress amid faults" for kind in idle]

    async def _strike(self):
        await self._pause(self.pace.longest_lull)
        for _ in range(2):
            # A shuffled deck, so that even a short run meets every kind.
            self._deck = self._deck or self.rng.sample(self.fault_names, len(self.fault_names))
            name = self._deck.pop()
            self.report.struck[name] += 1
            await getattr(self.faults, f"fault_{name}")()
            await self._pause(self.pace.longest_lull / 3)

    async def _check_progress(self, before):
        """Every kind of play must have moved since the last calm, or do so now."""

        def idle():
            played = count_play(self.db) - before
            return [kind for kind in self.kinds if not played[SIGNS_OF_PROGRESS[kind]]]

        wanted = before["actions"] + self.pace.least_actions
        await self._play_while(lambda: count_play(self.db)["actions"] < wanted)
        stuck = await self._play_while(idle)
        self.report.problems += [f"{kind}: no progress in a calm" for kind in stuck]
        for kind in stuck:
            self.club.give_up(kind)

    async def _check_recovery(self):
        """Nobody plays and nothing fails: every open match must get its current board."""
        await self.club.rest()
        self.faults.lift()
        began = time.monotonic()
        # For the moves that are still on their way.
        await asyncio.sleep(0.7)
        behind = await _while(self.club.behind, self.pace.recovery_seconds)
        self.report.recoveries.append(time.monotonic() - began)
        self.report.problems += [f"match {each}: no current board in time" for each in behind]
        await self.fake.ready(60)

    async def _leave_boards_unsent(self):
        self.fake.fail("*", "/callback", status=404, code=10062, times=None)
        self.club.play()
        await _while(lambda: len(self.club.behind()) < 3, self.pace.recovery_seconds)

    async def _close(self):
        """The events under way are played out, so that every one can be audited."""
        club, problems = self.club, self.report.problems
        self.tell("playing out the last events, for the audit")
        club.is_closing = True
        club.play()
        unplayed = await self._play_while(club.released_and_unplayed)
        problems += [f"match {each} of the release did not play on" for each in unplayed]
        for pair in club.pairs:
            pair.is_leaving = True
        await self._play_while(club.unfinished)
        for kind in club.unfinished():
            club.give_up(kind)
        # A second podium would come from news that is still stored.
        if await self._play_while(
            lambda: self.db.execute("SELECT 1 FROM outbox WHERE kind = 'announcement'").fetchall()
        ):
            problems.append("a tournament's news was never posted")
        await club.rest()
        self.report.played = count_play(self.db) - self._at_first
        self.fake.keep_files = True
        await self.fake.ready(60)
        await club.audit()

    async def _restore(self):
        """Everyone plays past a backup, which is then put back, and the next start is killed too.

        It comes last, since the events' players remember the history that it takes away.
        """
        club, problems = self.club, self.report.problems
        self.tell("restoring a backup")
        club.reopen()
        restoring = Restore(self.db, self.path, self.faults.lounge)
        await self._play_on()
        # Whatever has been shown by now is in the backup.
        shown = set(self.fake.shown)
        acknowledged = {pair: pair.acknowledged.copy() for pair in club.on_pages}
        await restoring.back_up()
        await restoring.forget_someone()
        await self._play_on()
        self.bot.kill()
        await self.bot.ended()
        restoring.put_back(club.pairs)
        self.report.struck["restore"] += 1
        await self.bot.start()
        await self._pause(0.4)
        self.bot.kill()
        await self.bot.ended()
        self.fake.shown = shown
        for pair, plays in acknowledged.items():
            pair.acknowledged = plays
        await self._start()
        await self._check_recovery()
        problems += await restoring.tap_lost_boards()
        club.events, club.solvers = {}, None
        await self._play_on()
        problems += restoring.audit()

    async def _play_on(self, actions=30):
        wanted = count_play(self.db)["two-player actions"] + actions
        self.club.play()
        if await self._play_while(lambda: count_play(self.db)["two-player actions"] < wanted):
            self.report.problems.append("two-player: no progress around a restore")
        await self.club.rest()

    async def _play_while(self, waiting):
        """With no faults. What failed is tried again up to a minute later, which is skipped."""
        self.faults.lift()
        for _ in range(self.pace.progress_seconds // 2):
            if not await _while(waiting, 2):
                break
            self.bot.move_clock(60)
        return waiting()

    async def _pause(self, most):
        await asyncio.sleep(self.rng.uniform(most / 4, most))

    async def _start(self):
        # A storm is days of restarts in a few minutes, and Discord allows 1,000 logins a day.
        self.fake.gateway.identifies = 0
        await self.bot.start()
        await self.fake.ready(timeout=60)

    async def _restart(self):
        self.bot.kill()
        self.report.struck["kill"] += 1
        await self.club.rest()
        if (code := await self.bot.ended()) != -signal.SIGKILL:
            self.report.problems.append(f"the bot exited by itself, with {code}")
        await self._start()
        self._stock()

    def _tell_problems(self):
        for problem in dict.fromkeys(self.report.problems):
            if problem not in self._told:
                self._told.add(problem)
                self.tell(problem)

    def _stock(self):
        if self.club.solvers:
            self.club.solvers.stock(self.db)


async def _while(waiting, seconds):
    """Returns what it was still waiting for when the time ran out."""
    ends = time.monotonic() + seconds
    while (left := waiting()) and time.monotonic() < ends:  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    return left
