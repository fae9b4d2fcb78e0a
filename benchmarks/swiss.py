"""How long a Swiss round of 256 holds up the event loop, while it is drawn and stored.

A task that wakes every millisecond notes its longest wait in each of nine rounds. The first round
includes importing `rustworkx`, whose matching holds the interpreter's lock.
"""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random

from benchmarks.rows import Row
from bot.app.core.callers import Caller, Person
from bot.app.core.services import Services
from bot.app.startup import open_services
from bot.app.tournaments import advancing, creating, entering
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.fixture import Fixture, fixtures_of
from bot.app.tournaments.options import Options
from bot.app.tournaments.organising import schedule
from bot.app.tournaments.organising.organiser import Organiser
from bot.cli.hosting.serve import tune_interpreter
from bot.tournaments.competition import Format, Kind, Result

ENTRANTS = 256
ROUNDS = 9
STALL_SECONDS = 0.25
TICK_SECONDS = 0.001


async def _longest_stall(work: Awaitable[None]) -> float:
    task, longest = asyncio.ensure_future(work), 0.0
    while not task.done():
        began = time.perf_counter()
        await asyncio.sleep(TICK_SECONDS)
        longest = max(longest, time.perf_counter() - began)
    await task
    return longest


async def _decide(services: Services, fixtures: list[Fixture], random: Random) -> None:
    async with services.db.transaction() as db:
        for fixture in fixtures:
            result = Result(Kind.PLAYED, random.choice(fixture.entrant_ids))
            await results.settle(services, db, fixture, result)


async def _stalls(services: Services) -> list[float]:
    """The longest in each round. The first round's includes the draw."""
    callers = [Caller(Person(n, f"Player {n}", f"p{n}"), 1, 1) for n in range(1, ENTRANTS + 1)]
    event = await creating.create(services, callers[0], "Open", Options(Format.SWISS))
    for caller in callers:
        await entering.join(services, caller, event)

    async def pair(first: bool) -> None:
        if first:
            await schedule.start(services, Organiser(callers[0], True), event, sure=True)
        await advancing.advance(services, event)

    assert "rustworkx" not in sys.modules
    stalls, random = [], Random(0)
    for number in range(ROUNDS):
        stalls.append(await _longest_stall(pair(first=number == 0)))
        paired = [each for each in await fixtures_of(services.db.reader, event) if each.is_open]
        assert len(paired) == ENTRANTS // 2
        await _decide(services, paired, random)
    return stalls


def _run_event() -> list[float]:
    async def run() -> list[float]:
        with tempfile.TemporaryDirectory() as folder:
            async with open_services(Path(folder, "bench.db")) as services:
                return await _stalls(services)

    tune_interpreter()
    return asyncio.run(run())


async def measure() -> AsyncIterator[Row]:
    # In a fresh process, which like the bot has yet to import the library that pairs.
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        first, *later = await asyncio.wrap_future(fresh.submit(_run_event))
    name = f"Longest stall, first Swiss round of {ENTRANTS}"
    yield Row(name, first, STALL_SECONDS, "s", at_most=1)
    yield Row(f"  in the {len(later)} later rounds", max(later), STALL_SECONDS, "s", at_most=1)
