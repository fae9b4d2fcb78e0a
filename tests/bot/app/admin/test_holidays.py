from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.app.admin import downtime, forgetting, holidays
from bot.app.core import club
from bot.app.games import open_games
from bot.app.matches import clocks
from bot.app.matches.delivery import showing
from bot.presenter.page_wording import PageWording
from bot.rules.clock import DAY, Pace
from bot.web.tables import table_json
from data.club import traces
from tests.bot.app.people import SERVER, act_for, begin, caller, show, under_way
from tests.games import random_action

ANA, BEN = caller(1), caller(2)


async def running(services):
    table = await under_way(services, ANA, BEN, clock=Pace.RELAXED)
    await show(services, table, 1)
    return await open_games.latest(services, table), caller(table.actor.user_id)


async def ends(services, table):
    table = await open_games.latest(services, table)
    return clocks.deadline(table, services.now()), clocks.abandoned_at(table)


@pytest.mark.parametrize("seed", range(12))
async def test_no_sequence_of_holidays_gains_more_than_the_allowance(services, seed):
    (table, mover), rng = await running(services), Random(seed)
    before, away, until = await ends(services, table), 0, 0
    for _ in range(25):
        if rng.random() < 0.65:
            found = await holidays.start(services, mover, rng.randint(1, 12))
        else:
            found = await holidays.end(services, mover)
        if isinstance(found, holidays.Balance):
            until = found.until or 0
        left = max(until - services.now(), 0)
        used = 30 - (await holidays.balance(services, mover)).days_left
        assert away + left <= used * DAY <= 30 * DAY
        if clocks.out_of_time(await open_games.latest(services, table), services.now()):
            break
        assert await ends(services, table) == tuple(each + away + left for each in before)
        step = rng.choice([0, 1, 3600, DAY - 1, left, left // 2])
        away += min(step, left)
        services.now.advance(step)
    assert away > 0


async def test_a_fallen_flag_is_not_rescued(services):
    table, mover = await running(services)
    services.now.advance(days=3)
    await holidays.start(services, mover, 5)
    assert clocks.out_of_time(await open_games.latest(services, table), services.now())


@pytest.mark.parametrize(("clock", "left"), [(Pace.RELAXED, 28), (Pace.LIVE, 20)])
async def test_a_move_ends_it_only_in_a_slow_match_also_one_begun_meanwhile(services, clock, left):
    for each in (ANA, BEN):
        await holidays.start(services, each, 10)
    services.now.advance(DAY + 1)
    table = await begin(services, ANA, BEN, clock=clock)
    is_held = (await ends(services, table))[0] > services.now() + 8 * DAY
    assert is_held == (clock is Pace.RELAXED)
    await act_for(services, table, random_action(table.match, Random(1), 0, 0))
    assert (await holidays.balance(services, caller(table.actor.user_id))).days_left == left


@pytest.mark.parametrize(("down_for", "days_left"), [(1, 6), (10, 3)])
async def test_downtime_in_a_holiday_is_neither_charged_nor_counted_twice(
    services, down_for, days_left
):
    table, mover = await running(services)
    await holidays.start(services, mover, 5)
    services.now.advance(days=1 + down_for)
    async with services.db.transaction() as db:
        await downtime.give_back(db, (1, (0,)), down_for * DAY, services.now())
    assert (await ends(services, table))[0] == services.now() + days_left * DAY


async def test_each_day_comes_from_the_year_in_which_it_begins(services):
    await holidays.start(services, ANA, 28)
    await club.set_zone(services, ANA, "Pacific/Auckland")
    eve = datetime(2027, 12, 30, 1, tzinfo=ZoneInfo("Pacific/Auckland")).timestamp()
    services.now.advance(eve - services.now())
    assert (await holidays.start(services, ANA, 10)).days_left == 0
    services.now.advance(days=2.5)
    assert await holidays.end(services, ANA) == (2028, 29, None)


async def test_forgetting_does_not_refill_the_allowance(services):
    for _ in range(2):
        await holidays.start(services, ANA, 15)
        services.now.advance(days=10)
        await forgetting.forget(services, ANA, everywhere=False)
    assert await holidays.start(services, ANA, 11) == holidays.TooLong(2027, 10)
    assert not await traces.plays_unrated(services.db.reader, SERVER, 1, services.now() + 2 * DAY)


async def test_the_live_board_says_until_when(services):
    table, mover = await running(services)
    await holidays.start(services, mover, 5)
    shown = await showing.of(services, await show(services, table, 1))
    sent = table_json(PageWording(), shown, None, table.actor, [], True)
    words, time = sent["status"][-2:]
    until = datetime.fromisoformat("2027-01-20 08:00Z")
    assert words["text"].endswith("on holiday until ")
    assert time == {"text": f"{until.timestamp():.0f}", "style": "time"}
    assert not sent["clock"]["running"]
