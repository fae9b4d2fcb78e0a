"""Moves and hints while twenty people upload the longest record allowed, beside an idle bot."""

import asyncio
import time
from collections.abc import AsyncIterator
from itertools import cycle
from statistics import median
from typing import Any

from benchmarks.load import ANSWER_SECONDS
from benchmarks.rig import BOT, Rig, rig
from benchmarks.rows import Row
from bot.app.study.digests import MAX_TURNS
from bot.records.mat.syntax import MAX_BYTES
from tests.fake_discord.attachments import Upload
from tests.long_records import session

UPLOADS = 20
MOVES = 200
MOVES_A_HINT = 4
WARM_UP = 20


async def _hint_asker(bot: Rig, number: int) -> tuple[Any, Any]:
    """Someone who is to play in a practice game, and their channel."""
    guild = bot.tables[0].channel.guild
    member, channel = guild.member(f"Learner {number}"), guild.channel()
    await member.command(channel, "practice")
    await bot.fake.until(
        lambda: any(b.label == "More" for m in channel.messages for b in m.buttons), 60
    )
    return member, channel


async def _play(bot: Rig, askers: list[Any], moves: int) -> dict[str, list[tuple[float, float]]]:
    """For each move and hint, the seconds to its acknowledgement and to its picture."""
    taken: dict[str, list[tuple[float, float]]] = {"move": [], "hint": []}

    async def timed(kind: str, asking: Any) -> None:
        began = time.perf_counter()
        reply = await asking
        await bot.fake.until(lambda: any(m.attachments for m in reply.messages), 60)
        taken[kind].append((reply.latency, time.perf_counter() - began))

    turns = cycle(askers)
    for number in range(moves):
        await timed("move", bot.tables[0].move())
        if number % MOVES_A_HINT == 0:
            member, channel = next(turns)
            await timed("hint", member.command(channel, "hint"))
        await asyncio.sleep(0.05)
    return taken


async def measure() -> AsyncIterator[Row]:
    files = [session(MAX_TURNS, 1000, MAX_BYTES, str(number)) for number in range(UPLOADS)]
    too_long = Upload("long.mat", session(4 * MAX_TURNS, size=MAX_BYTES))
    async with rig(BOT, 1) as bot:
        seats = bot.tables[0]
        seats.prepare(WARM_UP + 2 * MOVES)
        askers = [await _hint_asker(bot, number) for number in range(5)]
        people = [seats.channel.guild.member(f"Uploader {n}") for n in range(UPLOADS + 1)]
        channel = seats.channel.guild.channel()

        async def refusal_seconds() -> float:
            began = time.perf_counter()
            reply = await people[-1].command(channel, "review", file=too_long)
            await bot.fake.until(lambda: any("turns" in m.text for m in reply.messages), 60)
            return time.perf_counter() - began

        first_refusal = await refusal_seconds()
        await _play(bot, askers, WARM_UP)
        idle = await _play(bot, askers, MOVES)
        playing = asyncio.create_task(_play(bot, askers, MOVES))
        replies = [
            await person.command(channel, "review", file=Upload("a.mat", file), wait=False)
            for person, file in zip(people, files, strict=False)
        ]
        flooded = await playing
        later_refusal = await refusal_seconds()
        await asyncio.gather(*(reply.answered() for reply in replies))
        told = [message.text for reply in replies for message in reply.messages]
        assert any("Reviewing" in text for text in told), told
        assert all("Reviewing" in text for text in told if text), told

    for kind, target in (("move", 3), ("hint", None)):
        ours, quiet = ([1000 * shown for _, shown in run[kind]] for run in (flooded, idle))
        name = f"Slowest {kind}, {UPLOADS} longest uploads or idle"
        yield Row(name, max(ours), max(quiet), "ms", at_most=target)
        yield Row(f"  median {kind}", median(ours), median(quiet), "ms", at_most=target)
    waits = [each.latency for each in replies] + [w for run in flooded.values() for w, _ in run]
    yield Row("  slowest acknowledgement", max(waits), ANSWER_SECONDS, "s", at_most=1)
    yield Row("  refusing a record that is too long, meanwhile", later_refusal, 1, "s", at_most=1)
    yield Row("  the same, as the first upload after a start", first_refusal, 1, "s", at_most=1)
