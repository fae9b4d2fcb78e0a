import asyncio
import multiprocessing
import os
import time

import pytest

from bot.engine import review_queue
from bot.engine.grading import Grade
from bot.engine.review_queue import ReviewQueue
from bot.engine.reviews import CHANCES_KEPT, Batches, grade_batch, summarise
from bot.engine.workers import WORKERS
from bot.rules.errors import Refusal
from bot.rules.match import Seat


class SteppedEngine:
    """Grades the lowest-ranked batch when told to. A batch is the seconds that it costs."""

    def __init__(self):
        self.waiting = []

    def require(self):
        pass

    async def review(self, rank, function, *arguments):
        if function is not grade_batch:
            return "summary"
        done = asyncio.get_running_loop().create_future()
        self.waiting.append((rank, done))
        await done
        return b"", float(arguments[0])

    async def step(self, times):
        for _ in range(times):
            for _ in range(10):
                await asyncio.sleep(0)
            if waiting := [job for job in self.waiting if not job[1].done()]:
                min(waiting, key=lambda job: job[0])[1].set_result(None)


def batches(count, seconds=1):
    return Batches(4 * count, [str(seconds).encode()] * count)


@pytest.fixture
async def engine():
    return SteppedEngine()


@pytest.fixture
async def queue(engine):
    queue = ReviewQueue(engine)
    yield queue
    await queue.close()
    assert multiprocessing.active_children() == []


async def test_an_unasked_review_takes_one_worker_and_comes_last(engine, queue):
    unasked = queue.start_unasked("match", batches(5), None)
    await engine.step(1)
    asked = queue.start("file", batches(50, seconds=1000), None, person=1)
    await engine.step(50)
    await asked.task
    assert unasked.done == 4
    assert sum(not done.done() for _, done in engine.waiting) == 1
    await engine.step(4)
    assert await unasked.task == "summary"


async def test_asking_for_an_unasked_review_hurries_it_and_loses_no_work(engine, queue):
    unasked = queue.start_unasked("match", batches(6), None)
    await engine.step(3)
    long = queue.start("file", batches(1000), None, person=1)
    await engine.step(20)
    assert queue.start("match", batches(6), None, person=2) is unasked
    await engine.step(3)
    assert await unasked.task == "summary"
    assert long.done == 80


async def test_an_unasked_review_takes_nobodys_place(queue, monkeypatch):
    monkeypatch.setattr(review_queue, "MAX_REVIEWS", 1)
    queue.start_unasked("match", batches(1), None)
    assert not queue.start("file", batches(1), None, person=1).task.done()


async def test_a_short_review_passes_twenty_long_ones(engine, queue):
    long = [queue.start(str(n), batches(1000), None, person=n) for n in range(20)]
    await engine.step(200)
    short = queue.start("short", batches(5), None, person="late")
    await engine.step(7)
    assert short.result() == "summary"
    assert max(each.done for each in long) - min(each.done for each in long) <= 4 * WORKERS


async def test_the_engine_is_shared_by_time_and_not_by_turns(engine, queue):
    cheap = queue.start("cheap", batches(1000, seconds=1), None, person=1)
    dear = queue.start("dear", batches(1000, seconds=10), None, person=2)
    await engine.step(330)
    assert cheap.done / dear.done == pytest.approx(10, rel=0.15)


async def test_when_full_the_longest_gives_way_only_to_a_much_shorter_one(
    engine, queue, monkeypatch
):
    monkeypatch.setattr(review_queue, "MAX_REVIEWS", 2)
    longest, other = (queue.start(str(n), batches(n), None, person=n) for n in (1000, 900))
    with pytest.raises(Refusal, match="reviews_full"):
        queue.start("long", batches(800), None)
    short = queue.start("short", batches(2), None)
    await engine.step(10)
    with pytest.raises(Refusal, match="reviews_full"):
        longest.result()
    assert (short.result(), other.task.done()) == ("summary", False)


async def test_a_check_does_not_wait_for_a_replay_and_a_stop_waits_for_neither(queue):
    replays = [asyncio.create_task(queue.read(1, time.sleep, 600)) for _ in range(3)]
    assert await queue.check(1, os.getpid) != os.getpid()
    queue.abandon()
    for reading in (*replays, queue.check(1, os.getpid)):
        with pytest.raises(Refusal, match="review_cut_off"):
            await reading


async def test_a_file_that_kills_its_reader_stops_no_other(queue):
    with pytest.raises(Refusal, match="reading_failed"):
        await queue.read(1, os._exit, 9)
    assert await queue.read(1, abs, -1) == 1


def test_a_long_records_summary_is_bounded():
    review = summarise([Grade(Seat(n % 2), n // 100, 0.5, 1) for n in range(5000)], None)
    assert CHANCES_KEPT / 2 < len(review.chances) <= CHANCES_KEPT
    assert (len(review.game_starts), review.players[0].luck) == (49, 2500)
    assert review.game_starts[-1] / len(review.chances) == pytest.approx(0.98, abs=0.01)
