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
    await world.click(world.bob, world.board, "Auto-roll")
    assert "**Bob**, play **3-1**" in world.board.text
    await world.restart()
    await world.command(world.bob, "move", play="8/5 6/5")
    assert (await phase(world), "Auto-roll is on for **Bob**" in world.board.text) == (
        Phase.ROLL,
        True,
    )
    await world.command(world.alice, "roll")
    await world.command(world.alice, "move", play="13/10")
    assert await phase(world) is Phase.MOVE
    await world.command(world.bob, "move", play="13/10")

    assert "Stop Auto-roll" not in labels(world.board)
    assert "to stop, tap **My view**" in world.board.text
    view = (await world.click(world.bob, world.board, "My view")).message
    await world.click(world.bob, view, "Stop Auto-roll")
    assert "Auto-roll is on" not in world.board.text
    await world.click(world.alice, world.board, "Auto-roll")
    await world.command(world.alice, "move", play="24/21")
    assert await phase(world) is Phase.ROLL
    await world.command(world.bob, "resign", level="backgammon")
    assert not any(each.roll for each in (await world.table()).automatic)


async def test_auto_roll_as_a_setting_can_be_stopped_for_one_game_from_my_view(world):
    await world.command(world.bob, "settings", auto_roll=True)
    await world.begin(61, 31, cube=True)
    await world.command(world.alice, "move", play="13/7 8/7")
    assert await phase(world) is Phase.MOVE
    view = (await world.click(world.bob, world.board, "My view")).message
    await world.click(world.bob, view, "Stop Auto-roll")
    assert labels(view) == ["Auto-roll"]
    assert "Auto-roll, never doubling" in await world.refused(world.bob, "settings")


async def test_finish_for_me_is_offered_only_in_a_race_and_plays_it_out(world):
    await world.under_way()
    assert "Finish for me" not in labels(world.board)
    await world.arrange(position=RACE)
    message = world.board
    assert "between" in (await world.click(world.carol, message, "Finish for me")).message.text
    await world.click(world.alice, message, "Finish for me")
    assert (await world.table()).match.actor is Seat.OPPONENT
    await world.click(world.bob, message, "Finish for me")
    assert world.board is message
    assert "has borne off every checker" in message.text
    assert "1510" in message.text


async def test_each_aid_is_stopped_by_itself_and_says_so(world):
    await world.command(world.alice, "settings", auto_roll=True)
    await world.begin(61, cube=True)
    await world.arrange(position=RACE)
    await world.click(world.alice, world.board, "Finish for me")
    view = (await world.click(world.alice, world.board, "My view")).message
    assert labels(view) == ["Stop Auto-roll", "Stop finishing"]
    told = (await world.click(world.alice, view, "Stop finishing")).messages[-1]
    assert told.ephemeral and "Finish for me is off for you" in told.text
    own = (await world.table()).automatic[0]
    assert (own.roll, own.finish) == (True, False)
    assert "finishing the race" not in world.board.text

    await world.command(world.bob, "roll")
    await world.type_turn()
    told = (await world.click(world.alice, world.board, "Stop Auto-roll")).messages[-1]
    assert told.ephemeral and "Auto-roll is off for you" in told.text
    assert "Auto-roll is on" not in world.board.text


async def test_finish_for_me_stops_for_the_cube(world):
    await world.begin(61, cube=True)
    await world.arrange(position=RACE)
    await world.click(world.alice, world.board, "Finish for me")
    await world.command(world.bob, "roll")
    await world.type_turn()
    assert labels(world.board)[:2] == ["Roll", "Double"]
    assert "**Alice**, your turn" in world.board.text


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
        question = (await world.click(world.bob, world.board, "Resign")).message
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


async def test_a_green_button_is_mentioned_only_when_there_is_one(world):
    await world.command(world.alice, "settings", quick=True)
    await world.begin(21)
    for roll in (Roll(4, 4), Roll(6, 5)):
        await world.arrange(roll=roll)
        green = any(button.style == 3 for button in world.board.buttons)
        assert ("green button" in world.board.text) == green == (roll == Roll(6, 5))
