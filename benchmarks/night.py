"""A club's busiest night: a tournament of 256, a team game of 200 and reviews, all at once."""

import asyncio
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from random import Random
from statistics import median
from typing import Any

from benchmarks.load import ANSWER_SECONDS
from benchmarks.rig import BOT, Seats, board_in, rig
from benchmarks.rows import Row
from tests.bot.discord_ui.world import moves
from tests.fake_discord.attachments import Upload
from tests.fake_discord.errors import Impossible, NoAnswer
from tests.fake_discord.server import FakeDiscord
from tests.long_records import session

TABLES = 128
VOTERS = 200
REVIEWERS = 4
TURNS_A_RECORD = 150
PLAY_SECONDS = 60
TAP_SECONDS = 4
"""The mean pause before each tap, at a table or on a ballot."""
BYSTANDER_SECONDS = 0.5
PATIENCE = 60
POLL_SECONDS = 0.1


class Night:
    """Everyone knows only what Discord shows them."""

    def __init__(self, fake: FakeDiscord) -> None:
        self.fake, self.random = fake, Random(0)
        guild = fake.guild()
        self.hall, self.team_room, self.study = (guild.channel() for _ in range(3))
        self.organiser = guild.member("Organiser", manage_server=True)
        self.entrants = {f"Entrant{n}": guild.member(f"Entrant{n}") for n in range(2 * TABLES)}
        self.voters = [guild.member(f"Voter{n}") for n in range(VOTERS)]
        self.reviewers = [guild.member(f"Reviewer{n}") for n in range(REVIEWERS)]
        self.reviews = 0
        self.played: set[int] = set()
        self.voted: set[int] = set()

    async def _until(self, found: Callable[[], Any]) -> Any:
        """By polling, since hundreds of people woken by every request would swamp the fake."""
        async with asyncio.timeout(PATIENCE):
            while not (result := found()):  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
        return result

    async def _shown(self, asking: Awaitable[Any]) -> Any:
        reply = await asking
        await self._until(lambda: _is_shown(reply))
        return reply.message

    async def _all_tap(self, taps: list[tuple[Any, Any]], label: str) -> list[Any]:
        replies = [await member.click(card, label, wait=False) for member, card in taps]
        await asyncio.gather(*(each.answered() for each in replies), return_exceptions=True)
        return replies

    async def _pause(self) -> None:
        await asyncio.sleep(self.random.uniform(0.25, 1.75) * TAP_SECONDS)

    def _sides(self, thread: Any) -> list[Any]:
        return [self.entrants[name] for name in re.findall(r"Entrant\d+", thread.name)]

    async def join(self) -> None:
        """Everyone at the same moment, in both channels."""
        terms = {"name": "Open", "format": "swiss", "length": 7}
        await self.organiser.command(self.hall, "tournament create", **terms)
        await self.voters[0].command(self.team_room, "team")
        (self.card,) = await self._until(lambda: self.hall.messages)
        (self.lobby,) = await self._until(lambda: self.team_room.messages)
        taps = [(each, self.card) for each in self.entrants.values()]
        taps += [(each, self.lobby) for each in self.voters[1:]]
        replies = await self._all_tap(taps, "Join")
        await self._until(lambda: all(_is_shown(each) for each in replies if each.latency))

    async def begin(self) -> None:
        """The round is drawn. Then all ask for their match at once, and all press Ready at once."""
        await self.organiser.command(self.hall, "tournament start")
        await self._until(lambda: sum(bool(_card_in(t)) for t in self.hall.threads) == TABLES)
        await self._all_tap([(each, self.card) for each in self.entrants.values()], "My match")
        threads = self.hall.threads
        await self._all_tap([(m, _card_in(t)) for t in threads for m in self._sides(t)], "Ready")
        await self._until(lambda: all(map(board_in, threads)))
        await self.voters[0].click(self.lobby, "Start")
        await self._until(lambda: board_in(self.team_room))

    async def play(self, records: Iterator[bytes]) -> None:
        people = [
            *(_again(self._tap_at, thread) for thread in self.hall.threads),
            *(_again(self._vote, member) for member in self.voters),
            *(_again(self._review, member, records) for member in self.reviewers),
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(PLAY_SECONDS):
                await asyncio.gather(*people)

    def _next_button(self, message: Any) -> Any:
        buttons = [each for each in message.buttons if not each.disabled]
        plain = [each for each in buttons if each.label in ("Roll", "Done", "Take")]
        steps = plain or moves(message)
        if not steps:
            raise Impossible(f"nothing to play on {message}")
        return self.random.choice(steps)

    async def _tap_at(self, thread: Any) -> None:
        await self._pause()
        board = board_in(thread)
        button = self._next_button(board)
        await _on_turn(board, self._sides(thread)).click(board, button)
        if button.label == "Done":
            await self._until(lambda: button not in board_in(thread).buttons)
            self.played.add(thread.id)

    async def _vote(self, member: Any) -> None:
        await self._pause()
        paper = await self._shown(member.click(board_in(self.team_room), "Vote"))
        if "Your vote" in paper.text:
            return
        while "Your vote" not in paper.text:
            await self._pause()
            edits = paper.edits
            await member.click(paper, self._next_button(paper))
            await self._until(lambda before=edits: paper.edits > before)
        self.voted.add(member.id)

    async def _review(self, member: Any, records: Iterator[bytes]) -> None:
        reply = await member.command(self.study, "review", file=Upload("a.mat", next(records)))
        await self._until(lambda: any(re.search("Reviewing|PR", m.text) for m in reply.messages))
        self.reviews += 1
        await self._until(lambda: any("PR" in message.text for message in reply.messages))
        await self._pause()


async def _again(step: Callable[..., Awaitable[None]], *arguments: object) -> None:
    while True:
        # What got no answer is counted from the fake's own record.
        with suppress(Impossible, NoAnswer, TimeoutError):
            await step(*arguments)


def _is_shown(reply: Any) -> bool:
    return bool(reply.message and not reply.message.loading)


def _card_in(thread: Any) -> Any:
    return next((each for each in thread.messages if each.buttons), None)


def _on_turn(board: Any, sides: list[Any]) -> Any:
    """A long draft can crowd the mover's name out of the text. The alt text names them first."""
    name = re.findall(r"Entrant\d+", board.attachments[0].description)[0]
    return next(each for each in sides if each.name == name)


async def _bystand(seats: Seats, taken: list[float]) -> None:
    """A game in another server: the seconds from each typed move to its board."""
    while True:
        before, began = board_in(seats.channel), time.perf_counter()
        await seats.move(wait=False)
        while board_in(seats.channel) in (before, None):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        taken.append(time.perf_counter() - began)
        await asyncio.sleep(BYSTANDER_SECONDS)


async def _waits(fake: FakeDiscord, since: float) -> list[float]:
    """An interaction that Discord gave up on counts as twice the limit."""
    sent = [each for each in fake.interactions.values() if each.sent_at >= since]
    await asyncio.gather(*(each.answered() for each in sent), return_exceptions=True)
    return [2 * ANSWER_SECONDS if each.latency is None else each.latency for each in sent]


async def measure() -> AsyncIterator[Row]:
    records = (session(TURNS_A_RECORD, label=str(number)) for number in count())
    async with rig(BOT, 1) as bot:
        night, elsewhere = Night(bot.fake), []
        await bot.fake.ready()
        bystander = asyncio.create_task(_bystand(bot.tables[0], elsewhere))
        for name, stage in (
            (f"{2 * TABLES + VOTERS} press Join", night.join),
            (f"{2 * TABLES} look, and press Ready", night.begin),
            ("A minute's play", partial(night.play, records)),
        ):
            began, used = time.monotonic(), bot.processor_time()
            elsewhere.clear()
            await stage()
            waits, used = await _waits(bot.fake, began), bot.processor_time() - used
            late = sum(wait > ANSWER_SECONDS for wait in waits)
            name = f"{name}: slowest of {len(waits)} ({late} late)"
            yield Row(name, max(waits), ANSWER_SECONDS, "s", at_most=1)
            yield Row("  processor time, and time passed", used, time.monotonic() - began, "s")
            if elsewhere:
                name = "  slowest board in another server, and median"
                yield Row(name, max(elsewhere), median(elsewhere), "s")
        bystander.cancel()
        yield Row("  tables that finished a turn", len(night.played), TABLES, "", at_least=1)
        yield Row("  people who cast a ballot", len(night.voted), VOTERS, "", at_least=1)
        yield Row("  reviews begun, and people asking", night.reviews, REVIEWERS, "", at_least=1)
        # Late answers are in the rows above. The rig fails on any other broken rule.
        bot.fake.violations[:] = [v for v in bot.fake.violations if "answered late" not in v]
