"""A live challenge waits for a challenger who is away, and an open one calls those who asked."""

import pytest

from bot.app.matches import loading
from tests.games import scripted


async def accepted_after(world, seconds, **options):
    """Returns the newest message once Bob has accepted Alice's challenge."""
    card = (await world.command(world.alice, "challenge", **{"clock": "live"} | options)).message
    world.time.advance(seconds)
    await world.click(world.bob, card, "Accept")
    await world.settled()
    return world.channel.messages[-1]


@pytest.mark.parametrize(("seconds", "clock"), [(120, "live"), (3600, "daily")])
async def test_no_ready_is_asked_of_someone_present_or_on_a_slow_clock(world, seconds, clock):
    await accepted_after(world, seconds, clock=clock)
    assert (await world.table()).terms.clock == clock


@pytest.mark.parametrize("is_direct", [False, True])
async def test_only_the_challengers_ready_begins_it_even_after_downtime(world, is_direct):
    call = await accepted_after(world, 121, **({"opponent": world.bob} if is_direct else {}))
    assert call.pinged == {world.alice.id} and list(world.channel.messages) == [call]
    assert "is away" in (await world.click(world.bob, call, "Ready")).message.text
    assert (await world.click(world.carol, call, "Ready")).message.ephemeral
    await world.restart(down_for=3600)
    world.time.advance(290)
    await world.click(world.alice, call, "Ready")
    await world.settled()
    table = await world.table()
    assert table.user_ids == (world.alice.id, world.bob.id) and table.timer.started_at


async def test_an_acceptor_who_waited_is_pinged_as_their_clock_starts(world):
    call = await accepted_after(world, 121)
    world.use_dice(scripted(16))
    await world.click(world.alice, call, "Ready")
    await world.settled()
    assert (await world.table()).actor.user_id == world.bob.id
    assert world.board.pinged == {world.bob.id}


async def test_without_ready_it_lapses_and_tells_both(world):
    await accepted_after(world, 121, clock="fast")
    world.time.advance(300)
    await world.settled()
    (told,) = world.channel.messages
    assert "no cost" in told.text and not told.buttons
    assert told.pinged == {world.alice.id, world.bob.id}


async def called(world, channel=None, **options):
    card = (await world.command(world.alice, "challenge", channel, **options)).message
    return card.pinged


async def ask(world, *members):
    for member in members:
        await world.command(member, "settings", call_me=True)


async def test_only_those_who_asked_are_called_and_once_in_six_hours(world):
    await world.command(world.carol, "settings", quick=True)
    await ask(world, world.alice, world.bob)
    assert await called(world, opponent=world.carol) == {world.carol.id}
    assert await called(world) == {world.bob.id}
    world.time.advance(6 * 3600 - 1)
    assert not await called(world, length=3)
    world.time.advance(1)
    assert await called(world, length=5) == {world.bob.id}


async def test_the_five_nearest_in_rating_are_called(world):
    await world.quick_win(world.alice, world.bob)
    others = [world.guild.member(f"Other{n}") for n in range(5)]
    await ask(world, world.bob, *others)
    assert await called(world) == {each.id for each in others}


async def test_nobody_is_named_where_they_cannot_see(world):
    hidden = world.guild.channel()
    await hidden.restrict_to(world.alice, world.carol)
    await world.eventually(lambda: world.client.get_channel(hidden.id).overwrites)
    await ask(world, world.bob, world.carol)
    card = (await world.command(world.alice, "challenge", hidden)).message
    assert card.pinged == {world.carol.id} and str(world.bob.id) not in card.text


async def test_nobody_is_called_from_a_live_game_or_a_holiday(world):
    await ask(world, world.bob, world.carol, world.admin)
    await world.under_way(clock="live")
    async with world.db.transaction() as db:
        sql = "UPDATE players SET holiday_until = ? WHERE user_id = ?"
        await db.write(sql, world.time() + 86400, world.carol.id)
    assert await called(world, world.guild.channel()) == {world.admin.id}


async def test_after_downtime_the_card_shows_the_later_lapse(world):
    await accepted_after(world, 121)
    lapse = int(world.time()) + 300
    await world.restart(down_for=3600)
    await world.settled()
    (call,) = world.channel.messages
    assert f"<t:{lapse + 3600}:R>" in call.text and call.buttons


async def test_accepting_from_the_list_waits_for_ready_too(world):
    await world.command(world.alice, "challenge", clock="live")
    world.time.advance(121)
    card = (await world.command(world.bob, "games", world.guild.channel())).message
    await world.click(world.bob, card, card.buttons[0])
    await world.settled()
    call = world.channel.messages[-1]
    assert "has begun" not in card.text and call.pinged == {world.alice.id}
    await world.click(world.alice, call, "Ready")
    assert (await world.table()).user_ids == (world.alice.id, world.bob.id)


async def test_a_rematch_waits_for_whoever_asked_and_left(world):
    await world.quick_win(world.alice, world.bob, clock="live")
    await world.settled()
    card = (await world.click(world.alice, world.board, "Rematch")).message
    world.time.advance(121)
    await world.click(world.bob, card, "Accept")
    await world.settled()
    call = world.channel.messages[-1]
    assert call.pinged == {world.alice.id}
    await world.click(world.alice, call, "Ready")
    table = await world.table()
    assert table.id == 2 and not table.match.over


async def test_ready_begins_the_match_beside_a_game_against_the_computer(world):
    card = (await world.command(world.alice, "challenge", clock="live")).message
    await world.click(world.alice, card, "Play the computer meanwhile")
    await world.settled()
    world.time.advance(121)
    await world.click(world.bob, card, "Accept")
    await world.settled()
    (call,) = (each for each in world.channel.messages if "is away" in each.text or each.pinged)
    await world.click(world.alice, call, "Ready")
    await world.settled()
    assert (await loading.load(world.db.reader, 1)).timer.started_at
    assert not (await loading.load(world.db.reader, 2)).match.over
