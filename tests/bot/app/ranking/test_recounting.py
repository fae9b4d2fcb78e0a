import asyncio
import random

import pytest

from bot.app.admin import moderation
from bot.app.core.places import Shards
from bot.app.jobs.runner import Runner
from bot.app.ranking import recounting
from bot.app.ranking.leaderboard import LeaderboardView, leaderboard
from bot.app.startup import JOBS
from data.club import results
from tests.bot.app.people import SERVER, caller, win

OTHER = 2 * SERVER


async def table(services, server):
    rows = (await leaderboard(services, caller(1, server), LeaderboardView())).rows
    return [(row.rank, row.player.name, row.standing[1:]) for row in rows]


@pytest.fixture
async def games(services, monkeypatch):
    """The same season in two servers, but that the other lacks the first two matches."""
    monkeypatch.setattr(recounting, "STEP", 2)
    rng = random.Random(3)
    pairs = [(8, 1), *(rng.sample(range(1, 7), 2) for _ in range(12))]
    for server, some in ((SERVER, pairs), (OTHER, pairs[2:])):
        for pair in some:
            await win(services, *(caller(n, server) for n in pair))


async def test_play_and_further_voids_go_on_between_its_steps(services, games):
    voiding = asyncio.create_task(moderation.void_result(services, caller(1), 1))
    await win(services, caller(1), caller(2))
    assert not voiding.done()
    await asyncio.gather(
        voiding, moderation.void_result(services, caller(1), 2), win(services, caller(3), caller(9))
    )
    for pair in ((1, 2), (3, 9)):
        await win(services, *(caller(n, OTHER) for n in pair))
    assert await table(services, SERVER) == await table(services, OTHER)


async def test_one_that_is_cut_off_is_still_due(services, games, monkeypatch):
    await moderation.void_result(services, caller(1), 1)
    with monkeypatch.context() as patch, pytest.raises(TypeError):
        patch.setattr(results, "rerate", None)
        await moderation.void_result(services, caller(1), 2)
    runner = Runner(services, JOBS)
    assert await runner.run_due(Shards(1, (0,)))
    assert await table(services, SERVER) == await table(services, OTHER)
    assert not await runner.run_due(Shards(1, (0,)))
