import asyncio
import multiprocessing
import os
import signal
import time

import pytest

from bot.engine import workers
from bot.engine.workers import Engine, Outage, Priority
from bot.rules.errors import Refusal
from tests.bot.engine import jobs
from tests.bot.engine.test_pool import appears, killed, skip_ahead
from tests.marks import needs_engine

pytestmark = needs_engine


@pytest.fixture
async def engine():
    engine = Engine()
    assert multiprocessing.active_children() == []
    yield engine
    await engine.close()
    assert multiprocessing.active_children() == []


@pytest.mark.parametrize("how", ["die", "hang"])
async def test_a_dead_or_hung_worker_is_replaced_and_its_job_retried(
    engine, tmp_path, monkeypatch, how
):
    first = await engine.run(Priority.MOVE, os.getpid)
    marker = tmp_path / "marker"
    job = asyncio.create_task(engine.run(Priority.MOVE, jobs.misbehave_once, marker, how))
    if how == "hang":
        await appears(marker)
        await skip_ahead(monkeypatch, workers.SEARCH_SECONDS)
    second = await job
    assert os.getpid() != first != second
    assert [child.pid for child in multiprocessing.active_children()] == [second]


@pytest.mark.parametrize("pool", ["run", "review"])
async def test_the_engine_outlives_an_idle_worker(engine, pool):
    ask = getattr(engine, pool)
    first = await ask(Priority.MOVE, os.getpid)
    await killed(first, signal.SIGKILL)
    assert await ask(Priority.MOVE, os.getpid) != first
    assert engine.outage is None


async def test_a_job_that_always_fails_stops_no_other(engine):
    with pytest.raises(Refusal, match="engine_broken"):
        await engine.run(Priority.MOVE, os._exit, 9)
    assert await engine.run(Priority.MOVE, abs, -1) == 1


async def test_an_engine_that_cannot_run_is_named_and_then_left_alone(engine, monkeypatch):
    monkeypatch.setattr(workers.sage, "warm_up", jobs.cannot_import)
    for _ in range(2):
        with pytest.raises(Refusal) as refusal:
            await engine.run(Priority.MOVE, jobs.cannot_import)
        assert refusal.value.cause is engine.outage is Outage.ENGINE_BROKEN


async def test_moves_go_ahead_of_hints_and_the_queue_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "WORKERS", 1)
    monkeypatch.setattr(workers, "MAX_WAITING", 2)
    engine = Engine()
    blocker = asyncio.create_task(engine.run(Priority.ADVICE, jobs.wait_for, tmp_path / "go"))
    await asyncio.sleep(0)
    waiting = [asyncio.create_task(engine.run(p, time.monotonic)) for p in reversed(Priority)]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="engine_busy"):
        await engine.run(Priority.ADVICE, time.monotonic)
    (tmp_path / "go").touch()
    await blocker
    advice, move = await asyncio.gather(*waiting)
    await engine.close()
    assert move < advice


async def test_no_number_of_reviews_holds_up_a_hint(engine, tmp_path):
    reviews = [
        asyncio.create_task(engine.review(0, jobs.wait_for, tmp_path / "go"))
        for _ in range(workers.MAX_WAITING + 10)
    ]
    await asyncio.sleep(0)
    assert await engine.run(Priority.ADVICE, abs, -1) == 1
    assert not any(review.done() for review in reviews)
    (tmp_path / "go").touch()
    await asyncio.gather(*reviews)
