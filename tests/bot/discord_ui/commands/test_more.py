import pytest

from bot.rules import Position, Roll
from bot.rules.match import Seat


def labels(message):
    return [button.label for button in message.buttons]


def shown(channel):
    return [(message.id, message.edits) for message in channel.messages]


async def three_slow_games(world):
    """Alice is to play 6-1 against each of the others, in a channel each."""
    home, channels = world.channel, []
    for other in (world.bob, world.carol, world.admin):
        world.channel = world.guild.channel()
        await world.begin(61, 61, players=(world.alice, other))
        world.time.advance(10)
        channels.append(world.channel)
    world.channel = home
    return channels


async def test_a_play_is_tried_unseen_and_then_made(world):
    await world.begin(61)
    before = shown(world.channel)
    private = await world.more(world.alice)
    await world.tap(world.alice, private, "24 Undo 13 8")
    assert private.ephemeral and "13/7 8/7" in private.text
    assert shown(world.channel) == before
    await world.command(world.bob, "board")
    assert "13/7" not in world.board.text

    await world.click(world.alice, private, "Done")
    assert "13/7 8/7" in world.board.text
    assert "Done" not in labels(private) and "Refresh" in labels(private)


async def test_each_person_is_offered_what_they_may_do(world):
    await world.begin(61, length=5)
    assert labels(await world.more(world.bob)) == ["Refresh", "Moves", "Auto-roll", "Resign"]
    assert labels(await world.more(world.carol)) == ["Refresh", "Moves"]
    await world.command(world.alice, "move", play="13/7 8/7")
    private = await world.more(world.bob)
    assert {"Roll", "Double"} < set(labels(private))
    assert "numbered for Black" in private.attachments[0].description
    await world.click(world.bob, private, "Roll")
    assert "Done" in labels(private)


@pytest.mark.parametrize("roll", [Roll(1, 1), Roll(2, 1)])
async def test_the_options_are_within_reach_beside_the_largest_pads(world, roll):
    await world.begin(61, length=5, rated=False)
    await world.arrange(position=Position.from_id("/xcAAMAqDaIsAQ"), roll=roll)
    private = await world.more(world.alice)
    options = [option.label for menu in private.menus for option in menu.options]
    assert {"Moves", "Resign", "Auto-roll"} <= {*labels(private), *options}


async def test_the_moves_so_far(world):
    await world.begin(61, 31)
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.command(world.bob, "move", play="8/5 6/5")
    private = await world.behind_more(world.carol, "Moves")
    assert private.text == "⚪ 6-1: `13/7 8/7`\n⚫ 3-1: `8/5 6/5`"
    await world.click(world.carol, private, "Board")
    assert private.attachments


async def test_a_late_tap_brings_the_private_board_up_to_date(world):
    await world.begin(61, 31)
    private = await world.more(world.alice)
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.click(world.alice, private, "24")
    assert "changed nothing" in private.text and "13/7 8/7" in private.text
    assert "Refresh" in labels(private)


async def test_three_slow_games_take_no_change_of_channel(world):
    first, *others = await three_slow_games(world)
    reply = await world.tap(world.alice, first.messages[-1], "13 8 Done")
    private, here = reply.messages[-1], shown(first)
    for channel, name in zip(others, ["Carol", "Dana"], strict=True):
        assert private.ephemeral and "waiting for you too" in private.text and name in private.text
        await world.tap(world.alice, private, "13 8")
        assert "waiting for you too" in private.text
        assert [button.label for button in private.rows[-1]] == ["Swap", "Undo", "Done"]
        await world.click(world.alice, private, "Done")
        assert "13/7 8/7" in channel.messages[-1].text
    assert "waiting for you too" not in private.text
    assert shown(first) == here


async def test_games_offers_the_most_urgent_and_the_rest_are_a_tap_away(world):
    await three_slow_games(world)
    private = (await world.command(world.alice, "games")).messages[-1]
    for name in ("Bob", "Carol", "Dana", "Bob"):
        assert name in private.text and "Done" in labels(private)
        await world.click(world.alice, private, "Other game (2)")


async def test_a_waiting_turn_is_offered_once(world):
    await three_slow_games(world)
    await world.begin(61, 31, 21, 31)
    assert (await world.command(world.alice, "move", play="13/7 8/7")).messages[-1].ephemeral
    await world.command(world.bob, "move", play="8/5 6/5")
    assert not (await world.command(world.alice, "move", play="13/10")).messages[-1].ephemeral


async def test_nothing_of_a_game_played_from_elsewhere_is_posted_there(world):
    channel = world.channel = world.guild.channel()
    await world.begin(61, rated=False)
    world.channel = world.guild.channel()
    private = (await world.command(world.alice, "games")).messages[-1]
    await world.click(world.alice, private, "Resign")
    await world.tap(world.alice, private, "Cancel Board")
    await world.click(world.alice, private, "Resign")
    await world.click(world.alice, private, "Resign a backgammon: 3 points")
    assert (await world.table()).match.winner is Seat.OPPONENT
    assert "wins 3 points" in channel.messages[-1].text
    assert world.channel.ever == []


async def test_a_confirmation_leaves_nothing_behind(world):
    await world.begin(61, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    question = (await world.click(world.bob, world.board, "Double")).message
    await world.click(world.bob, question, question.buttons[0])
    assert question.deleted and "Take" in labels(world.board)


async def test_quick_mode_has_its_aids_on_the_board_and_the_standard_pad_behind_more(world):
    await world.command(world.bob, "settings", quick=True)
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    reply = await world.click(world.bob, world.board, "Auto-roll")
    assert not any(message.ephemeral for message in reply.messages)
    assert (await world.table()).match.roll == Roll(3, 1)
    private = await world.more(world.bob)
    assert "Done" in labels(private) and "green" not in private.text
