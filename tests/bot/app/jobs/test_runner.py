import asyncio

import pytest

from bot.app.admin import downtime
from bot.app.core.places import Shards
from bot.app.jobs.kinds import PARKED, JobKind, Subject, unpark
from bot.app.jobs.runner import SET_ASIDE_SECONDS, Runner
from data import jobs
from data.club import servers
from data.errors import StorageError, Trouble

ALL = Shards(1, (0,))
ONE, OTHER = JobKind("one", Subject.SERVER, at_once=1), JobKind("other", Subject.SERVER)


async def schedule(services, kind, *server_ids, after=0):
    async with services.db.transaction() as db:
        for server_id in server_ids:
            await servers.ensure(db, server_id)
            await kind.schedule(db, server_id, services.now() + after)


def counting(services, *answers):
    """A runner whose one function gives these answers, or raises them, and the times it ran."""
    ran, left = [], list(answers)

    async def function(services, server_id):
        ran.append(services.now())
        if isinstance(answer := left.pop(0) if left else None, Exception):
            raise answer
        return answer

    return Runner(services, {ONE: function}), ran


async def test_a_job_runs_when_it_is_due_and_again_when_it_asks_to(services):
    start = services.now()
    runner, ran = counting(services, start + 30)
    await schedule(services, ONE, 1, after=10)
    for _ in range(5):
        await runner.run_due(ALL)
        services.now.advance(10)
    assert ran == [start + 10, start + 30]


async def test_a_job_that_is_scheduled_while_it_runs_is_not_lost(services):
    ran = []

    async def function(services, server_id):
        ran.append(server_id)
        if len(ran) == 1:
            async with services.db.transaction() as db:
                await ONE.schedule(db, server_id, None)
            await schedule(services, ONE, server_id)

    runner = Runner(services, {ONE: function})
    await schedule(services, ONE, 1)
    assert [await runner.run_due(ALL) for _ in range(3)] == [True, True, False]


async def test_a_bug_sets_a_job_aside_and_a_storage_error_leaves_it_due(services):
    start = services.now()
    runner, ran = counting(services, StorageError(Trouble.BUSY, services.db.path), RuntimeError())
    await schedule(services, ONE, 1)
    for seconds in (0, 0, SET_ASIDE_SECONDS - 1, 1):
        services.now.advance(seconds)
        await runner.run_due(ALL)
    assert ran == [start, start, start + SET_ASIDE_SECONDS]


async def test_a_parked_job_waits_for_its_own_server(services):
    runner, ran = counting(services, PARKED)
    await schedule(services, ONE, 1)
    await runner.run_due(ALL)
    services.now.advance(days=400)
    await unpark(services, 2)
    assert not await runner.run_due(ALL)
    await unpark(services, 1)
    await runner.run_due(ALL)
    assert len(ran) == 2


async def test_a_backlog_of_one_kind_holds_up_no_other(services):
    done, never = asyncio.Event(), asyncio.Event()

    async def stuck(*_):
        await never.wait()

    async def quick(*_):
        done.set()

    runner = Runner(services, {ONE: stuck, OTHER: quick})
    await schedule(services, ONE, *range(1, jobs.DUE_AT_ONCE + 50), after=-1)
    await schedule(services, OTHER, 1)
    await runner.start_due(ALL)
    await asyncio.wait_for(done.wait(), 30)
    never.set()
    await asyncio.wait(runner.tasks)


@pytest.mark.parametrize(("shard", "runs"), [(0, False), (1, True)])
async def test_a_process_runs_only_its_own_servers_jobs(services, shard, runs):
    runner, _ = counting(services)
    await schedule(services, ONE, 1 << 22)
    assert await runner.run_due(Shards(2, (shard,))) is runs


async def test_every_job_goes_back_with_the_clock(services):
    runner, _ = counting(services)
    await schedule(services, ONE, 1, after=86400)
    async with services.db.transaction() as db:
        await downtime.give_back(db, ALL, -86400, services.now())
    assert await runner.run_due(ALL)
