"""A review's turns and grades as they travel between workers.

They stay pickled in the bot's own process, which would otherwise build, and then collect, tens of
thousands of objects for one long record.
"""

import pickle
import time
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.grading import Turn, grade
from bot.engine.reviews import Review, summarise
from bot.rules.match import Seat

TURNS_EACH = 4


@dataclass(frozen=True, slots=True)
class Batches:
    total: int
    """The number of turns."""
    pickled: list[bytes]

    @classmethod
    def of(cls, turns: Sequence[Turn]) -> "Batches":
        starts = range(0, len(turns), TURNS_EACH)
        return cls(len(turns), [pickle.dumps(turns[at : at + TURNS_EACH]) for at in starts])


def grade_batch(batch: bytes) -> tuple[bytes, float]:
    """The pickled grades, and the seconds of processor time that they took."""
    began = time.process_time()
    grades = [grade(turn) for turn in pickle.loads(batch)]
    return pickle.dumps(grades), time.process_time() - began


def summarise_batches(graded: list[bytes], winner: Seat | None) -> Review:
    return summarise([each for batch in graded for each in pickle.loads(batch)], winner)
