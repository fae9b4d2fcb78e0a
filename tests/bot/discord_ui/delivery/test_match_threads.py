"""Both players become members of their game's thread, at the cost of one request."""

import pytest

from tests.fake_discord.messages import MEMBER_ADDED
from tests.games import scripted


@pytest.fixture(autouse=True)
async def threads(world):
    await world.command(world.admin, "admin threads", enabled=True)


def added(thread):
    return [each.about for each in thread.ever if each.kind == MEMBER_ADDED]


def pinged(thread):
    return [user_id for each in thread.ever for user_id in each.pinged]


async def test_a_mover_who_has_just_accepted_is_brought_in_silently(world):
    await world.begin(16)
    (thread,) = world.channel.threads
    assert thread.member_ids == {world.alice.id, world.bob.id}
    assert (added(thread), pinged(thread)) == ([world.alice], [])
    await world.command(world.bob, "move", channel=thread, play="13/7 8/7")
    assert (
        sum(request.method == "PUT" and "thread" in request.path for request in world.fake.requests)
        == 1
    )


async def test_a_mover_who_is_away_is_brought_in_by_their_ping(world):
    world.use_dice(scripted(61))
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    world.look_away()
    await world.click(world.bob, challenge, challenge.buttons[0])
    (thread,) = world.channel.threads
    assert thread.member_ids == {world.alice.id, world.bob.id}
    assert (added(thread), pinged(thread)) == ([world.bob], [world.alice.id])


@pytest.mark.parametrize("opening", [61, 16])
async def test_a_practice_game_brings_its_player_in_without_a_ping(world, opening):
    world.use_dice(scripted(opening, 31))
    await world.command(world.alice, "practice")
    (thread,) = world.channel.threads
    assert (thread.member_ids, added(thread), pinged(thread)) == ({world.alice.id}, [], [])


async def test_the_mover_is_brought_in_by_a_first_board_that_comes_late(world):
    challenge = (await world.command(world.alice, "challenge", opponent=world.bob)).message
    world.use_dice(scripted(16))
    world.fake.fail("POST", f"/channels/{challenge.id}/messages$", status=503)
    await world.click(world.bob, challenge, challenge.buttons[0])
    (thread,) = world.channel.threads
    assert thread.member_ids == {world.alice.id}
    await world.settled(10)
    assert thread.member_ids == {world.alice.id, world.bob.id}
    assert (added(thread), pinged(thread)) == ([world.alice], [])
