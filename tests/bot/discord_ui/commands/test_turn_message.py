"""What a duel's public message says, and that it holds still on a phone."""

import shutil
from copy import copy

import pytest

from benchmarks.heights import TALLEST, clearance, tapped_games
from bot.presenter.matches import heights
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import LANGUAGES
from bot.rules import Roll
from bot.rules.match import Phase
from docs.phone import measure_layouts
from tests.games import board
from tests.marks import needs_engine

HIT = board({13: 2, 6: 13}, {18: 1, 6: 14})
THREE_ROWS_OF_KEYS = board({24: 2, 20: 2, 13: 5, 8: 3, 6: 3}, {2: 15})

needs_phone = pytest.mark.skipif(not shutil.which("chromium"), reason="The phone needs Chromium.")


def told(world):
    """Returns the lines above the picture, with the deadline's moment left out."""
    return [line.partition(":R>")[0].rstrip("0123456789") for line in world.board.text.splitlines()]


async def play_three_games(world):
    for _ in range(3):
        await world.quick_win(world.alice, world.bob)
        world.time.advance(60)


async def test_it_has_the_last_play_and_the_movers_line_each_in_their_own_numbers(world):
    await play_three_games(world)
    await world.under_way()
    assert told(world) == ["⚫ **Bob** 3-1: `8/5 6/5`", "⚪ **Alice** 2-1: `…` · <t:"]
    await world.tap(world.alice, world.board, "13")
    assert told(world) == ["⚫ **Bob** 3-1: `8/5 6/5`", "⚪ **Alice** 2-1: `13/11 …` · <t:"]
    await world.tap(world.alice, world.board, "11 Done")
    assert told(world) == ["⚪ **Alice** 2-1: `13/10`", "⚫ **Bob** 2-1: `…` · <t:"]
    assert not world.board.embeds


async def test_a_hit_is_explained_for_three_games(world):
    explained = []
    for _ in range(4):
        await world.begin(62, 21, rated=False)
        await world.arrange(position=HIT, roll=Roll(6, 2))
        await world.command(world.alice, "move", play="13/7* 13/11")
        explained.append("A hit!" in world.board.text)
        await world.command(world.bob, "resign", level="backgammon")
        world.time.advance(60)
    assert explained == [True, True, True, False]


@needs_engine
@pytest.mark.parametrize("coach", [False, True])
async def test_the_coach_goes_on_explaining(world, coach):
    await play_three_games(world)
    await world.command(world.alice, "settings", coach=coach)
    await world.command(world.alice, "practice")
    assert ("Tap a point's number" in world.board.text) == coach


async def test_a_forced_play_is_marked(world):
    await world.begin(21, 65, 43)
    await world.arrange(position=board({13: 2, 6: 13}, {1: 3, 2: 3}))
    await world.command(world.alice, "move", play="13/10")
    assert "6-5: `2/off(2)` (forced)" in world.board.text


async def test_the_longest_name_and_draft_share_one_line(world):
    players = world.guild.member("W" * 32), world.bob
    world.members.append(players[0])
    await world.begin(21, players=players, clock="live")
    await world.arrange(roll=Roll(1, 1))
    for key in ("24", "8", "6", "23"):
        await world.tap(players[0], world.board, key)
        (line,) = [line for line in world.board.text.splitlines() if " 1-1: " in line]
        assert heights.width(line) <= heights.LINE_WIDTH


async def test_an_old_boards_step_button_brings_up_the_pad(world):
    await world.begin(61)
    message = world.board
    button = {"type": 2, "style": 1, "label": "13/7", "custom_id": "step:1:1:n6"}
    message.layout = [{"type": 1, "components": [button]}]
    await world.click(world.alice, message, "13/7")
    assert "`13/7 …`" in message.text
    await world.tap(world.alice, message, "8 Done")
    assert "6-1: `13/7 8/7`" in world.board.text


@pytest.mark.browser
@needs_phone
async def test_a_game_holds_still_on_the_simulated_phone():
    turns, decisions = await tapped_games("gl", quick=False, games=1)
    layouts = measure_layouts([*(look for turn in turns for look in turn), *decisions])
    rest = iter(layouts)
    assert all(len({next(rest).height for _ in turn}) == 1 for turn in turns)
    assert max(layout.height for layout in layouts) <= TALLEST
    assert all(len({button.top for button in each.controls}) == 1 for each in layouts)
    assert clearance(Wording("gl"), layouts) > 0


@pytest.mark.browser
@needs_phone
async def test_a_holidays_line_fits_beside_the_pad_in_every_language(world):
    away = world.guild.member("W" * 32)
    world.members.append(away)
    await world.under_way(players=(world.bob, away), length=5)
    await world.command(away, "holiday", days=7)
    looks = []
    for position in ((await world.table()).match.position, THREE_ROWS_OF_KEYS):
        await world.arrange(position=position)
        for language in LANGUAGES:
            await world.command(world.admin, "admin language", language=language)
            await world.command(world.bob, "board")
            looks.append(copy(world.board))
    assert all(":f>" in look.text for look in looks) and len(looks[-1].rows) == 4
    assert max(layout.height for layout in measure_layouts(looks)) <= TALLEST


@pytest.mark.browser
@needs_phone
@pytest.mark.parametrize("names", [("Ann", "Bo"), ("W" * 32, "M" * 32)])
async def test_the_message_between_games_fits_the_simulated_phone(world, names):
    world.members += (players := [*map(world.guild.member, names)])
    await world.under_way(players=players, session="standard", cube=True)
    await world.arrange(position=board({6: 1, 5: 1}, {13: 15}), phase=Phase.MOVE, roll=Roll(6, 5))
    await world.command(players[1], "move", play="6/off 5/off")
    await world.settled(900)
    looks = [copy(world.board)]
    for language in LANGUAGES:
        await world.command(world.admin, "admin language", language=language)
        await world.command(players[0], "board")
        looks.append(copy(world.board))
    assert looks[0].pinged and "Jacoby" in looks[-1].text
    assert max(layout.height for layout in measure_layouts(looks)) <= TALLEST
