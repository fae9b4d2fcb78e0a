import asyncio
from dataclasses import replace

from bot.app.puzzles import preparing
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.xgid import write_xgid
from bot.rules import parse_play
from bot.rules.position import Position
from tests.bot.discord_ui.puzzles.stock import (
    BEST,
    CLOSE,
    POOR,
    answer,
    cube_puzzle,
    play_puzzle,
    stock,
    until,
)
from tests.marks import needs_engine


async def test_the_move_pad_answers_in_private_and_survives_a_restart(world):
    await stock(world)
    card = (await world.command(world.alice, "puzzle")).message
    assert card.ephemeral and card.attachments and write_xgid(play_puzzle().match) in card.text
    assert BEST not in card.text
    await world.click(world.alice, card, "13")
    await world.restart()
    await world.tap(world.alice, card, "8 Done")
    assert card.text.startswith("You scored 2 points") and f"`2.` `{CLOSE}`" in card.text
    await world.settled(days=2)
    assert world.channel.messages == []


async def test_one_answer_each_and_a_bad_one_costs_nothing(world):
    await stock(world)
    for bad in ("banana", "13/2", "take", "@everyone", "9" * 6000):
        assert "did not use up your answer" in await answer(world, world.alice, bad)
    assert (await answer(world, world.alice, CLOSE)).startswith("You scored 1 point.")
    assert "already answered, and scored 1 point" in await answer(world, world.alice, BEST)
    assert (await world.refused(world.alice, "puzzle")).startswith("You scored 1 point.")
    both = await asyncio.gather(*(answer(world, world.bob, POOR) for _ in range(2)))
    assert sorted(text[:12] for text in both) == ["You had alre", "You scored 0"]


async def test_an_ambiguous_answer_offers_its_readings(world):
    puzzle = play_puzzle()
    mover, opponent = puzzle.match.position
    opponent = tuple({24: 0, 18: 1, 23: 1}.get(at, n) for at, n in enumerate(opponent))
    match = replace(puzzle.match, position=Position(mover, (*opponent[:13], 1, 1, *opponent[15:])))
    readings = [parse_play(match.position, match.roll, t) for t in ("13/7*/6", "13/12*/6")]
    options = [replace(o, steps=p.steps) for o, p in zip(puzzle.options, readings, strict=False)]
    await stock(world, replace(puzzle, match=match, options=tuple(options)))
    card = (await world.command(world.alice, "puzzle", answer="13/6")).message
    await world.click(world.alice, card, "13/7*/6")
    assert card.text.startswith("You scored 2 points")


async def test_a_cube_decision_is_tapped_or_typed(world):
    await stock(world, cube_puzzle())
    card = (await world.command(world.alice, "puzzle")).message
    await world.click(world.alice, card, "Take")
    assert card.text.startswith("You scored 2 points")
    assert "`take` or `pass`" in await answer(world, world.bob, BEST)
    assert (await answer(world, world.bob, "Drop")).startswith("You scored 0 points")


async def test_an_answer_after_midnight_is_too_late(world):
    await stock(world, cube_puzzle())
    card = (await world.command(world.alice, "puzzle")).message
    await until(world, "2027-01-16T00:00Z")
    await world.click(world.alice, card, "Take")
    assert card.text.startswith("That answer came too late") and "Nobody answered" in card.text
    today = (await world.click(world.alice, card, "Today's puzzle")).message
    assert "Daily puzzle 2" in today.text


async def test_only_a_closed_puzzle_can_be_played_from(world):
    await stock(world, cube_puzzle())
    card = (await world.command(world.alice, "puzzle")).message
    await world.click(world.alice, card, "Take")
    assert "Play from here" not in [button.label for button in card.buttons]
    late = (await world.command(world.bob, "puzzle")).message
    await until(world, "2027-01-16T00:00Z")
    await world.click(world.bob, late, "Take")
    question = (await world.click(world.bob, late, "Play from here")).message
    await world.click(world.bob, question, "Expert")
    assert (await world.table()).match.position == cube_puzzle().match.position


async def test_a_word_typed_for_the_last_puzzle_is_not_scored_against_the_next(world):
    await stock(world, cube_puzzle(), cube_puzzle(1))
    await answer(world, world.bob, "take")
    await until(world, "2027-01-16T00:00Z")
    card = (await world.command(world.alice, "puzzle", answer="pass")).message
    assert card.text.startswith("The puzzle has just changed") and "Daily puzzle 2" in card.text
    await world.click(world.alice, card, "Take")
    assert card.text.startswith("You scored 2 points")
    assert (await answer(world, world.bob, "take")).startswith("You scored 2 points")
    await until(world, "2027-01-16T01:01Z")
    assert (await answer(world, world.carol, "take")).startswith("You scored 2 points")


async def test_a_streak_needs_every_day(world):
    await stock(world)
    for days, streak in ((0, "1 day"), (1, "2 days"), (2, "1 day")):
        await world.settled(days=days)
        assert f"Streak: {streak}." in await answer(world, world.alice, POOR)


async def test_the_monthly_table_has_pages_shared_places_and_earlier_months(world):
    await stock(world)
    for n in range(11):
        await answer(world, world.guild.member(f"Solver {n}"), BEST)
    await answer(world, world.alice, CLOSE)
    await until(world, "2027-02-01T00:00Z")
    await answer(world, world.bob, BEST)
    board = (await world.command(world.alice, "leaderboard")).message
    table = (await world.click(world.alice, board, "Puzzle table")).message
    assert table.ephemeral and "February 2027" in table.text and "Solver" not in table.text
    await world.click(world.alice, table, "Earlier month")
    assert table.text.count("`1.`") == 10
    assert "`12.` **Alice** 1 point · 1 answer ← you" in table.text
    await world.click(world.alice, table, "Next")
    assert "`1.` **Solver 10**" in table.text and "Solver 9" not in table.text


async def test_forget_erases_answers(world):
    await stock(world)
    await answer(world, world.alice, BEST)
    await answer(world, world.bob, POOR)
    question = (await world.command(world.alice, "forget")).message
    await world.click(world.alice, question, question.buttons[0])
    assert await world.db.reader.run("SELECT points FROM puzzle_answers") == [(0,)]


async def analysed(world, member, match, channel=None):
    pasted = await world.command(member, "diagram", channel, id=write_gnubg_id(match))
    return (await world.click(member, pasted.message, "Analyse")).message.text


@needs_engine
async def test_advice_waits_for_the_next_puzzle_even_in_disguise(world):
    await stock(world)
    await answer(world, world.alice, BEST)
    match = play_puzzle().match
    mover, opponent = match.position
    moved = tuple({6: 2, 5: 3}.get(at, n) for at, n in enumerate(opponent))
    disguised = replace(match, position=Position(mover, moved))
    for member in (world.alice, world.bob):
        for each in (match, disguised):
            assert "is today's puzzle" in await analysed(world, member, each)
    elsewhere = world.fake.guild()
    stranger, channel = elsewhere.member("Eve"), elsewhere.channel()
    await world.restart()
    assert "is today's puzzle" in await analysed(world, stranger, match, channel)

    await world.begin(61, rated=False)
    await world.arrange(position=match.position, turns_played=9)
    assert "is today's puzzle" in await world.refused(world.alice, "hint")
    await until(world, "2027-01-16T00:00Z")
    assert "`1.`" in await analysed(world, world.bob, match)


@needs_engine
async def test_a_review_and_a_replay_hold_the_position_back(world):
    await world.begin(61, 31)
    await world.command(world.alice, "move", play="13/7 8/7")
    asked = (await world.table()).match
    await world.command(world.bob, "move", play="6/2")
    await world.command(world.bob, "resign", level="backgammon")
    await stock(world, replace(play_puzzle(), match=asked))
    await world.command(world.carol, "puzzle")
    for days, held in ((0, True), (1, False)):
        await world.settled(days=days)
        page = (await world.command(world.bob, "review")).message
        shown = (await world.command(world.bob, "replay")).message
        await world.click(world.bob, shown, "Next")
        for text in (page.text, shown.text):
            assert ("is today's puzzle" in text, "8/5 6/5" in text) == (held, not held)


async def test_a_removed_server_loses_its_puzzles(world):
    await stock(world)
    await answer(world, world.alice, BEST)
    assert not await preparing.keep(world.services, world.guild.id, cube_puzzle())
    await world.guild.remove_bot()
    await world.eventually(lambda: world.db.reader.value("SELECT removed_at FROM servers"))
    await world.settled(days=31)
    for table in ("puzzles", "puzzle_answers", "puzzle_schedules"):
        assert await world.db.reader.run(f"SELECT * FROM {table}") == []
