import asyncio
import random

import pytest

from bot.app import play, ratings
from bot.app.leaderboard import leaderboard
from bot.rules.actions import Resign
from bot.rules.errors import Refusal
from bot.rules.match import Level
from data.standings import whole
from tests.bot.app.people import begin, caller, win

ANA, BEN = caller(1), caller(2)


async def test_a_result_is_rated_exactly_once(club):
    table = await begin(club, ANA, BEN)
    resigning = [play.act(club, who, Resign(Level.BACKGAMMON), table.ref) for who in (ANA, BEN)]
    finished, late = await asyncio.gather(*resigning, return_exceptions=True)
    assert isinstance(late, Refusal)
    with pytest.raises(RuntimeError, match="has a result already"):
        async with club.db.transaction() as db:
            await ratings.settle(db, finished, club.now())
    assert [row.standing.rating for row in (await leaderboard(club, ANA)).rows] == [1510, 1490]


async def test_servers_have_their_own_rankings(club):
    await win(club, ANA, BEN)
    assert (await leaderboard(club, caller(1, server=5))).rows == []


async def test_every_rank_is_one_more_than_the_players_rated_higher(club):
    rng, people = random.Random(1), [caller(n) for n in range(1, 24)]
    for _ in range(80):
        await win(club, *rng.sample(people, 2), cube=rng.random() < 0.3)
    rows = [row for page in (1, 2, 3) for row in (await leaderboard(club, ANA, page=page)).rows]
    shown = [whole(row.standing.rating) for row in rows]
    assert len(set(shown)) < len(rows) == 23
    assert [row.rank for row in rows] == [1 + sum(r > mine for r in shown) for mine in shown]
    for person in people:
        assert (await leaderboard(club, person)).own in rows
