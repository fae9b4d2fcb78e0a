"""Matches that are reviewed without anybody asking, and the figures that their results gain."""

import asyncio
import re

import pytest

from bot.app.study import unasked_reviews
from bot.app.study.unasked_reviews import REVIEW_MATCH
from bot.engine.reviews import grade_batch, summarise
from bot.engine.workers import Engine, Outage
from bot.rules.errors import Refusal
from data import jobs
from tests.grades import graded
from tests.marks import needs_engine

FIGURES = "**Alice**: PR **50.0** · luck +0.00\n**Bob**: PR **5.0** · luck +0.00"


class MadeUpEngine:
    def __init__(self):
        self.outage = None
        self.fails = False
        self.free = asyncio.Event()
        self.free.set()
        self.asked = False

    async def review(self, rank, function, *arguments):
        self.asked = True
        await self.free.wait()
        if self.fails:
            raise Refusal(Outage.ENGINE_BROKEN)
        if function is grade_batch:
            return b"", 0
        return summarise([graded(0, 0.1), graded(1, 0.01)], None)


@pytest.fixture
def engine(world, monkeypatch):
    engine = MadeUpEngine()
    monkeypatch.setattr(Engine, "review", staticmethod(engine.review))
    monkeypatch.setattr(Engine, "outage", property(lambda _: engine.outage))
    world.services.reviews_unasked = True
    return engine


async def waiting(world):
    return (await jobs.count(world.db.reader, REVIEW_MATCH.name, world.guild.id))[0]


async def test_the_result_gains_its_figures_by_an_edit_that_pings_nobody(world, engine):
    engine.free.clear()
    await world.quick_win(world.alice, world.bob)
    result, before = world.board, (len(world.channel.ever), world.pings)
    buttons, files = result.buttons, [each.filename for each in result.attachments]
    assert "PR" not in result.text
    await world.eventually(lambda: engine.asked)
    assert await waiting(world) == 1
    engine.free.set()
    await world.settled(5)
    assert FIGURES in result.text and "is now rated" in result.text
    assert (len(world.channel.ever), world.pings) == before
    assert (result.buttons, [each.filename for each in result.attachments]) == (buttons, files)
    assert "Average PR 50.0" in (await world.command(world.alice, "profile")).message.text
    assert "PR 50.0" in (await world.command(world.alice, "history")).message.text
    assert "no mistakes" not in (await world.command(world.alice, "drill")).message.text


async def test_a_long_review_is_no_sign_of_ill_health(world, engine):
    engine.free.clear()
    await world.quick_win(world.alice, world.bob)
    runner = world.client.runner
    await world.eventually(lambda: engine.asked and len(runner.tasks) == 1)
    assert runner.longest_wait == 0


async def test_a_review_that_a_restart_cuts_off_begins_again(world, engine):
    engine.free.clear()
    await world.quick_win(world.alice, world.bob)
    await world.eventually(lambda: engine.asked)
    await world.restart()
    world.services.reviews_unasked = True
    engine.free.set()
    await world.settled(unasked_reviews.RETRY_SECONDS)
    assert FIGURES in world.board.text


@pytest.mark.parametrize("mishap", ["archived", "locked", "deleted"])
async def test_nothing_is_posted_for_a_result_that_is_out_of_reach(world, engine, mishap):
    world.expects_retries = True
    world.channel = thread = world.channel.thread(by_bot=True)
    engine.free.clear()
    await world.quick_win(world.alice, world.bob)
    result, posted = world.board, len(thread.ever)
    if mishap == "deleted":
        result.delete()
    else:
        await thread.archive(locked=mishap == "locked")
    engine.free.set()
    await world.settled(15)
    assert (FIGURES in result.text) == (mishap == "archived")
    assert (len(thread.ever), thread.archived) == (posted, mishap != "deleted")
    assert await world.db.reader.run("SELECT kind FROM outbox") == []


async def test_a_player_who_is_forgotten_meanwhile_is_not_named(world, engine):
    engine.free.clear()
    await world.quick_win(world.alice, world.bob)
    result = world.board
    await world.eventually(lambda: engine.asked)
    question = (await world.command(world.bob, "forget")).message
    await world.click(world.bob, question, question.buttons[0])
    engine.free.set()
    await world.settled(5)
    assert "PR **50.0**" in result.text and "Bob" not in result.text


@pytest.mark.parametrize("limit", ["MAX_WAITING", "MAX_WAITING_IN_A_SERVER"])
async def test_the_queue_is_bounded(world, engine, monkeypatch, limit):
    monkeypatch.setattr(unasked_reviews, limit, 1)
    engine.free.clear()
    for _ in range(2):
        await world.quick_win(world.alice, world.bob)
    assert await waiting(world) == 1


@pytest.mark.parametrize("why", ["turned off", "no engine", "unplayed"])
async def test_some_matches_are_not_queued(world, engine, why):
    world.services.reviews_unasked = why != "turned off"
    engine.outage = Outage.ENGINE_MISSING if why == "no engine" else None
    await (world.begin(61) if why == "unplayed" else world.under_way())
    await world.command(world.alice, "resign", level="backgammon")
    assert (await world.table()).match.over
    assert (await waiting(world), engine.asked) == (0, False)


async def test_a_failing_engine_is_tried_again_for_a_day(world, engine):
    engine.fails = True
    await world.quick_win(world.alice, world.bob)
    await world.settled(5)
    assert await waiting(world) == 1
    await world.settled(days=1)
    assert await waiting(world) == 0


@needs_engine
async def test_the_real_engine_leaves_an_error_with_its_leading_plays(world):
    world.services.reviews_unasked = True
    await world.under_way()
    await world.command(world.alice, "move", play="6/4 4/3")
    await world.command(world.alice, "resign", level="backgammon")
    await world.settled(5)
    assert len(re.findall(r"PR \*\*[\d.]+\*\* · luck", world.board.text)) == 2
    page = (await world.command(world.alice, "review")).message
    assert page.edits == 0
    assert len(re.findall(r"-# [\d.]+% wins · [\d.]+% gammons", page.text)) == 4
    assert re.search(r"`\d+\.` `6/3` \(−0\.\d+\) ← played", page.text)
