"""Everyone who plays in a storm. Whenever an event ends, another of its kind begins."""

import asyncio
import inspect
import random
import traceback
from itertools import combinations

from tests.faults.chouettes import Chouette
from tests.faults.pages import NAME, PagePair
from tests.faults.players import Pair, current_board, open_match
from tests.faults.puzzles import Solvers
from tests.faults.teams import TeamGame
from tests.faults.tournaments import Knockout

EVENTS = {
    "tournament": lambda guild, rng: Knockout(guild, 4, rng),
    "team": lambda guild, rng: TeamGame(guild, 2, 3, rng),
    "chouette": lambda guild, rng: Chouette(guild, 4, 2, rng),
}
SIGNS_OF_PROGRESS = {
    "two-player": "two-player actions",
    "page": "page actions",
    "tournament": "tournament actions",
    "team": "team ballots",
    "chouette": "chouette actions",
    "puzzle": "puzzle answers",
}


class Club:
    def __init__(self, guild, db, kinds, seed):
        """`guild` is the released database's server. The events are held there."""
        self.guild, self.db, self.rng = guild, db, random.Random(seed)
        self.problems, self.is_closing = [], False
        self.events = {kind: [] for kind in kinds if kind in EVENTS}
        self.solvers = Solvers(guild, self._own_rng()) if "puzzle" in kinds else None
        self.pairs, self._released_at = [], {}
        for channel in guild.channels:
            if found := open_match(db, channel):
                self._released_at[found[0]] = found[1]
                self._seat(channel, [guild.members[user_id] for user_id in found[3:]])
        other = guild.fake.guild()
        for two in combinations([other.member(name) for name in ("Ann", "Ben", "Cat", "Dev")], 2):
            self._seat(other.channel(), two)
        self.on_pages = []
        for number in range(3 if "page" in kinds else 0):
            two = [other.member(f"{NAME} {number}{letter}") for letter in "ab"]
            self.on_pages.append(PagePair(other.channel(), two, db, self._own_rng()))
        self.pairs += self.on_pages
        self._tasks, self._given_up = {}, []

    def _own_rng(self):
        return random.Random(self.rng.random())

    def _seat(self, channel, members):
        self.pairs.append(Pair(channel, members, self.db, self._own_rng()))

    def play(self):
        self._tasks |= {pair: asyncio.create_task(pair.play()) for pair in self.pairs}
        self._tasks |= {kind: asyncio.create_task(self._hold(kind)) for kind in self.events}
        if self.solvers:
            self._tasks[self.solvers] = asyncio.create_task(self.solvers.play())

    async def rest(self):
        """Everyone drops what they were doing, and will start again from what the channel shows."""
        tasks, self._tasks = self._tasks.values(), {}
        for task in tasks:
            task.cancel()
        outcomes = await asyncio.gather(*tasks, return_exceptions=True)
        self.problems += [repr(each) for each in outcomes if isinstance(each, Exception)]

    def reopen(self):
        """After closing, the pairs sit down again and new events begin."""
        self.is_closing = False
        for pair in self.pairs:
            pair.is_leaving = False

    async def _hold(self, kind):
        held = self.events[kind]
        while True:
            if not held or held[-1].is_over or held[-1] in self._given_up:
                if self.is_closing:
                    return
                held.append(EVENTS[kind](self.guild, self._own_rng()))
            await held[-1].play()

    def give_up(self, kind):
        """So that one event that is stuck leaves the rest of the run something to test."""
        for event in self.events.get(kind, [])[-1:]:
            self._given_up.append(event)
            places = [event.channel, *event.channel.threads]
            self.problems.append(f"a {kind} is stuck at {[each.messages[-3:] for each in places]}")

    def behind(self):
        """The two-player matches whose channels lack their current boards."""
        matches = [(pair, open_match(self.db, pair.channel)) for pair in self.pairs]
        return [
            found[0]
            for pair, found in matches
            if found and not current_board(pair.channel.messages + pair.deleted, *found[:2])
        ]

    def unfinished(self):
        return [
            kind
            for kind, held in self.events.items()
            if held and not held[-1].is_over and held[-1] not in self._given_up
        ]

    def released_and_unplayed(self):
        seqs = dict(self.db.execute("SELECT id, seq FROM matches"))
        return [match_id for match_id, seq in self._released_at.items() if seqs[match_id] <= seq]

    async def audit(self):
        audited = [each for held in self.events.values() for each in held if each.is_over]
        for event in [*audited, *filter(None, [self.solvers])]:
            try:
                found = event.audit(self.db)
                found = await found if inspect.isawaitable(found) else found
            except Exception:
                found = [f"its audit broke off: {traceback.format_exc()}"]
            self.problems += [f"channel {event.channel.id}: {problem}" for problem in found]
