"""The running bot, beside a bare client and beside itself with less to carry."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from functools import partial
from statistics import mean, median
from typing import Any

from benchmarks import crowds
from benchmarks.rig import BARE, BOT, Rig, Seats, rig
from benchmarks.rows import Row
from tests.fake_discord.errors import NoAnswer

ANSWER_SECONDS = 3
BURST = 300
BURST_PATIENCE = 60


async def _medians(asks: list[Callable[[], Awaitable[Any]]], times: int) -> list[float]:
    """Milliseconds to the first answer. They take turns, so that drift falls on all alike."""
    taken: list[list[float]] = [[] for _ in asks]
    for _ in range(times):
        for ask, latencies in zip(asks, taken, strict=True):
            reply = await ask()
            assert not reply.message.ephemeral, reply.message.text
            latencies.append(1000 * reply.latency)
            # What follows an answer must not run into the next one.
            await asyncio.sleep(0.01)
    return [median(latencies[times // 5 :]) for latencies in taken]


async def _turns_a_second(running: Rig, each: int) -> float:
    async def play(seats: Seats) -> None:
        for _ in range(each):
            reply = await seats.move()
            # A deferred move's first answer has no board yet.
            try:
                await running.fake.until(lambda r=reply: any(m.attachments for m in r.messages))
            except NoAnswer:
                raise AssertionError(f"No board came for {reply}") from None

    began = time.perf_counter()
    await asyncio.gather(*map(play, running.tables))
    return each * len(running.tables) / (time.perf_counter() - began)


async def one_move() -> AsyncIterator[Row]:
    async with rig(BOT, 0) as bot, rig(BARE, 0) as bare:
        await asyncio.sleep(3)
        yield Row("Idle memory", bot.memory(), bare.memory(), "MB", at_most=1.75)
    async with rig(BOT, 1) as bot, rig(BARE, 1) as bare:
        bot.tables[0].prepare(300)
        ours, theirs = await _medians([bot.tables[0].move, bare.tables[0].move], 300)
        yield Row("One /move, gateway to upload", ours, theirs, "ms", at_most=12)
        await asyncio.sleep(1)
        yield Row("  memory once boards have been drawn", bot.memory(), bare.memory(), "MB", 2)


async def throughput() -> AsyncIterator[Row]:
    async with rig(BOT, 16) as bot, rig([*BARE, "--edit"], 16) as bare:
        for seats in bot.tables:
            seats.prepare(10 * 15)
        turns = (bot, 15), (bare, 60)
        rounds = [[await _turns_a_second(*each) for each in turns] for _ in range(10)]
        ours, theirs = map(median, zip(*rounds[1:], strict=True))
        yield Row("Turns a second, 16 at a time", ours, theirs, "turns/s", at_least=0.14)


async def large_server() -> AsyncIterator[Row]:
    async with (
        rig(BOT, 1, partial(crowds.finished_matches, size=100_000)) as large,
        rig(BOT, 1, partial(crowds.finished_matches, size=10_000)) as small,
    ):
        tables = [large.tables[0], small.tables[0]]
        asks = {"A turn": [seats.move for seats in tables]}
        for name in ("leaderboard", "profile"):
            asks[f"/{name}"] = [partial(s.members[0].command, s.channel, name) for s in tables]
        for name, pair in asks.items():
            ours, tenth = await _medians(pair, 200)
            yield Row(f"{name}, 100,000 players and matches or a tenth", ours, tenth, "ms", 1.5)


async def voiding() -> AsyncIterator[Row]:
    async with rig(BOT, 1, partial(crowds.finished_matches, size=100_000)) as bot:
        seats = bot.tables[0]
        manager = seats.channel.guild.member("Manager", manage_server=True)
        channel = seats.channel.guild.channel()
        began, waits = time.perf_counter(), []
        await manager.command(channel, "admin void", match="2", wait=False)
        # The deferral is a message too, and says only that the bot is thinking.
        while all(message.loading for message in channel.messages):
            waits.append((await seats.members[0].command(seats.channel, "board")).latency)
            await asyncio.sleep(0.1)
        name = f"Slowest answer while 100,000 are recounted ({time.perf_counter() - began:.0f} s)"
        yield Row(name, max(waits), ANSWER_SECONDS, "s", at_most=1)


async def _until_all(conditions: Iterable[Callable[[], object]]) -> None:
    """It polls, since waking at every request would take the processor from the bot."""
    async with asyncio.timeout(BURST_PATIENCE):
        for is_met in conditions:
            while not is_met():  # noqa: ASYNC110
                await asyncio.sleep(0.02)


async def burst() -> AsyncIterator[Row]:
    async with rig(BOT, BURST) as bot:
        boards = [(seats, seats.board) for seats in bot.tables]
        for seats in bot.tables:
            seats.prepare(1)
        await bot.at_rest()
        began = time.perf_counter()
        replies = [await seats.move(wait=False) for seats in bot.tables]
        await asyncio.gather(*(reply.answered() for reply in replies))
        await _until_all(
            lambda s=seats, old=old: s.board not in (old, None) for seats, old in boards
        )
        shown = time.perf_counter() - began
        await _until_all(lambda old=old: old.deleted for _, old in boards)
        tidied = time.perf_counter() - began
    name = f"{BURST} moves at once: slowest answer ({sum(r.deferred for r in replies)} deferred)"
    yield Row(name, max(reply.latency for reply in replies), ANSWER_SECONDS, "s", at_most=1)
    yield Row("  until every board is up", shown, ANSWER_SECONDS, "s", at_most=2)
    yield Row("  until every old board is deleted", tidied, ANSWER_SECONDS, "s")


async def many_open() -> AsyncIterator[Row]:
    start_ups: dict[int, list[float]] = {10_000: [], 10: []}
    idling: dict[int, list[float]] = {10_000: [], 10: []}
    # On a shared machine one start can take half as long again as the next, so this needs many.
    for count in (10_000, 10, 10, 10_000) * 8:
        async with rig(BOT, 1, partial(crowds.open_matches, count=count)) as bot:
            start_ups[count].append(bot.start_up)
            if len(idling[count]) < 3:
                await asyncio.sleep(3)
                before = bot.processor_time()
                await asyncio.sleep(5)
                idling[count].append(200 * (bot.processor_time() - before))
    for name, taken, unit in (("Start-up", start_ups, "s"), ("Background task", idling, "ms/s")):
        ours, few = mean(taken[10_000]), mean(taken[10])
        yield Row(f"{name}, 10,000 open matches or 10", ours, few, unit, at_most=1.25)


async def endurance() -> AsyncIterator[Row]:
    async with rig(BOT, 40) as bot:
        # Discarding duplicates needs a memory of the last 5,000 interactions, so that fills first.
        await _turns_a_second(bot, 150)
        warm = bot.memory()
        await _turns_a_second(bot, 250)
        halfway = bot.memory()
        await _turns_a_second(bot, 250)
        yield Row("Memory after 20,000 more turns", bot.memory(), warm, "MB", at_most=1.05)
        yield Row("  over the second 10,000 of them", bot.memory(), halfway, "MB")
