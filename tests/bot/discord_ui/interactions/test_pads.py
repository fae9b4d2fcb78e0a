"""Taps add up in the order in which they arrive, whatever view of the pad they were made on."""

import pytest

from bot.rules import Position, Roll
from bot.rules.position import START
from tests.bot.discord_ui.world import moves


async def quickly(world, board, labels):
    """Every tap is made before any is answered."""
    buttons = [board.button(label) for label in labels.split()]
    async with world.client.boards.lock(1):
        replies = [await world.alice.click(board, button, wait=False) for button in buttons]
        await world.eventually(lambda: len(world.client.intake.running) >= len(buttons) - 1)
    for reply in replies:
        await world.done(reply.answered())


async def alices_points(world):
    return (await world.table()).match.checkers(0)


@pytest.fixture
async def board(world):
    """Alice is to play 5-5 from the start."""
    await world.begin(21, 31)
    await world.arrange(roll=Roll(5, 5))
    return world.board


async def test_four_quick_taps_play_a_double(world, board):
    await quickly(world, board, "13 13 8 8")
    await world.click(world.alice, board, "Done")
    points = await alices_points(world)
    assert (points[13], points[8], points[3]) == (3, 3, 2)


async def test_a_late_key_does_not_bring_back_an_undone_step(world, board):
    await world.tap(world.alice, board, "8")
    await quickly(world, board, "Undo 13 13 13 13")
    await world.click(world.alice, board, "Done")
    assert (await alices_points(world))[13] == 1


async def test_nor_does_a_late_done(world, board):
    await world.tap(world.alice, board, "13 13 8 8")
    await quickly(world, board, "Undo Done")
    assert await alices_points(world) == START.mover
    assert board.button("Done").disabled
    await world.tap(world.alice, board, "13 Done")
    assert (await alices_points(world))[13] == 2


async def test_the_keys_go_on_from_what_the_message_shows_after_a_restart(world):
    await world.begin(61)
    board = world.board
    await world.tap(world.alice, board, "13 Undo Swap 8")
    await world.restart()
    await world.tap(world.alice, board, "13 Done")
    assert (await alices_points(world))[7] == 2


async def test_an_onlookers_key_changes_nothing(world, board):
    assert (await world.click(world.carol, board, "13")).message.ephemeral
    await world.tap(world.alice, board, "13 13 13 13 Done")
    assert (await alices_points(world))[13] == 1


async def test_in_quick_mode_the_key_that_leaves_no_choice_makes_the_play(world):
    await world.command(world.alice, "settings", quick=True)
    await world.begin(21, 31)
    await world.arrange(roll=Roll(1, 1), position=Position.from_id("/xcAAMAqDaIsAQ"))
    for _ in range(4):
        if (await world.table()).match.turns_played == 0:
            await world.click(world.alice, world.board, moves(world.board)[0])
    assert (await world.table()).match.turns_played == 1
    assert moves(world.board)


async def test_done_shows_an_undo_whose_answer_was_lost(world):
    world.expects_errors = True
    await world.begin(61)
    private = await world.more(world.alice)
    await world.tap(world.alice, private, "13 8")
    fault = world.fake.fail("POST", "/callback", status=404, code=10062)
    await world.alice.click(private, "Undo", wait=False)
    await world.fake.until(lambda: fault.hits)
    await world.drained()
    assert not private.button("Done").disabled
    await world.click(world.alice, private, "Done")
    assert private.button("Done").disabled and "8/7" not in private.text
