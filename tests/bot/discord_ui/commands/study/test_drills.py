"""`/drill`, from a reviewed match to its mistakes being learnt."""

import asyncio
from dataclasses import replace

import pytest

from bot.app.admin import forgetting, moderation
from bot.engine.grading import Choice, Decision, Grade
from bot.engine.workers import Engine, Outage
from bot.presenter.learning.exercises import DOUBLED
from bot.rules import Roll, parse_play
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import START
from tests.bot.discord_ui.commands.study.test_reviews import alice, reviewed_win
from tests.marks import needs_engine

pytestmark = needs_engine


def misplayed(roll, play, loss, seat=Seat.CHALLENGER):
    match = Match(has_cube=True, game=1, turn=seat, phase=Phase.MOVE, roll=roll)
    steps = parse_play(START, roll, play).steps
    return Grade(seat, 1, 0.5, 0, [Decision(match, Choice.PLAY, loss, steps, steps)])


THREE_ONE = misplayed(Roll(3, 1), "6/2", 0.4)
TWO_ONE = misplayed(Roll(2, 1), "6/3", 0.1)
BAD_PASS = Grade(Seat.OPPONENT, 1, 0.5, 0, [Decision(replace(DOUBLED, game=1), Choice.PASS, 0.2)])
BOBS = misplayed(Roll(6, 1), "24/18 6/5", 0.3, Seat.OPPONENT)


async def drill(world, member=None, **options):
    message = (await world.command(member or world.alice, "drill", **options)).message
    assert message.ephemeral
    return message


async def answers(world):
    return await world.db.reader.value("SELECT total(answers) FROM drills")


async def test_own_mistakes_are_asked_worst_first_until_none_is_due(world):
    await reviewed_win(world, [TWO_ONE, THREE_ONE, BAD_PASS, BOBS])
    page = await drill(world)
    assert ("3 due" in page.text, "**3-1**" in page.text, "8/5" in page.text) == (True, True, False)
    await world.tap(world.alice, page, "24 Undo Swap 6 8 Done")
    assert page.text.startswith("**Right.**") and page.attachments
    for part in ("2 more are due", "you chose `6/2`", "makes your 5-point", "◀ **yours**"):
        assert part in page.text

    await world.click(world.alice, page, "Next")
    assert [[button.label for button in row] for row in page.rows] == [["Take", "Pass"], ["Next"]]
    assert page.button("Next").disabled
    await world.click(world.alice, page, "Pass")
    assert "costs 0.222" in page.text and "Best is to **take**" in page.text

    await world.click(world.alice, page, "Next")
    assert "**2-1**" in page.text
    last = await drill(world, answer="13/11 6/5")
    assert last.text.startswith("**Right") and not last.buttons
    assert "Nothing is due" in (await drill(world)).text
    assert "**6-1**" in (await drill(world, world.bob)).text


async def test_a_miss_returns_soon_and_each_success_waits_longer(world):
    await reviewed_win(world, [THREE_ONE])
    await drill(world)
    assert "Your play, `6/2`" in (await drill(world, answer="6/2")).text
    await world.restart()
    waits = []
    for _ in range(4):
        waits.append(await world.db.reader.value("SELECT due_at FROM drills") - world.time())
        await world.settled(waits[-1] - 30)
        assert "Nothing is due" in (await drill(world)).text
        await world.settled(31)
        assert "1 due" in (await drill(world)).text
        await drill(world, answer="8/5 6/5")
    assert waits[0] == pytest.approx(600, abs=10)
    assert 86000 < waits[1] < waits[2] < waits[3]


async def test_an_answer_counts_once(world):
    await reviewed_win(world, [BAD_PASS])
    pages = [await drill(world) for _ in range(3)]
    await asyncio.gather(*(world.click(world.alice, page, "Take") for page in pages[:2]))
    assert "no longer open" in (await world.click(world.alice, pages[2], "Pass")).message.text
    assert "no drill waiting" in (await drill(world, answer="take")).text
    assert await answers(world) == 1


async def test_an_unreadable_answer_does_not_count(world):
    await reviewed_win(world, [THREE_ONE])
    await drill(world)
    assert "how to play 3-1" in (await drill(world, answer="double")).text
    await drill(world, answer="13/7 8/7")
    assert await answers(world) == 0
    assert (await drill(world, answer="6/5 8/5")).text.startswith("**Right.**")


async def test_a_mistake_made_twice_is_one_drill(world):
    await reviewed_win(world, [THREE_ONE])
    await reviewed_win(world, [misplayed(Roll(1, 3), "8/4", 0.3), TWO_ONE])
    assert "2 due" in (await drill(world)).text


async def test_with_nothing_to_drill_it_says_how_to_get_some(world):
    assert "/review" in (await drill(world)).text
    assert await world.db.reader.run("SELECT 1 FROM players") == []
    await reviewed_win(world, [BOBS, misplayed(Roll(2, 1), "24/21", 0.01)])
    assert "no mistakes to drill" in (await drill(world)).text


async def test_a_voided_match_gives_no_drills(world):
    table = await reviewed_win(world, [BAD_PASS, BOBS])
    page = await drill(world)
    await moderation.void_result(world.services, alice(world), table.id)
    assert "no longer open" in (await world.click(world.alice, page, "Take")).message.text
    for member in (world.alice, world.bob):
        assert "no mistakes to drill" in (await drill(world, member)).text


async def test_a_repeated_mistake_outlives_its_voided_match_and_keeps_its_schedule(world):
    first = await reviewed_win(world, [THREE_ONE])
    second = await reviewed_win(world, [misplayed(Roll(3, 1), "8/4", 0.3), TWO_ONE])
    await drill(world)
    assert "you chose `8/4`" in (await drill(world, answer="6/2")).text
    await moderation.void_result(world.services, alice(world), second.id)
    assert "Nothing is due" in (await drill(world)).text
    await world.settled(601)
    assert "1 due" in (await drill(world)).text
    assert f"match {first.id}, you chose `6/2`" in (await drill(world, answer="8/5 6/5")).text


async def test_a_live_position_is_held_back(world):
    await reviewed_win(world, [THREE_ONE, TWO_ONE])
    await drill(world)
    await world.begin(31)
    assert "has not counted" in (await drill(world, answer="8/5 6/5")).text
    assert "**2-1**" in (await drill(world)).text
    await drill(world, answer="13/11 24/23")
    assert "must wait" in (await drill(world)).text
    await world.command(world.alice, "move", play="8/5 6/5")
    assert "**3-1**" in (await drill(world)).text


async def test_with_no_engine_it_says_so(world, monkeypatch):
    await reviewed_win(world, [BAD_PASS])
    page = await drill(world)
    monkeypatch.setattr(Engine, "outage", Outage.ENGINE_MISSING)
    assert "not installed" in (await drill(world)).text
    assert "not installed" in (await world.click(world.alice, page, "Take")).message.text
    assert await answers(world) == 0


async def test_forgetting_erases_only_their_drills(world):
    table = await reviewed_win(world, [THREE_ONE, BOBS])
    await drill(world)
    await drill(world, world.bob)
    await forgetting.forget(world.services, alice(world), everywhere=False)
    for name in ("drills", "drill_sources"):
        assert await world.db.reader.run(f"SELECT player_id FROM {name}") == [(table.sides[1].id,)]
    assert "no mistakes to drill" in (await drill(world)).text
