"""Whatever goes wrong on the bot's side costs no player any time."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.app.core import steady_clock
from bot.app.matches import clocks, due_work
from bot.app.matches.delivery import receipts, updates
from bot.discord_ui.gateway import probing
from data.storage import database
from tests.bot.discord_ui.gateway.test_clocks import DAY, seconds_left


@pytest.fixture
async def live(world):
    """Alice has used 100 of her 150 seconds."""
    await world.under_way(clock="live")
    world.time.advance(100)
    await world.client.uptime.beat(force=True)
    return world


@pytest.fixture(autouse=True)
def jumps_are_followed_at_once(monkeypatch):
    """The wait before that is tested in test_wrong_clock.py."""
    monkeypatch.setattr(steady_clock, "JUMP_MUST_LAST", 0)


@pytest.mark.parametrize("seconds", [2 * DAY, 60, -60, -2 * DAY])
@pytest.mark.parametrize("while_down", [False, True])
async def test_a_change_of_the_system_clock(live, seconds, while_down):
    if while_down:
        await live.stop()
    live.time.jump(seconds)
    if while_down:
        await live.start()
    await live.ticked()
    await live.settled()
    assert live.time() == live.time.now
    # After a long gap the players are called back, and the turn starts afresh.
    left = 150 if seconds > 90 else 50
    assert await seconds_left(live) == left
    live.time.advance(left)
    await live.eventually(lambda: "ran out of time" in live.board.text)


async def test_a_move_straight_after_the_clock_jumps_is_not_late(live):
    live.time.jump(days=2)
    await live.command(live.alice, "move", play="13/10")
    table = await live.table()
    assert (table.match.over, table.match.turns_played) == (False, 3)
    assert table.timer.clock.bank[0] >= 50


async def test_putting_the_clock_back_does_not_lengthen_a_rate_limit(world):
    for _ in range(15):
        await world.command(world.alice, "review")
    world.time.jump(-3600)
    await world.ticked()
    assert "in 61 seconds" in await world.refused(world.alice, "review")
    world.time.advance(61)
    assert "in a minute" not in await world.refused(world.alice, "review")


async def test_a_frozen_process(live, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(steady_clock, "STALLED_AFTER", 0)
        await live.client.uptime.beat(force=True)
    live.time.advance(80)
    await live.ticked()
    assert await seconds_left(live) == 50


async def test_a_locked_database(world, monkeypatch):
    world.expects_errors = True
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.05)
    await world.restart()
    await world.under_way(clock="live")
    world.time.advance(100)
    await world.client.uptime.beat(force=True)
    with closing(sqlite3.connect(world.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        world.time.advance(4)
        assert "could not save" in await world.refused(world.alice, "move", play="13/10")
        world.time.advance(70)
        await world.ticked()
    await world.eventually(lambda: not world.time.stalled)
    assert await seconds_left(world) == 50


@pytest.mark.parametrize("seconds", [600, -600])
async def test_a_change_of_the_system_clock_while_a_board_fails_to_send(live, seconds):
    update = await updates.update_for(live.services, await live.table())
    live.time.jump(seconds)
    await live.client.uptime.beat(force=True)
    await receipts.postpone(live.services, update)
    assert await seconds_left(live) >= 50


async def test_waiting_for_the_database_is_not_charged(live):
    async with live.db.transaction():
        await live.alice.command(live.channel, "move", play="13/10", wait=False)
        await live.eventually(lambda: live.client.intake.running)
        await asyncio.sleep(0.1)
        live.time.advance(60)
    await live.drained()
    assert (await live.table()).timer.clock.bank == (50, 120)


async def test_a_ban_is_waited_out_longer_each_time_and_stops_the_clocks(live):
    live.fake.ban()
    await live.alice.command(live.channel, "board", wait=False)
    await live.done(live.eventually(lambda: live.client.poster.traffic.banned))
    asked = len(live.fake.requests)
    for seconds, more in [(59, 0), (11, 1), (110, 1), (20, 2)]:
        live.time.advance(seconds)
        await live.ticked()
        assert len(live.fake.requests) == asked + more
    first = live.board
    live.fake.clear_faults()
    live.time.advance(250)
    await live.eventually(lambda: live.board is not first)
    assert await seconds_left(live) >= 50


async def test_no_flag_falls_while_the_gateway_is_silent(live, monkeypatch):
    monkeypatch.setattr(probing, "RECENT_SECONDS", 0)
    monkeypatch.setattr(probing, "ANSWER_SECONDS", 0.1)
    live.fake.gateway.silent = True
    live.time.advance(55)
    await live.settled()
    assert not (await live.table()).match.over
    live.fake.gateway.silent = False
    live.time.advance(1)
    await live.eventually(lambda: "ran out of time" in live.board.text)


async def test_a_player_whose_tap_cannot_be_answered_is_not_timed(live):
    down = live.fake.fail("POST", "/callback|/channels/", status=400, times=None)
    await live.alice.click(live.board, "13", wait=False)
    await live.done(live.eventually(lambda: down.hits))
    live.time.advance(600)
    await live.ticked()
    assert await seconds_left(live) == 50
    live.expects_retries = True


async def test_one_channels_rate_limit_is_no_ban(live):
    limit = live.fake.fail("POST", "/channels/", status=429, times=5, retry_after=0.01)
    await live.falls_behind()
    await live.eventually(lambda: limit.hits == 5)
    await live.ticked()
    assert not live.client.poster.traffic.banned


async def test_nor_does_one_that_falls_while_its_job_runs(live, monkeypatch):
    async def cannot_hear(server_id):
        return False

    notice_due = clocks.notice_due

    def late(table, now):
        monkeypatch.setattr(clocks, "notice_due", notice_due)
        live.time.advance(55)
        return notice_due(table, now)

    await live.settled()
    live.services.can_hear = cannot_hear
    monkeypatch.setattr(clocks, "notice_due", late)
    await due_work.attend(live.services, (await live.table()).id)
    await live.settled()
    assert await seconds_left(live) < 0
    assert not (await live.table()).match.over
