"""The live board of a game in a chat, where the bot can only answer interactions."""

import pytest

from bot.web import sockets
from tests.bot.web.test_in_step import is_current, looking, play


@pytest.fixture
async def pages(world, site, monkeypatch):
    # A test plays far faster than a person may.
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10**9)
    world.enter_chat()
    await world.begin(cube=False)
    yield {each.id: await looking(site, each) for each in (world.alice, world.bob)}
    assert [each for each in world.fake.requests if each.path.startswith("/channels")] == []


async def play_once(world, pages):
    await play(world, pages[(await world.table()).actor.user_id])
    await world.settled(20)


async def test_the_chat_follows_while_its_token_lasts_and_then_at_a_tap(world, pages):
    board = world.board
    await play_once(world, pages)
    assert await is_current(world)
    world.fake.expire_tokens()
    await play_once(world, pages)
    assert not await is_current(world)
    await world.click(world.bob, board, board.buttons[0])
    assert await is_current(world)
    assert world.pictures == [board]


async def test_a_game_played_out_on_pages_shows_its_result_at_the_next_command(world, pages):
    world.fake.expire_tokens()
    while not (await world.table()).match.over:
        await play_once(world, pages)
    await world.command(world.alice, "help")
    assert "wins" in world.board.text
    assert await is_current(world)


async def test_the_games_list_does_not_call_a_chat_closed_when_it_is_only_behind(world, pages):
    world.fake.expire_tokens()
    await play_once(world, pages)
    assert (await world.table()).delivery.parked
    listed = (await world.command(world.alice, "games")).message
    assert "closed" not in listed.text
    assert not any("Continue" in (button.label or "") for button in listed.buttons)
    assert await is_current(world)
