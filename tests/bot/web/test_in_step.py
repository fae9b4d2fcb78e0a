"""The page and the channel as two windows on one table: clocks, pings and the lagging picture."""

import pytest

from bot.app.matches.delivery.attention import PRESENT_SECONDS
from tests.bot.web.test_group_tables import current, group
from tests.fake_discord import permissions


async def looking(site, member):
    browser = await site.visit(member)
    await browser.act("seen")
    return browser


async def play(world, browser, text=None):
    """Makes this play or any other on a page, which acknowledges the moment first."""
    moment = (await current(browser))["moment"]
    await browser.act("seen")
    if text:
        answer = await browser.act("typed", text=text)
    else:
        while (graph := await browser.next("graph"))["moment"] != moment:
            pass
        steps, edges = [], graph["nodes"][0]
        while edges:
            steps.append([edges[0][0], edges[0][2]])
            edges = graph["nodes"][edges[0][4]]
        answer = await browser.act("play", steps=steps)
    assert answer["type"] == "done"
    await world.settled()


async def sees(browser):
    await current(browser)
    await browser.act("seen")


async def is_current(world):
    table = await world.table()
    return table.delivery.shown_seq == table.seq


@pytest.fixture
async def pages(world, site):
    """Alice has played on her page, Bob is looking at his, and the channel has yet to follow."""
    await world.begin(61, 31, 21, cube=False, clock="live")
    alice, bob = await looking(site, world.alice), await looking(site, world.bob)
    await play(world, alice, "13/7 8/7")
    assert not await is_current(world)
    return alice, bob


async def test_a_page_starts_the_clock_once_and_the_channel_does_not_restart_it(world, pages):
    assert (await world.table()).timer.started_at is None
    await sees(pages[1])
    started_at = world.time()
    world.time.advance(1)
    writes, transaction = [], type(world.db).transaction
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(type(world.db), "transaction", lambda db: writes.append(1) or transaction(db))
        await pages[1].act("seen")
    assert writes == []
    await world.settled(20)
    assert await is_current(world)
    assert (await world.table()).timer.started_at == started_at


async def test_the_channel_starts_the_clock_of_a_page_that_acknowledges_nothing(world, pages):
    await world.settled(20)
    assert (await world.table()).timer.started_at == world.time()


async def test_the_picture_follows_every_twenty_seconds_and_pings_nobody(world, pages):
    board, edits, pings = world.board, world.board.edits, world.pings
    for turn in range(1, 40):
        await play(world, pages[turn % 2]) if turn < 12 else None
        await world.settled(1)
        assert board.edits - edits == turn // 20
    assert await is_current(world)
    assert (world.board, world.pings) == (board, pings)


async def test_someone_who_leaves_gets_the_board_at_once_and_is_called_as_usual(world, pages):
    pings = world.pings
    await sees(pages[1])
    await pages[1].ask("hidden")
    await world.eventually(lambda: is_current(world))
    await world.settled(19)
    assert world.pings == pings
    await world.settled(1)
    assert world.pings == [*pings, world.bob.id]


async def test_a_call_waits_for_as_long_as_its_player_is_looking(world, pages):
    pings = world.pings
    await sees(pages[1])
    for _ in range(5):
        await world.settled(10)
    await sees(pages[1])
    assert world.pings == pings
    await pages[1].ask("hidden")
    await world.settled(10)
    assert world.pings == [*pings, world.bob.id]


async def test_a_player_who_only_looks_still_loses_on_time(world, pages):
    await sees(pages[1])
    await world.settled(pages[1].table["clock"]["left"] - 1)
    await world.settled()
    assert not (await world.table()).match.over
    await world.settled(1)
    assert (await world.table()).match.over


async def test_a_turn_for_someone_who_is_not_there_goes_at_once(world, site):
    await world.begin(61, 31, cube=False)
    alice, pings = await looking(site, world.alice), world.pings
    world.time.advance(PRESENT_SECONDS)
    await play(world, alice, "13/7 8/7")
    await world.eventually(lambda: world.pings == [*pings, world.bob.id])


async def test_the_end_of_a_game_in_a_match_goes_at_once(world, site):
    await world.begin(61, 31, 21, cube=True, length=5)
    alice, bob = await looking(site, world.alice), await looking(site, world.bob)
    await play(world, alice, "13/7 8/7")
    for browser, label in ((bob, "Double"), (alice, "Pass")):
        assert not await is_current(world)
        await current(browser)
        if question := (await browser.press(label)).get("card"):
            await browser.press(question["buttons"][0]["label"], question)
    await world.eventually(lambda: is_current(world))
    assert (await world.table()).match.game == 2


async def test_a_move_typed_under_a_lagging_board_gets_the_current_one(world, pages):
    reply = await world.command(world.bob, "move", play="8/5 6/5")
    assert "just moved on" in reply.message.text
    assert (await world.table()).match.turns_played == 1
    assert await is_current(world)


async def test_a_move_may_be_typed_for_a_position_seen_on_the_page(world, pages):
    await sees(pages[1])
    await world.command(world.bob, "move", play="8/5 6/5")
    assert (await world.table()).match.turns_played == 2


async def test_a_tap_on_a_lagging_board_gets_the_current_one(world, pages):
    await play(world, pages[1], "8/5 6/5")
    await sees(pages[0])
    reply = await world.click(world.alice, world.board, "13")
    assert "moved on" in reply.message.text
    assert (await world.table()).match.turns_played == 2
    assert await is_current(world)


async def test_a_page_does_not_speak_for_a_teammate_in_the_chat(world, site):
    await group(world, "team", [world.alice, world.bob, world.carol], versus=True)
    for member in (world.alice, world.carol):
        await world.command(member, "move", play="13/7 8/7")
    alice = await looking(site, world.alice)
    world.expects_errors = world.expects_retries = True
    world.fake.fail("*", "/channels/|/webhooks/", status=400, times=None)
    await play(world, await looking(site, world.bob), "8/5 6/5")
    await sees(alice)
    assert "That vote closed" in await world.refused(world.carol, "move", play="24/21")


async def test_play_goes_on_untimed_while_the_channel_is_parked(world, pages):
    world.expects_errors = True
    world.channel.permissions = permissions.INVITED & ~permissions.VIEW_CHANNEL
    world.fake.expire_tokens()
    await current(pages[1])
    await world.settled(20)
    assert (await world.table()).delivery.parked
    assert (await pages[1].next("table"))["clock"]["running"] is False
    await play(world, pages[1], "8/5 6/5")
    await sees(pages[0])
    await world.settled(3600)
    await play(world, pages[0])
    assert (await world.table()).match.turns_played == 3


async def test_a_failing_channel_does_not_stop_a_clock_that_a_page_shows(world, pages):
    world.expects_errors = world.expects_retries = True
    await sees(pages[1])
    started_at = world.time()
    world.fake.fail("*", "/channels/|/webhooks/", status=429, times=None, retry_after=9000)
    await world.settled(20)
    assert not await is_current(world)
    assert (await world.table()).timer.started_at == started_at
    await play(world, pages[1], "8/5 6/5")


async def test_play_goes_on_untimed_while_discord_is_out_of_reach(world, pages):
    alice, bob = pages
    await sees(bob)
    banks = bob.table["clock"]["banks"]
    world.client.uptime.disconnected(0)
    await world.settled()
    assert (await bob.next("table"))["clock"]["running"] is False
    world.time.advance(3600)
    await play(world, bob, "8/5 6/5")
    await sees(alice)
    table = await world.table()
    assert (table.match.turns_played, table.match.over, table.timer.started_at) == (2, False, None)

    await world.client.uptime.connected(0, 1)
    await world.settled()
    while not (clock := (await alice.next("table"))["clock"])["running"]:
        pass
    assert clock["banks"] == banks
