"""A server's data goes only when the server has."""

import pytest

from bot.app.admin import membership
from tests.bot.discord_ui.commands.test_admin import ratings, removed
from tests.bot.discord_ui.delivery.test_boards import lose_the_reply_to_a_move
from tests.bot.discord_ui.gateway.test_clocks import is_parked, seconds_left


@pytest.fixture(autouse=True)
def short_wait_for_servers(world):
    world.client._connection.guild_ready_timeout = 0.05


async def without_bot(world):
    await world.guild.remove_bot(keep_commands=True)
    await world.eventually(lambda: removed(world))


async def test_a_server_with_the_commands_alone_is_kept_while_people_play(world):
    await world.quick_win(world.alice, world.bob)
    await without_bot(world)
    for _ in range(3):
        world.time.advance(days=20)
        await world.command(world.alice, "help")
        assert not await removed(world)
        await world.fake.drop_gateway(resumable=False)
        await world.eventually(lambda: removed(world))
    assert await ratings(world) == {"Alice": 1510, "Bob": 1490}


async def test_its_clocks_run_on_across_a_new_session(world):
    await without_bot(world)
    await world.under_way(clock="live")
    await world.fake.drop_gateway(resumable=False)
    await world.eventually(lambda: removed(world))
    world.time.advance(10)
    assert (await is_parked(world), await seconds_left(world) < 150) == (False, True)


async def test_a_manager_is_told_once_with_the_invite_link(world):
    await without_bot(world)
    assert len((await world.command(world.alice, "help")).messages) == 1
    _, told = (await world.command(world.admin, "help")).messages
    assert told.ephemeral
    assert world.links[0] in told.text
    assert len((await world.command(world.admin, "help")).messages) == 1


async def test_a_removal_while_reconnecting_is_noticed(world):
    await world.quick_win(world.alice, world.bob)
    world.guild.has_bot = False
    await world.fake.drop_gateway(resumable=False)
    await world.eventually(lambda: removed(world))
    await world.guild.add_bot()
    await world.ticked()
    assert not await removed(world)


async def test_an_outage_that_began_unseen_stops_the_clocks_and_erases_nothing(world):
    await world.under_way(clock="live")
    world.guild.available = False
    await world.fake.drop_gateway(resumable=False)
    await world.eventually(lambda: is_parked(world))
    assert not await removed(world)


async def test_neither_downtime_nor_a_clock_jump_counts_towards_the_thirty_days(world):
    await world.quick_win(world.alice, world.bob)
    await without_bot(world)
    world.time.jump(days=400)
    await world.ticked()
    await world.settled(120)
    await world.stop()
    world.time.advance(days=40)
    await world.guild.add_bot()
    await world.start()
    await world.settled(120)
    assert await ratings(world) == {"Alice": 1510, "Bob": 1490}


async def test_a_server_that_came_back_while_its_erasure_was_queued_is_kept(world):
    await world.quick_win(world.alice, world.bob)
    await membership.erase(world.services, world.guild.id)
    assert await ratings(world) == {"Alice": 1510, "Bob": 1490}


async def test_the_board_comes_when_the_bot_is_given_its_role_back(world):
    await world.begin(61)
    await world.guild.set_bot_role(False)
    await lose_the_reply_to_a_move(world)
    world.time.advance(5)
    await world.eventually(lambda: is_parked(world))
    await world.guild.set_bot_role(True)
    await world.eventually(lambda: "6-1: `13/7 8/7`" in world.board.text)
    world.expects_retries = True
