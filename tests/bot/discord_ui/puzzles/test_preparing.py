import asyncio
import json
import math

import pytest

from bot.app.core import codec
from bot.app.puzzles.daily import Daily
from bot.engine import puzzles as finder
from bot.engine.grading import Choice, Decision
from bot.engine.workers import Engine, Outage
from data.study import puzzles, reviews
from data.study.reviews import DecisionRow
from tests.bot.discord_ui.puzzles.stock import answer, play_puzzle
from tests.marks import needs_engine


@pytest.fixture
def ranks(monkeypatch):
    """Replaces the search, whose own play offers each puzzle twice. Gives each job's rank."""
    ranks, own_play = [], (play_puzzle(n // 2) for n in range(12))

    async def review(engine, rank, function, *arguments):
        ranks.append(rank)
        await asyncio.sleep(0.02)
        if function is finder.find:
            return next(own_play)
        return next((p for p in map(play_puzzle, (8, 9)) if p.match == arguments[0]), None)

    monkeypatch.setattr(Engine, "review", review)
    monkeypatch.setattr(Engine, "outage", None)
    return ranks


async def reviewed_match(world, *mistakes):
    await world.quick_win(world.alice, world.bob)
    match_id = (await world.table()).id
    bodies = [
        json.dumps(codec.to_row(Decision(play_puzzle(n).match, Choice.PLAY, 0.2))) for n in mistakes
    ]
    rows = [DecisionRow(rank, True, 0, False, body) for rank, body in enumerate(bodies, 1)]
    async with world.db.transaction() as db:
        await reviews.put(db, world.guild.id, rows, key=str(match_id), match_id=match_id, body="{}")


@needs_engine
async def test_the_first_request_finds_a_real_puzzle(world):
    card = (await world.command(world.alice, "puzzle")).message
    assert card.ephemeral and card.edits == 1 and "Daily puzzle 1" in card.text
    row = await puzzles.latest(world.db.reader, world.guild.id)

    today = Daily.from_row(row)
    assert finder.LEAST_LEAD <= today.puzzle.lead <= finder.MOST_LEAD
    best = str(today.answer_at(0))
    assert (await answer(world, world.alice, best)).startswith("You scored 2 points")


async def test_one_is_kept_ready_at_the_lowest_rank_once_someone_has_asked(world, ranks):
    await world.settled(days=3)
    assert ranks == []
    asked = await asyncio.gather(*(world.refused(m, "puzzle") for m in world.members))
    assert all("Daily puzzle 1" in text for text in asked)
    await world.settled()
    await world.settled(days=3)
    # The second job found the same position again.
    assert len(ranks) == 3 and ranks[0] < ranks[-1] == math.inf
    assert await world.db.reader.value("SELECT count(DISTINCT key) FROM puzzles") == 2


async def test_a_mistake_that_people_have_reviewed_is_no_puzzle(world, ranks):
    await reviewed_match(world, 8, 9)
    await world.refused(world.carol, "puzzle")
    today = Daily.from_row(await puzzles.latest(world.db.reader, world.guild.id))
    assert today.puzzle.match == play_puzzle(0).match


async def test_with_no_engine_it_says_so(world, monkeypatch):
    monkeypatch.setattr(Engine, "outage", Outage.ENGINE_MISSING)
    assert "engine" in await world.refused(world.alice, "puzzle")
    assert "engine" in await world.refused(world.admin, "admin puzzle")
    assert await world.db.reader.run("SELECT * FROM puzzle_schedules") == []
