import asyncio
import random

import pytest

from bot.app.admin import moderation
from bot.app.matches import turns
from bot.app.ranking import ratings
from bot.app.ranking.leaderboard import LeaderboardView, Measure, leaderboard
from bot.rules.actions import Resign
from bot.rules.errors import Refusal
from bot.rules.match import Level
from bot.rules.rating import whole
from tests.bot.app.people import caller, under_way, win

ANA, BEN = caller(1), caller(2)


async def test_a_result_is_rated_exactly_once(services):
    table = await under_way(services, ANA, BEN)
    resigning = [
        turns.act(services, who, Resign(Level.BACKGAMMON), table.ref) for who in (ANA, BEN)
    ]
    finished, late = await asyncio.gather(*resigning, return_exceptions=True)
    assert isinstance(late, Refusal)
    with pytest.raises(RuntimeError, match="has a result already"):
        async with services.db.transaction() as db:
            await ratings.ended(services, db, finished)
    assert [
        row.standing.rating for row in (await leaderboard(services, ANA, LeaderboardView())).rows
    ] == [
        1510,
        1490,
    ]


async def test_servers_have_their_own_rankings(services):
    await win(services, ANA, BEN)
    assert (await leaderboard(services, caller(1, server=5), LeaderboardView())).rows == []


async def test_every_rank_is_one_more_than_the_players_rated_higher(services):
    rng, people = random.Random(1), [caller(n) for n in range(1, 24)]
    for _ in range(80):
        await win(services, *rng.sample(people, 2), cube=rng.random() < 0.3)
    rows = [
        row
        for page in (1, 2, 3)
        for row in (await leaderboard(services, ANA, LeaderboardView(), page=page)).rows
    ]
    shown = [whole(row.standing.rating) for row in rows]
    assert len(set(shown)) < len(rows) == 23
    assert [row.rank for row in rows] == [1 + sum(r > mine for r in shown) for mine in shown]
    for person in people:
        assert (await leaderboard(services, person, LeaderboardView())).own in rows


async def test_a_voided_result_leaves_the_standings_as_if_it_had_never_been_played(services):
    rng = random.Random(2)
    games = [(rng.sample(range(1, 7), 2), rng.choice([0, 3, 7])) for _ in range(30)]
    for server, skipped in ((1, None), (2, 4)):
        for number, (pair, length) in enumerate(games):
            if number != skipped:
                await win(services, *(caller(n, server) for n in pair), length=length)
    await moderation.void_result(services, caller(1, server=1), 5)

    async def table(server, view):
        rows = (await leaderboard(services, caller(1, server), view)).rows
        return [(row.rank, row.player.name, row.standing[1:]) for row in rows]

    for view in (LeaderboardView(), LeaderboardView(Measure.POINTS, this_month=True)):
        assert await table(1, view) == await table(2, view)
