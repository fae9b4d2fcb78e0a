import pytest

from bot.rules import Roll
from bot.rules.match import Phase, Seat
from tests.bot.discord_ui.gateway.test_clocks import seconds_left
from tests.games import board

RACE = board({8: 3, 6: 4, 5: 4, 4: 4}, {9: 3, 6: 4, 5: 4, 3: 4})


def labels(message):
    return [button.label for button in message.buttons]


async def phase(world):
    return (await world.table()).match.phase


async def test_auto_roll_lasts_until_it_is_switched_off_or_the_game_ends(world):
    await world.begin(61, 31, length=7)
    await world.command(world.alice, "move", play="13/7 8/7")
    await world.behind_more(world.bob, "Auto-roll")
    assert "**Bob** 3-1" in world.board.text
    await world.restart()
    await world.command(world.bob, "move", play="8/5 6/5")
    assert await phase(world) is Phase.ROLL
    await world.command(world.alice, "roll")
    await world.command(world.alice, "move", play="13/10")
    assert await phase(world) is Phase.MOVE
    await world.command(world.bob, "move", play="13/10")

    view = await world.more(world.bob)
    await world.click(world.bob, view, "Stop Auto-roll")
    await world.behind_more(world.alice, "Auto-roll")
    await world.command(world.alice, "move", play="24/21")
    assert await phase(world) is Phase.ROLL
    await world.command(world.bob, "resign", level="backgammon")
    assert not any(each.roll for each in (await world.table()).automatic)


async def test_auto_roll_as_a_setting_can_be_stopped_for_one_game_behind_more(world):
    await world.command(world.bob, "settings", auto_roll=True)
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert await phase(world) is Phase.MOVE
    view = await world.more(world.bob)
    await world.click(world.bob, view, "Stop Auto-roll")
    assert "Auto-roll" in labels(view)
    assert "Auto-roll, never doubling" in await world.refused(world.bob, "settings")


async def test_finish_for_me_is_offered_only_in_a_race_and_plays_it_out(world):
    await world.under_way()
    assert "Finish for me" not in labels(await world.more(world.alice))
    await world.arrange(position=RACE)
    message = world.board
    assert "Finish for me" not in labels(await world.more(world.carol))
    await world.behind_more(world.alice, "Finish for me")
    assert (await world.table()).match.actor is Seat.OPPONENT
    await world.behind_more(world.bob, "Finish for me")
    assert world.board is message
    assert "has borne off every checker" in message.text
    assert "1510" in message.text


async def test_each_aid_is_stopped_by_itself_and_says_so(world):
    await world.command(world.alice, "settings", auto_roll=True)
    await world.begin(61, cube=True)
    await world.arrange(position=RACE)
    await world.behind_more(world.alice, "Finish for me")
    view = await world.more(world.alice)
    assert labels(view)[2:4] == ["Stop Auto-roll", "Stop finishing"]
    await world.click(world.alice, view, "Stop finishing")
    assert "Finish for me is off for you" in view.text
    own = (await world.table()).automatic[0]
    assert (own.roll, own.finish) == (True, False)
    assert "finishing the race" not in world.board.text

    await world.command(world.bob, "roll")
    await world.type_turn()
    told = await world.behind_more(world.alice, "Stop Auto-roll")
    assert "Auto-roll is off for you" in told.text


async def test_finish_for_me_stops_for_the_cube(world):
    await world.begin(61, cube=True)
    await world.arrange(position=RACE)
    await world.behind_more(world.alice, "Finish for me")
    await world.command(world.bob, "roll")
    await world.type_turn()
    assert {"Roll", "Double"} < set(labels(world.board))
    assert (await world.table()).match.actor is Seat.CHALLENGER


@pytest.mark.parametrize("typed", [False, True])
async def test_resigning_the_whole_match(world, typed):
    await world.under_way(length=7)
    if typed:
        question = (await world.command(world.bob, "resign", level="match")).message
        assert question.ephemeral and "**Alice** wins the match to 7 at once" in question.text
        await world.click(world.bob, question, "Cancel")
        assert not (await world.table()).match.over
        question = (await world.command(world.bob, "resign", level="match")).message
        await world.click(world.bob, question, "Resign the whole match")
    else:
        question = await world.behind_more(world.bob, "Resign")
        assert question.text.splitlines()[1:] == [
            "- Offer a single game: **Alice** wins 1 point, or may decline and play on."
            " The match goes on from 0–1.",
            "- Offer a gammon: **Alice** wins 2 points, or may decline and play on."
            " The match goes on from 0–2.",
            "- Resign a backgammon: **Alice** wins 3 points at once. The match goes on from 0–3.",
            "- Resign the whole match: **Alice** wins the match to 7 at once.",
        ]
        await world.click(world.bob, question, "Resign the whole match")
    assert "**Alice** wins the match, 7–0\n**Bob** resigned the whole match." in world.board.text


async def test_resigning_the_match_in_a_single_game_says_its_cost_even_during_an_offer(world):
    await world.under_way()
    await world.command(world.bob, "resign")
    assert (await world.table()).match.resignation
    question = (await world.command(world.bob, "resign", level="match")).message
    assert "**Alice** wins 3 points at once" in question.text
    await world.click(world.bob, question, "Resign the whole match")
    assert "**Alice** wins 3 points" in world.board.text


async def test_the_fast_clock(world):
    challenge = await world.under_way(clock="fast", length=3)
    assert "12 free seconds a move, and 3 minutes" in challenge.text
    assert await seconds_left(world) == 192
    world.time.advance(192)
    await world.eventually(lambda: "**Alice** ran out of time" in world.board.text)


async def test_green_buttons_are_explained_from_the_roll_so_that_the_pad_holds_still(world):
    await world.command(world.alice, "settings", quick=True)
    await world.begin(21)
    await world.arrange(roll=Roll(4, 4))
    assert "green button" in world.board.text
    await world.tap(world.alice, world.board, "24 24 13")
    assert "green button" in world.board.text
    assert any(button.style == 3 for button in world.board.buttons)
