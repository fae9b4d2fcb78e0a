import io
import re
from dataclasses import replace

import pytest
from PIL import Image

from bot.engine.review_queue import MAX_UNREAD_BYTES
from bot.engine.workers import Engine, Outage
from bot.records.ids.xgid import write_xgid
from bot.rules import Roll, legal_plays
from bot.rules.match import Match, Phase
from bot.rules.position import START, Step
from tests.fake_discord.attachments import Upload
from tests.long_records import session
from tests.marks import needs_engine


async def short_match(world):
    """Alice blunders and is doubled out, and then Bob concedes the second game."""
    await world.begin(61, 31, 42, length=3)
    await world.command(world.alice, "move", play="24/23 24/18")
    await world.command(world.bob, "double")
    await world.command(world.alice, "pass")
    await world.command(world.bob, "resign", level="backgammon")


async def test_a_match_is_stepped_through_with_no_engine(world, monkeypatch):
    monkeypatch.setattr(Engine, "outage", Outage.ENGINE_MISSING)
    await short_match(world)
    result = world.board
    shown = (await world.click(world.carol, result, "Replay")).message
    assert shown.ephemeral and shown.attachments and "`24/18 24/23`" in shown.text
    assert "XGID=-b----E-C---eE---c-e----B-" in shown.text
    for button, told in (
        ("Next", "doubles"),
        ("Next", "pass"),
        ("Game ⏭", "Game 2"),
        ("⏮ Game", "24/23"),
    ):
        await world.click(world.carol, shown, button)
        assert told in shown.text

    # These dice were scripted, so the secret does not give them.
    record = Upload("match.txt", re.sub(rb".*Dice.*", b"", result.attachments[-1].data))
    uploaded = (await world.command(world.carol, "replay", file=record)).message
    assert uploaded.text == shown.text
    question = (await world.command(world.carol, "forget")).message
    await world.click(world.carol, question, question.buttons[0])
    assert "no longer stored" in (await world.click(world.carol, uploaded, "Next")).message.text


@needs_engine
async def test_a_review_adds_the_best_play_and_steps_by_error(world):
    await short_match(world)
    await world.command(world.alice, "review")
    shown = (await world.command(world.alice, "replay")).message
    assert "Best was `13/7 8/7`" in shown.text
    await world.click(world.alice, shown, "Next error")
    assert "Rolling was right" in shown.text
    await world.click(world.alice, shown, "Next error")
    assert "Taking was right" in shown.text and shown.button("Next error").disabled


@needs_engine
@pytest.mark.parametrize("text_board", [False, True])
async def test_arrows_are_explained_only_beside_a_picture(world, text_board):
    await short_match(world)
    await world.command(world.alice, "settings", text_board=text_board)
    await world.command(world.alice, "review")
    text = (await world.command(world.alice, "replay")).message.text
    assert "Best was" in text and ("arrows" in text) != text_board


async def test_a_game_is_shared_as_an_animation(world):
    await short_match(world)
    shown = (await world.command(world.carol, "replay", match="#1")).message
    await world.click(world.carol, shown, "Share game")
    assert "**Carol** shared game 1" in world.board.text and shown.buttons
    assert Image.open(io.BytesIO(world.board.attachments[0].data)).n_frames == 3


async def test_waiting_files_are_bounded_by_size_and_small_ones_still_pass(world):
    small, large = (Upload("a.mat", session(200, size=size)) for size in (0, 200_000))
    with world.services.reviews.holding(MAX_UNREAD_BYTES):
        assert "Try again" in await world.refused(world.alice, "replay", file=large)
        assert "turn 1" in await world.refused(world.bob, "replay", file=small)
    assert "turn 1" in await world.refused(world.alice, "replay", file=large)


async def test_an_open_match_is_not_replayed(world):
    await world.begin()
    assert "still being played" in await world.refused(world.carol, "replay", match="1")


async def is_refused(world, member, position, roll=None):
    match = Match(has_cube=True, position=position, roll=roll)
    match = replace(match, phase=Phase.MOVE) if roll else match
    diagram = (await world.command(member, "diagram", id=write_xgid(match))).message
    return "very like it" in (await world.click(member, diagram, "Analyse")).message.text


@needs_engine
async def test_the_opening_position_is_held_back_only_with_ones_own_roll(world):
    await world.begin(61)
    assert not await is_refused(world, world.carol, START, Roll(6, 1))
    assert not await is_refused(world, world.alice, START, Roll(3, 1))
    assert await is_refused(world, world.alice, START, Roll(6, 1))


@needs_engine
@pytest.mark.parametrize("after_the_play", [False, True])
async def test_ones_own_game_cannot_be_analysed_in_disguise(world, after_the_play):
    await world.begin(cube=False)
    for _ in range(10):
        await world.type_turn()
    table = await world.table()
    position, roll = table.match.position, table.match.roll
    if after_the_play:
        position = legal_plays(position, roll)[0].result
    disguised = position.after(Step(6, 0, 6))
    disguised = disguised.swapped() if after_the_play else disguised
    assert await is_refused(world, world.member(table.actor), disguised, Roll(5, 2))
    assert not await is_refused(world, world.carol, disguised)
