import asyncio
import json
import time

import pytest

from bot.app.hosting import health
from bot.app.hosting.health import Report, State
from bot.app.hosting.shard_claims import claiming
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.startup import JOBS
from bot.cli.hosting.health import keep_reporting
from data.club import servers
from tests.bot.cli.process import finish, launch, run
from tests.fake_discord.server import FakeDiscord

WELL = Report(at=1000, connected=True, banned=False, writing=True, oldest_job=3)


async def until(path, state):
    async with asyncio.timeout(20):
        while health.check(path, None, None, time.time()).state is not state:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def test_a_running_bot_is_healthy_and_a_killed_one_at_once_is_not(tmp_path):
    async with FakeDiscord() as fake:
        process = await launch(fake.url, "run", DISCORD_TOKEN=fake.token)
        try:
            await fake.ready(timeout=60)
            await until(tmp_path / "games.db", State.HEALTHY)
            done = await asyncio.to_thread(run, "health", "--json")
        finally:
            process.kill()
            await finish(process)
    found = json.loads(done.stdout)
    assert done.returncode == 0 and found["state"] == "healthy"
    assert found["connected"] and found["database_writable"] and found["background_current"]
    done = run("health")
    assert done.returncode == 1 and "No bot is running" in done.stdout


async def test_the_reports_follow_the_bot(world, monkeypatch):
    monkeypatch.setattr(health, "REPORT_SECONDS", 0.01)
    monkeypatch.setattr(health, "OVERDUE_AFTER", 0.1)
    slow, released = JobKind("slow", Subject.SERVER), asyncio.Event()

    async def wait(services, server_id):
        await released.wait()

    await world.stop()
    monkeypatch.setitem(JOBS, slow, wait)
    await world.start()
    with claiming(world.path, None, None) as report_file:
        reporting = asyncio.create_task(keep_reporting(world.client, report_file))
        await until(world.path, State.HEALTHY)
        async with world.db.transaction() as db:
            await servers.ensure(db, world.guild.id)
            await slow.schedule(db, world.guild.id, 0)
        await until(world.path, State.BEHIND)
        released.set()
        await until(world.path, State.HEALTHY)
        await world.client.get_shard(0).disconnect()
        await until(world.path, State.DISCONNECTED)
        await world.client.get_shard(0).connect()
        await until(world.path, State.HEALTHY)
        reporting.cancel()


@pytest.mark.parametrize(
    ("change", "state"),
    [
        ({}, State.HEALTHY),
        ({"at": 989}, State.SILENT),
        ({"connected": False}, State.DISCONNECTED),
        ({"banned": True, "writing": False}, State.BANNED),
        ({"writing": False}, State.NOT_WRITING),
        ({"oldest_job": 601}, State.BEHIND),
    ],
)
def test_processes_that_share_a_database(tmp_path, change, state):
    path = tmp_path / "games.db"
    with claiming(path, 2, [0]) as first:
        assert health.check(path, 2, [0], 1000).state is State.SILENT
        WELL.write(first)
        assert health.check(path, None, None, 1000).state is State.SHARDS_MISSING
        assert health.check(path, 2, [1], 1000).state is State.NOT_RUNNING
        with claiming(path, 4, [1, 3]) as second:
            WELL._replace(**change).write(second)
            assert health.check(path, None, None, 1000)[:2] == (state, 2)
            assert health.check(path, 2, [0], 1000)[:2] == (State.HEALTHY, 1)
