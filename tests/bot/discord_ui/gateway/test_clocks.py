import re

import pytest

from bot.app.matches import clocks
from bot.rules.match import Seat
from tests.fake_discord import permissions

DAY = 86400


async def seconds_left(world):
    return clocks.deadline(await world.table(), world.time()) - world.time()


async def notice(world, words):
    await world.eventually(lambda: words in world.board.text)
    await world.settled()
    return world.board


async def test_a_match_is_lost_on_time_across_a_restart(world):
    await world.under_way(length=5)
    assert f"<t:{int(world.time()) + 3 * DAY}:R>" in world.board.text
    world.time.advance(days=2)
    assert (await notice(world, "is waiting for you")).pinged == {world.alice.id}

    await world.restart(down_for=10 * DAY)
    await world.ticked()
    assert await seconds_left(world) == DAY
    assert sum("is waiting" in message.text for message in world.channel.messages) == 1

    world.time.advance(days=1)
    claim = await notice(world, "out of time")
    await world.restart()
    assert claim.pinged == {world.alice.id, world.bob.id}
    assert "Your time has run out" in (await world.click(world.alice, claim, "Claim")).message.text
    assert (await world.click(world.carol, claim, "Claim")).message.ephemeral
    await world.click(world.bob, claim, "Claim")
    assert "**Bob** wins the match, 5–0" in world.board.text
    assert "1522 (+22)" in world.board.text
    assert world.pings.count(world.bob.id) == 2
    assert [message.buttons[0].label for message in world.pictures] == ["Rematch"]


async def test_the_live_clock_draws_on_the_bank_after_thirty_seconds(world):
    await world.under_way(length=3, clock="live")
    assert await seconds_left(world) == 30 + 360
    world.time.advance(100)
    await world.command(world.alice, "move", play="13/10")
    assert "⚪\xa04:50 · ⚫\xa06:00" in (await world.more(world.alice)).text
    world.time.advance(29)
    await world.command(world.bob, "move", play="13/10")
    assert "⚪\xa04:50 · ⚫\xa06:00" in (await world.more(world.alice)).text


async def test_on_a_relaxed_clock_the_late_player_may_move_until_the_claim(world):
    await world.under_way()
    world.time.advance(days=3)
    claim = await notice(world, "out of time")
    button = claim.button("Claim")
    assert "Move now" in await world.refused(world.alice, "resign")
    await world.command(world.alice, "move", play="13/10")
    assert "moved on" in (await world.click(world.bob, claim, button)).message.text
    await world.command(world.bob, "move", play="13/10")
    assert await seconds_left(world) == 3 * DAY


async def test_a_daily_clock_reminds_four_hours_before_its_end_and_must_be_claimed(world):
    await world.under_way(clock="daily")
    assert await seconds_left(world) == DAY
    world.time.advance(20 * 3600 - 1)
    await world.ticked()
    assert "is waiting for you" not in world.board.text
    world.time.advance(1)
    assert (await notice(world, "is waiting for you")).pinged == {world.alice.id}
    world.time.advance(4 * 3600)
    claim = await notice(world, "out of time")
    assert not (await world.table()).match.over
    await world.click(world.bob, claim, "Claim")
    assert "**Bob** wins" in world.board.text


async def test_on_a_live_clock_a_fallen_flag_ends_the_match(world):
    await world.under_way(clock="live")
    world.time.advance(149)
    await world.ticked()
    assert not (await world.table()).match.over
    world.time.advance(1)
    assert "**Bob** wins 3 points" in (await notice(world, "**Alice** ran out of time")).text


async def test_a_move_that_beats_the_alarm_to_a_fallen_flag_still_loses(world):
    await world.under_way(clock="live")
    async with world.db.transaction() as db:
        await db.run("DELETE FROM jobs")
    world.time.advance(7200)
    reply = await world.command(world.alice, "move", play="13/10")
    assert "**Alice** ran out of time" in reply.message.text
    assert (await world.table()).match.turns_played == 2


async def test_the_free_seconds_start_again_after_a_take(world):
    await world.begin(61, clock="live", cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    world.time.advance(40)
    await world.command(world.bob, "double")
    await world.command(world.alice, "take")
    assert await seconds_left(world) == 30 + 110


@pytest.mark.parametrize(("clock", "wait"), [("live", 150), ("relaxed", 3 * DAY)])
async def test_a_match_is_lost_on_time_in_a_channel_that_the_bot_cannot_view(world, clock, wait):
    world.channel.permissions &= ~permissions.VIEW_CHANNEL
    await world.under_way(clock=clock)
    world.time.advance(wait)
    await world.eventually(lambda: any(each.code == 50001 for each in world.fake.requests))
    await world.ticked()
    await world.command(world.bob, "board")
    if clock == "relaxed":
        await world.click(world.bob, world.board, "Claim")
    assert "**Bob** wins 3 points" in world.board.text
    world.expects_retries = True


@pytest.mark.parametrize("claim_first", [False, True])
async def test_a_claim_racing_a_move_has_one_outcome(world, claim_first):
    await world.under_way()
    world.time.advance(days=3)
    claim = await notice(world, "out of time")
    calls = [
        world.alice.command(world.channel, "move", play="13/10", wait=False),
        world.bob.click(claim, "Claim", wait=False),
    ]
    replies = [await call for call in (calls[::-1] if claim_first else calls)]
    for reply in replies:
        await world.done(reply.answered())
    match = (await world.table()).match
    assert (match.over, match.turns_played, match.score) in [(True, 2, (0, 3)), (False, 3, (0, 0))]
    assert sorted(reply.message.ephemeral for reply in replies) == [False, True]


async def test_before_both_have_played_a_claim_cancels(world):
    await world.begin(61)
    world.time.advance(days=3)
    await world.click(world.bob, await notice(world, "no result"), "Claim")
    assert "cancelled" in world.board.text
    assert b"DiceSecret" in world.board.attachments[1].data
    assert await world.db.reader.run("SELECT * FROM results") == []


async def test_neither_an_offer_nor_a_new_board_resets_the_clock(world):
    await world.under_way(clock="live")
    world.time.advance(100)
    await world.command(world.alice, "board")
    await world.command(world.alice, "resign")
    world.time.advance(20)
    await world.click(world.bob, world.board, "Decline")
    assert await seconds_left(world) == 50


async def test_the_clock_starts_when_the_board_is_delivered(world):
    await world.under_way(clock="live")
    lost = world.fake.fail("POST", "/callback", status=404, code=10062)
    down = world.fake.fail("POST", "/channels/", status=503, times=None)
    await world.alice.command(world.channel, "move", play="13/10", wait=False)
    await world.done(world.eventually(lambda: lost.hits))
    world.time.advance(3600)
    await world.eventually(lambda: down.hits)
    await world.ticked()
    world.fake.clear_faults()
    world.time.advance(10)
    await world.eventually(lambda: world.board.pinged == {world.bob.id})
    await world.ticked()
    assert await seconds_left(world) == 150


async def test_time_spent_cut_off_from_the_gateway_is_given_back(world):
    await world.under_way()
    world.time.advance(40)
    await world.client.uptime.beat(force=True)
    await world.client.on_shard_disconnect(0)
    world.time.advance(days=5)
    await world.ticked()
    await world.client.on_shard_resumed(0)
    await world.ticked()
    assert await seconds_left(world) == 3 * DAY - 40
    assert "out of time" not in world.board.text


async def test_thirty_untouched_days_lose_the_match_for_the_player_who_stalled(world):
    await world.under_way(length=3)
    world.time.advance(days=30)
    await notice(world, "did not move for 30 days")
    assert (await world.table()).match.winner is Seat.OPPONENT


async def test_games_lists_those_awaiting_you_first_with_links(world):
    assert "no open game" in await world.refused(world.bob, "games")
    await world.begin(61)
    here = world.channel
    world.channel = world.guild.channel()
    await world.begin(16, players=(world.carol, world.bob))
    rows = (await world.refused(world.bob, "games")).splitlines()[1:]
    assert re.match(r"`#2` \*\*Your turn\*\* · against \*\*Carol\*\* · due <t:", rows[0])
    assert rows[1].endswith(f"/channels/{world.guild.id}/{here.id}/{here.messages[-1].id}")


async def test_a_deleted_channel_stops_the_clock_and_the_game_goes_on_elsewhere(world):
    await world.under_way()
    await world.channel.delete()

    async def parked():
        return (await world.table()).delivery.parked

    await world.eventually(parked)
    world.time.advance(days=9)
    world.channel = world.guild.channel()
    games = (await world.command(world.bob, "games")).message
    assert "clock stopped" in games.text
    await world.done(world.bob.choose(games, games.menus[0].options[0].value))
    assert "**Alice** 2-1: `…`" in world.board.text

    # Bob cannot win on time by moving the game to where Alice does not look.
    world.time.advance(days=9)
    await world.ticked()
    assert await seconds_left(world) == 3 * DAY
    await world.command(world.alice, "move", play="13/10")
    await world.command(world.bob, "move", play="13/10")
    world.time.advance(days=1)
    assert await seconds_left(world) == 2 * DAY


async def test_a_game_cannot_be_taken_from_a_channel_that_works(world):
    await world.under_way()
    before = world.pictures, world.board, world.pings
    games = (await world.command(world.bob, "games", channel=world.guild.channel())).message
    assert not games.menus
    assert (world.pictures, world.board, world.pings) == before

    # Nor by a menu from a time when it did not work.
    async with world.db.transaction() as db:
        await db.run("UPDATE matches SET parked = 1")
    games = (await world.command(world.bob, "games", channel=world.guild.channel())).message
    async with world.db.transaction() as db:
        await db.run("UPDATE matches SET parked = 0")
    answer = await world.done(world.bob.choose(games, games.menus[0].options[0].value))
    assert f"<#{world.channel.id}>" in answer.message.text
    assert (world.pictures, world.board, world.pings) == before


async def is_parked(world):
    return (await world.table()).delivery.parked


@pytest.mark.parametrize(("leave", "come_back"), [("outage", "recover"), ("remove_bot", "add_bot")])
async def test_no_time_passes_while_the_server_is_out_of_reach(world, leave, come_back):
    await world.under_way(clock="live")
    first = world.board
    await getattr(world.guild, leave)()
    await world.eventually(lambda: is_parked(world))
    world.time.advance(days=4)
    await getattr(world.guild, come_back)()
    await world.eventually(lambda: first.deleted)
    assert (await seconds_left(world), world.board.pinged) == (150, {world.alice.id})


async def test_locking_a_thread_stops_its_clock(world):
    world.channel = world.channel.thread("club night")
    await world.under_way()
    await world.channel.archive(locked=True)
    await world.eventually(lambda: is_parked(world))
    world.time.advance(days=4)
    assert await seconds_left(world) == 3 * DAY


async def test_after_a_long_absence_live_players_are_called_back_with_a_fresh_turn(world):
    await world.under_way(clock="live")
    first = world.board
    world.time.advance(140)
    await world.restart(down_for=7200)
    await world.eventually(lambda: first.deleted)
    assert (await seconds_left(world), world.board.pinged) == (150, {world.alice.id})


async def test_each_player_has_a_reminder_of_their_own(world):
    await world.begin(61, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    world.time.advance(days=2)
    await notice(world, "**Alice** is waiting")
    await world.command(world.bob, "double")
    world.time.advance(days=2)
    assert (await notice(world, "**Bob** is waiting")).pinged == {world.alice.id}


async def test_a_brief_outage_leaves_no_match_parked_even_beside_an_unreadable_one(world):
    world.expects_errors = True
    await world.begin(61, players=(world.carol, world.admin))
    async with world.db.transaction() as db:
        await db.run("UPDATE matches SET state = '{'")
    await world.under_way()
    first = world.board
    await world.guild.outage()
    await world.guild.recover()
    await world.eventually(lambda: first.deleted)
    assert not await is_parked(world)
    assert "against **Bob**" in await world.refused(world.alice, "games")
