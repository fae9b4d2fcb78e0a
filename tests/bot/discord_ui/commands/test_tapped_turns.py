"""Games by components alone."""

import pytest

from bot.rules import Roll
from bot.rules.match import Cube, Seat
from tests.games import board


def labels(message):
    return [[button.label for button in row] for row in message.rows]


@pytest.mark.parametrize("quick", [False, True])
async def test_a_whole_game_with_the_cube_needs_no_typing(world, quick):
    for member in (world.alice, world.bob):
        await world.command(member, "settings", quick=quick)
    await world.begin(cube=True)
    while not (await world.table()).match.over:
        assert not quick or "Done" not in [button.label for button in world.board.buttons]
        await world.tap_turn()
    assert (await world.table()).match.cube.value > 1
    assert world.pictures == [world.board]
    assert [message for message in world.channel.messages if message.buttons] == [world.board]

    rematch = (await world.click(world.bob, world.board, "Rematch")).message
    assert rematch.pinged == {world.alice.id}
    assert "With the doubling cube" in rematch.text


async def test_when_both_tap_rematch_the_game_begins(world):
    await world.quick_win(world.alice, world.bob)
    result = world.board
    challenge = (await world.click(world.bob, result, "Rematch")).message
    assert "already" in (await world.click(world.bob, result, "Rematch")).message.text
    await world.click(world.alice, result, "Rematch")
    table = await world.table()
    assert (table.id, table.seed.mix, challenge.buttons) == (2, str(challenge.id), [])


async def test_in_quick_mode_no_play_sits_where_roll_was(world):
    await world.command(world.bob, "settings", quick=True)
    await world.begin(61, 65, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.click(world.bob, world.board, "Roll")
    assert labels(world.board)[-1] == ["Swap", "Undo", "6-5", "More"]
    assert world.board.button("6-5").disabled


async def test_cancel_does_not_deny_a_double_that_stands(world):
    await world.begin(61, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    question = (await world.click(world.bob, world.board, "Double")).message
    await world.command(world.bob, "double")
    await world.click(world.bob, question, "Cancel")
    assert ("moved on" in question.text, question.buttons) == (True, [])


async def test_the_prompt_says_when_a_die_cannot_be_played(world):
    await world.begin(61)
    await world.arrange(position=board({24: 2, 6: 2}, {7: 2, 8: 2, 6: 11}))
    assert "Only the 1 can be played." in world.board.text


async def test_alt_text_gives_the_last_play_in_the_readers_numbers(world):
    await world.begin(61)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert "White moved 17 to 18 and 12 to 18." in world.board.attachments[0].description


async def test_only_done_commits_what_was_tapped(world):
    await world.begin(61)
    message = world.board
    start = message.attachments[0].data
    assert labels(message) == [["24", "13", "8", "7", "6"], ["Swap", "Undo", "Done", "More"]]
    assert message.button("Done").disabled
    await world.click(world.alice, message, "24")
    assert message.attachments[0].data != start
    assert "White to play 1." in message.attachments[0].description
    await world.click(world.alice, message, "Undo")
    assert message.attachments[0].data == start

    await world.tap(world.alice, message, "13 8")
    await world.restart()
    assert (await world.table()).seq == 1
    await world.click(world.alice, message, "Done")
    assert message.deleted
    assert world.board.pinged == {world.bob.id}


async def test_taps_by_others_or_on_old_boards_change_nothing(world):
    await world.begin(61)
    first, step = world.board, world.board.button("13")

    async def answer(member):
        edits = first.edits
        message = (await world.click(member, first, step)).message
        assert message.ephemeral
        assert first.edits == edits
        return message.text

    assert "between **Alice** and **Bob**" in await answer(world.carol)
    assert "not your turn" in await answer(world.bob)
    await world.command(world.alice, "board")
    assert "moved on" in await answer(world.alice)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert "moved on" in await answer(world.alice)


async def test_the_cube_by_button(world):
    await world.begin(61, 31, 42, cube=True)
    assert "Roll" not in labels(world.board)[0]
    await world.command(world.alice, "move", play="13/7 8/7")
    assert labels(world.board)[0] == ["Double", "or", "Roll", "More"]

    question = (await world.click(world.bob, world.board, "Double")).message
    assert question.ephemeral
    assert "to 2 points" in question.text
    await world.click(world.bob, question, "Cancel")
    assert ((await world.table()).seq, labels(question)) == (2, [["Board"]])
    question = (await world.click(world.bob, world.board, "Double")).message
    await world.click(world.bob, question, "Double to 2")
    assert question.deleted
    assert labels(world.board)[0] == ["Take", "Pass", "×2", "More"]
    assert world.board.button("×2").disabled

    await world.click(world.alice, world.board, "Take")
    assert (await world.table()).match.cube == Cube(2, Seat.CHALLENGER)
    await world.command(world.bob, "move", play="8/5 6/5")
    await world.command(world.alice, "double")
    question = (await world.click(world.bob, world.board, "Pass")).message
    await world.click(world.bob, question, "Pass and lose 2 points")
    assert (await world.table()).match.score == (2, 0)


async def test_roll_redraws_the_same_board_and_keeps_the_opponents_play_in_view(world):
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    message = world.board
    await world.click(world.bob, message, "Roll")
    assert world.board is message
    assert "**Alice** 6-1: `13/7 8/7`\n⚫ **Bob** 3-1: `…`" in message.text


async def test_resigning_by_button_states_each_price(world):
    await world.begin(61)
    question = await world.behind_more(world.bob, "Resign")
    assert labels(question) == [
        [
            "Resign a single game: 1 point",
            "Resign a gammon: 2 points",
            "Resign a backgammon: 3 points",
            "Cancel",
        ]
    ]
    await world.click(world.bob, question, question.buttons[2])
    assert (await world.table()).match.score == (3, 0)


async def test_more_is_private_and_from_the_waiting_side(world):
    await world.begin(61)
    view = await world.more(world.bob)
    assert view.ephemeral
    assert "numbered for Black" in view.attachments[0].description


async def test_an_ambiguous_play_offers_its_readings(world):
    await world.begin(62)
    await world.arrange(position=board({13: 2, 6: 13}, {18: 1, 14: 1, 6: 13}), roll=Roll(6, 2))
    question = (await world.command(world.alice, "move", play="13/5")).message
    assert labels(question) == [["13/7*/5", "13/11*/5"]]
    await world.click(world.alice, question, "13/11*/5")
    assert "`13/11*/5`" in world.board.text


async def test_move_autocompletes(world):
    async def offered(member, typed):
        return [c.name for c in await member.autocomplete(world.channel, "move", play=typed)]

    assert await offered(world.alice, "") == []
    await world.begin(21)
    await world.arrange(roll=Roll(4, 4))
    assert len(await offered(world.alice, "")) == 25
    assert await offered(world.bob, "") == []
    assert await offered(world.alice, "13-9 x2, 8-4 x2") == ["13/9(2) 8/4(2)"]
