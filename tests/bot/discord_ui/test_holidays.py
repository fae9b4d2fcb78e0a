async def test_a_holiday_is_shown_without_a_ping_and_ends_at_its_time(world):
    await world.under_way()
    pings, posts = list(world.pings), len(world.channel.messages)
    assert "30 of" in (await world.command(world.alice, "holiday")).message.text
    await world.command(world.alice, "holiday", days=7)
    await world.settled(5)
    assert "is on holiday until" in world.board.text
    assert "is on holiday until" in (await world.command(world.bob, "games")).message.text
    await world.settled(days=7)
    assert "holiday" not in world.board.text
    assert (list(world.pings), len(world.channel.messages)) == (pings, posts)


async def test_a_holidaymaker_is_not_pinged_for_a_turn_and_can_come_back(world):
    await world.under_way()
    card = (await world.command(world.bob, "holiday", days=7)).message
    world.look_away()
    pings = world.pings.count(world.bob.id)
    await world.type_turn()
    await world.settled(days=2.5)
    assert world.pings.count(world.bob.id) == pings
    ended = (await world.click(world.bob, card, "End holiday")).message
    assert "is over" in ended.text and "27 of" in ended.text


async def test_a_daily_clock_runs_on_after_the_holiday_from_where_it_stood(world):
    await world.under_way(clock="daily")
    await world.settled(12 * 3600)
    await world.command(world.alice, "holiday", days=3)
    await world.settled(days=3)
    await world.settled(11 * 3600)
    assert not any("Claim" in button.label for button in world.board.buttons)
    await world.settled(3600)
    assert any("Claim" in button.label for button in world.board.buttons)


async def test_a_challenge_tells_of_a_holiday_that_would_stop_its_clock(world):
    await world.command(world.alice, "holiday", days=20)
    slow = await world.command(world.alice, "challenge", opponent=world.bob, clock="daily")
    assert "is on holiday until" in slow.message.text
    assert "is on holiday until" in (await world.command(world.bob, "games")).message.text
    live = await world.command(world.alice, "challenge", opponent=world.carol, clock="fast")
    assert "holiday" not in live.message.text
