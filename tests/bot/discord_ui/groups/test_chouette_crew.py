"""The pad at a chouette, and what More offers in each role."""

import pytest

from tests.bot.discord_ui.groups.test_ballots import layout
from tests.games import scripted


@pytest.fixture(autouse=True)
async def three(world):
    """Alice is in the box. Bob, the captain, has 6-1 to play, and Carol is his crew."""
    world.use_dice(scripted(16))
    lobby = (await world.command(world.alice, "chouette")).message
    for member in (world.bob, world.carol):
        await world.click(member, lobby, "Join")
    await world.click(world.alice, lobby, "Start")
    await world.settled()


async def more(world, member):
    return (await world.click(member, world.board, "More")).message


async def test_crew_who_tap_the_captains_board_are_told_how_to_suggest(world):
    told = (await world.click(world.carol, world.board, "13")).message
    assert told.ephemeral and "**Bob** is the captain" in told.text and "**More**" in told.text
    for outsider in (world.alice, world.admin):
        assert "propose" not in (await world.click(outsider, world.board, "13")).message.text


async def test_a_suggestion_leaves_the_captains_pad_where_it_was(world):
    before = layout(world.board)
    assert before[1][-1] == ["Swap", "Undo", "Done", "More"] and not world.board.embeds
    await world.tap(world.bob, world.board, "24")
    own = await more(world, world.carol)
    await world.tap(world.carol, own, "13 8 Done")
    await world.settled(2)
    assert "You have suggested `13/7 8/7`" in own.text
    assert "`24/18 …`" in world.board.text and "`13/7 8/7`" in world.board.text
    assert layout(world.board) == before
    await world.click(world.bob, await more(world, world.bob), "13/7 8/7 · Carol")
    assert (await world.table()).match.turns_played == 1


async def test_more_offers_each_role_its_own(world):
    eve, leave = world.guild.member("Eve"), "Leave after this game"
    await world.click(eve, await more(world, eve), "Join")
    for member, words, options in [
        (world.alice, "You are the box", ["Resign", leave]),
        (world.bob, "You are the captain", ["Resign", leave]),
        (world.carol, "You follow", ["Resign", "Keep my own cube", leave]),
        (eve, "play in the next", [leave]),
        (world.admin, "You are watching", ["Join"]),
    ]:
        own = await more(world, member)
        assert words in own.text and layout(own)[1][0] == ["Refresh", "Moves", *options]


async def test_crew_ask_to_double_and_think_again_under_more(world):
    own = await more(world, world.carol)
    for button in ("Keep my own cube", "Double"):
        await world.click(world.carol, own, button)
    assert "You will double" in own.text and own.attachments
    await world.click(world.carol, own, "Do not double")
    assert "You keep your own cube" in own.text


async def test_between_games_those_who_must_begin_the_next_are_awaited(world):
    await world.command(world.alice, "resign", level="backgammon")
    assert "It is waiting for you" in await world.refused(world.bob, "games")
