"""The live board of a game in a chat, where the bot can only answer interactions."""

import pytest

from bot.web import sockets
from tests.bot.web.test_in_step import is_current, looking, play
from tests.games import SHORT_GAME
from tests.marks import needs_engine


@pytest.fixture
async def pages(world, site, monkeypatch):
    # A test plays far faster than a person may.
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 10**9)
    world.enter_chat()
    await world.begin(*SHORT_GAME, cube=False)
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


async def test_nor_does_it_in_a_server_without_the_app(world, site):
    world.enter_server_without_app()
    await world.begin(61)
    world.fake.expire_tokens()
    await play(world, await looking(site, world.alice))
    await world.settled(20)
    assert (await world.table()).delivery.parked
    for channel in (world.guild.channel(), world.channel):
        listed = (await world.command(world.alice, "games", channel)).message
        assert "Bob" in listed.text and "closed" not in listed.text
    assert await is_current(world)


async def test_a_play_on_a_page_pings_an_opponent_who_is_away(world, site):
    world.enter_chat()
    await world.begin(61)
    world.look_away()
    await play(world, await looking(site, world.alice))
    await world.settled(20)
    assert world.board.pinged == {world.bob.id} and world.pictures == [world.board]


async def press_in_a_chat(world, site, label, has_expired):
    """Alice presses a button on her page. An expired token leaves the news to the next command."""
    if has_expired:
        world.fake.expire_tokens()
    await (await site.visit(world.alice)).press(label)
    await world.settled(3)
    if has_expired:
        await world.command(world.alice, "help")
    await world.settled(3)
    assert await world.db.reader.value("SELECT count(*) FROM outbox") == 0


@needs_engine
@pytest.mark.parametrize("has_expired", [False, True])
async def test_a_hint_on_a_page_is_told_to_the_chat(world, site, has_expired):
    world.enter_chat()
    await world.begin(31, rated=False)
    await press_in_a_chat(world, site, "Hint", has_expired)
    assert sum("took a hint" in each.text for each in world.channel.messages) == 1


@pytest.mark.parametrize("has_expired", [False, True])
async def test_a_rematch_from_a_page_is_offered_in_the_chat(world, site, has_expired):
    world.enter_chat(installers=(world.alice, world.bob))
    await world.quick_win(world.alice, world.bob)
    await press_in_a_chat(world, site, "Rematch", has_expired)
    assert world.board.pinged == {world.bob.id}
    await world.click(world.bob, world.board, "Accept")
    assert not (await world.table()).match.over
