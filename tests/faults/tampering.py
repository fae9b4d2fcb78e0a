"""What is changed inside the bot's process: its system clock, and perhaps one safeguard."""

import asyncio
import signal
import time


class MovableClock:
    """The file holds the seconds by which the clock is wrong, and is read again on SIGUSR1."""

    def __init__(self, file):
        self.file, self.wrong_by, real = file, 0, time.time
        signal.signal(signal.SIGUSR1, lambda *_: self.read())
        time.time = lambda: real() + self.wrong_by

    def read(self):
        self.wrong_by = int(self.file.read_text())


def believe_jumps_sooner():
    """A bot lives for seconds here, and must still meet jumps that last and jumps that do not."""
    from bot.app.core import steady_clock

    steady_clock.JUMP_MUST_LAST = 0.5


def nothing():
    pass


def no_reposting():
    from bot.discord_ui.delivery.boards import Boards

    Boards.catch_up = lambda *_: asyncio.sleep(0)


def no_steady_clock():
    from bot.app.core.steady_clock import SteadyClock

    SteadyClock.__call__ = lambda self: self.system()


def moves_are_time_passing():
    """The bot takes a move of the clock for time that has gone by, and gives none of it back."""
    from bot.app.core.steady_clock import SteadyClock

    no_steady_clock()
    SteadyClock.reading = lambda self: (self.system(), self.steady())


def log_apart_from_state():
    from data.play import log

    append = log.append

    async def committed_first(db, *arguments):
        await append(db, *arguments)
        await db.run("COMMIT")
        # It waits here, so that the kill is sure to come between the two.
        await asyncio.Event().wait()

    log.append = committed_first


def no_pairing():
    from bot.app.startup import JOBS
    from bot.app.tournaments.tournament import ADVANCE_EVENT

    del JOBS[ADVANCE_EVENT]


def puzzle_scores_not_kept():
    from data.study import puzzles

    add_answer, answer, scored = puzzles.add_answer, puzzles.answer, {}

    async def add_in_memory(db, puzzle_id, player_id, row):
        scored[puzzle_id, player_id] = row
        await add_answer(db, puzzle_id, player_id, row._replace(points=1))

    async def answer_from_memory(db, *key):
        return scored.get(key) or await answer(db, *key)

    puzzles.add_answer, puzzles.answer = add_in_memory, answer_from_memory


def page_plays_not_stored():
    from bot.web.requests import Play

    Play.obey = lambda *_: asyncio.sleep(0)
