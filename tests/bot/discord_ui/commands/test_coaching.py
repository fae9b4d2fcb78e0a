from dataclasses import replace

import pytest

from bot.app.study import coaching
from bot.presenter.refusals import refusal_card
from bot.presenter.wording import Wording
from bot.rules import actions
from bot.rules.match import Phase, Seat
from tests.bot.discord_ui.commands.study.test_study import no_engine
from tests.games import scripted
from tests.marks import needs_engine

pytestmark = needs_engine

BLUNDER = "8/7 8/5"


async def practise(world, **options):
    """Alice is to play an opening 3-1."""
    world.use_dice(scripted(31, 42, 65))
    await world.command(world.alice, "practice", **options)
    return await world.table()


@pytest.mark.parametrize("level", ["beginner", "expert"])
async def test_the_coach_is_on_at_beginner_level_unless_the_player_chose(world, level):
    table = await practise(world, level=level)
    for chosen, coached in ((None, level == "beginner"), (True, True), (False, False)):
        player = replace(table.actor, settings=replace(table.actor.settings, coach=chosen))
        assert coaching.is_coached(replace(table, sides=(player, table.sides[1]))) is coached


async def test_a_game_between_people_has_no_coach(world):
    await world.begin(31, rated=False)
    assert not coaching.is_coached(await world.table())


async def test_a_blunder_is_questioned_once_however_it_is_written(world):
    table = await practise(world)
    with pytest.raises(coaching.SecondThoughts) as raised:
        await coaching.check(world.services, table, Seat.CHALLENGER, actions.Move(BLUNDER))
    text = refusal_card(Wording(), raised.value).all_text
    assert "3 lone checkers (blots) in range, on 8, 7 and 5" in text
    assert "**Stronger:** `8/5 6/5`\n- makes your 5-point" in text
    await coaching.check(world.services, table, Seat.CHALLENGER, actions.Move(((8, 3), (8, 1))))


@pytest.mark.parametrize("play", ["8/5 6/5", "13/x", "13/2", ((9, 3),), ((8, 3),)])
async def test_good_illegal_and_unreadable_plays_pass(world, play):
    assert (
        await coaching.check(
            world.services, await practise(world), Seat.CHALLENGER, actions.Move(play)
        )
        is None
    )


async def test_without_an_engine_the_game_goes_on(world, monkeypatch):
    table = await practise(world)
    no_engine(monkeypatch)
    monkeypatch.setattr(world.services.engine, "_used", False)
    assert (
        await coaching.check(world.services, table, Seat.CHALLENGER, actions.Move(BLUNDER)) is None
    )


async def test_the_coach_is_silent_about_a_position_from_the_players_rated_game(world):
    await world.begin(31)
    world.channel = world.guild.channel()
    table = await practise(world)
    assert (
        await coaching.check(world.services, table, Seat.CHALLENGER, actions.Move(BLUNDER)) is None
    )


async def test_a_tapped_blunder_is_held_back_and_the_draft_can_be_undone(world):
    table = await practise(world)
    board = world.board
    for label in ("8", "8"):
        await world.click(world.alice, board, label)
    warning = (await world.click(world.alice, board, "Done")).message
    assert (warning.ephemeral, (await world.table()).seq) == (True, table.seq)
    await world.click(world.alice, warning, "Try again")
    assert ("**Undo**" in warning.text, warning.buttons) == (True, [])
    for label in ("Undo", "6", "Done"):
        await world.click(world.alice, board, label)
    assert (await world.table()).match.position.mover[5] == 2


@pytest.mark.parametrize("insisting", ["button", "typing"])
async def test_a_player_may_insist(world, insisting):
    table = await practise(world)
    warning = (await world.command(world.alice, "move", play=BLUNDER)).message
    assert "take another look" in warning.text
    assert (await world.table()).seq == table.seq
    if insisting == "button":
        coaching._questioned.clear()
        await world.restart()
        await world.click(world.alice, warning, "Play it anyway")
    else:
        await world.command(world.alice, "move", play=BLUNDER)
    assert (await world.table()).seq > table.seq


async def test_a_double_from_an_even_position_is_questioned(world):
    await practise(world, cube=True)
    await world.arrange(phase=Phase.ROLL, roll=None)
    warning = (await world.command(world.alice, "double")).message
    assert "not far enough ahead" in warning.text
    await world.click(world.alice, warning, "Play it anyway")
    assert (await world.table()).match.cube.value == 2
