import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from bot.engine.pool import Pool
from tests.bot.engine import jobs


async def killed(pid, how):
    """Kills a worker, and returns once Pebble's threads have given up on it."""
    before = threading.active_count()
    os.kill(pid, how)
    async with asyncio.timeout(30):
        while threading.active_count() >= before:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def appears(path):
    async with asyncio.timeout(60):
        while not path.exists():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def skip_ahead(monkeypatch, seconds):
    """Moves the event loop's clock on, and lets the timers that this makes due run."""
    loop = asyncio.get_running_loop()
    before = loop.time
    monkeypatch.setattr(loop, "time", lambda: before() + seconds)
    await asyncio.sleep(0.001)


@pytest.fixture
async def pool():
    pool = Pool(1, niceness=0, idle_seconds=100)
    yield pool
    await pool.close()
    assert multiprocessing.active_children() == []


async def test_a_full_thread_pool_delays_no_job(pool):
    loop, release = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    loop.run_in_executor(None, release.wait)
    try:
        assert await pool.run(partial(abs, -1), 0, 20) == 1
    finally:
        release.set()


async def test_waiting_is_no_part_of_a_jobs_time_limit(pool, tmp_path, monkeypatch):
    first = asyncio.create_task(pool.run(partial(jobs.wait_for, tmp_path / "go"), 0, 600))
    second = asyncio.create_task(pool.run(os.getpid, 0, 60))
    await asyncio.sleep(0)
    await skip_ahead(monkeypatch, 61)
    (tmp_path / "go").touch()
    await first
    assert await second != os.getpid()


async def test_cancelling_a_job_ends_its_process(pool, tmp_path):
    first = await pool.run(os.getpid, 0, 60)
    hang = partial(jobs.misbehave_once, tmp_path / "begun", "hang")
    endless = asyncio.create_task(pool.run(hang, 0, 600))
    await appears(tmp_path / "begun")
    endless.cancel()
    second = await pool.run(os.getpid, 0, 60)
    assert [child.pid for child in multiprocessing.active_children()] == [second] != [first]


async def test_an_idle_process_ends(pool, monkeypatch):
    first = await pool.run(os.getpid, 0, 60)
    assert await pool.run(os.getpid, 0, 60) == first
    await skip_ahead(monkeypatch, 100)
    assert await pool.run(os.getpid, 0, 60) != first


@pytest.mark.parametrize(
    ("how", "noticed"), [(signal.SIGKILL, True), (signal.SIGTERM, True), (signal.SIGKILL, False)]
)
async def test_the_death_of_an_idle_process_costs_no_job(how, noticed):
    pool = Pool(1, niceness=0)
    try:
        first = await pool.run(os.getpid, 0, 60)
        if noticed:
            await killed(first, how)
        else:
            os.kill(first, how)
        assert await pool.run(os.getpid, 0, 30) != first
    finally:
        await pool.close()
    assert multiprocessing.active_children() == []
