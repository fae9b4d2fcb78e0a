"""A match's grades, summed up, and the batches in which they travel between workers.

Batches stay pickled in the bot's own process, which would otherwise build, and then collect, tens
of thousands of objects for one long record.
"""

import pickle
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.engine.grading import Choice, Decision, Grade, Turn, grade
from bot.engine.verdicts import DEPTH, SMALLEST_ERROR
from bot.rules.match import Seat

REVISION = 1
"""This rises when some files come to be graded differently. 1 added beavers and Nackgammon."""
SMALLEST_BLUNDER = 0.08
OPENING_TURNS = 8
"""Each player's first four plays of a game."""
CHANCES_KEPT = 1000
"""A graph has room for this many, which bounds the cost of storing, loading and drawing one."""
BLUNDERS_MARKED = 30
"""More marks than this would hide the graph's line."""


def performance_rating(loss: float, decisions: int) -> float | None:
    return 500 * loss / decisions if decisions else None


class Area(StrEnum):
    """The part of the game that a decision belongs to. The first three are checker play."""

    OPENING = auto()
    MIDDLE_GAME = auto()
    RACE = auto()
    CUBE = auto()


def area_of(decision: Decision) -> Area:
    if decision.choice is not Choice.PLAY:
        return Area.CUBE
    if not decision.match.position.has_contact:
        return Area.RACE
    return Area.OPENING if decision.match.turns_played < OPENING_TURNS else Area.MIDDLE_GAME


@dataclass(frozen=True, slots=True)
class Tally:
    loss: float
    decisions: int
    errors: int
    """This count includes the blunders."""
    blunders: int

    @classmethod
    def of(cls, decisions: Iterable[Decision]) -> "Tally":
        losses = [decision.loss for decision in decisions]
        errors = sum(loss >= SMALLEST_ERROR for loss in losses)
        blunders = sum(loss >= SMALLEST_BLUNDER for loss in losses)
        return cls(sum(losses), len(losses), errors, blunders)


@dataclass(frozen=True, slots=True)
class Performance:
    checker_loss: float
    checker_decisions: int
    cube_loss: float
    cube_decisions: int
    luck: float
    """In equity. It weighs every game alike, whatever the score and the cube."""
    areas: dict[Area, Tally] = field(default_factory=dict)
    """The oldest reviews have no areas."""
    match_luck: float | None = None
    """In chances of winning the match. It is None for money, and in reviews older than it."""

    @property
    def loss(self) -> float:
        return self.checker_loss + self.cube_loss

    @property
    def decisions(self) -> int:
        return self.checker_decisions + self.cube_decisions

    @property
    def ratings(self) -> dict[str, float | None]:
        return {
            "pr": performance_rating(self.loss, self.decisions),
            "checker_pr": performance_rating(self.checker_loss, self.checker_decisions),
            "cube_pr": performance_rating(self.cube_loss, self.cube_decisions),
        }

    def errors_and_blunders(self, cube: bool) -> tuple[int, int]:
        """Counts the errors and blunders in cube actions, or else in checker play."""
        tallies = [tally for area, tally in self.areas.items() if (area is Area.CUBE) == cube]
        return sum(each.errors for each in tallies), sum(each.blunders for each in tallies)


@dataclass(frozen=True, slots=True)
class Review:
    """A graded match. It holds no name, so that it can outlive a player's identity."""

    depth: str
    players: tuple[Performance, ...]
    chances: tuple[float, ...]
    """The challenger's winning chance before each turn, and at the end of a decided match.

    A very long record has that of every second turn, or third, and so on.
    """
    game_starts: tuple[int, ...]
    errors: tuple[Decision, ...]
    """All the errors, the worst first. The oldest reviews have only the worst ten."""
    inaccuracies: tuple[Decision, ...] = ()
    """The decisions that lost something, but less than an error. The worst first."""
    games: tuple[int, ...] = ()
    """The number of the first game in `chances`, and of the one at each of `game_starts`."""
    blunders: tuple[tuple[int, Seat], ...] = ()
    """Where in `chances` the worst were made, and by whom."""
    revision: int = 0

    @property
    def outdated(self) -> bool:
        return self.depth != DEPTH or not self.players[0].areas

    @property
    def is_latest_revision(self) -> bool:
        return self.revision == REVISION

    def lacks_luck(self, is_match: bool) -> bool:
        """Whether it has a match's luck only in equity, which can name the wrong player."""
        return is_match and any(each.luck and each.match_luck is None for each in self.players)


def summarise(grades: Sequence[Grade], winner: Seat | None) -> Review:
    stride = len(grades) // CHANCES_KEPT + 1
    shown = grades[::stride]
    chances = [round(grade.chance, 3) for grade in shown]
    starts = [at for at in range(len(shown)) if not at or shown[at].game != shown[at - 1].game]
    costly = sorted(
        (
            (at, each)
            for at, grade in enumerate(grades)
            for each in grade.decisions
            if each.loss > 0
        ),
        key=lambda pair: -pair[1].loss,
    )
    return Review(
        DEPTH,
        tuple(_performance(grades, seat) for seat in Seat),
        (*chances, *([] if winner is None else [float(winner is Seat.CHALLENGER)])),
        tuple(starts[1:]),
        errors=tuple(each for _, each in costly if each.loss >= SMALLEST_ERROR),
        inaccuracies=tuple(each for _, each in costly if each.loss < SMALLEST_ERROR),
        games=tuple(shown[at].game for at in starts),
        blunders=tuple(
            (at // stride, each.match.actor)
            for at, each in costly[:BLUNDERS_MARKED]
            if each.loss >= SMALLEST_BLUNDER
        ),
        revision=REVISION,
    )


def _performance(grades: Sequence[Grade], seat: Seat) -> Performance:
    own = [each for grade in grades for each in grade.decisions if each.match.actor is seat]
    areas = {area: Tally.of(each for each in own if area_of(each) is area) for area in Area}
    checker, cube = Tally.of(each for each in own if each.choice is Choice.PLAY), areas[Area.CUBE]
    luck = sum(grade.luck for grade in grades if grade.seat is seat)
    match_luck = None
    if any(grade.match_luck is not None for grade in grades):
        match_luck = sum((grade.match_luck or 0 for grade in grades if grade.seat is seat), 0.0)
    return Performance(
        checker.loss, checker.decisions, cube.loss, cube.decisions, luck, areas, match_luck
    )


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
    """Returns the pickled grades, and the seconds of processor time that they took."""
    began = time.process_time()
    grades = [grade(turn) for turn in pickle.loads(batch)]
    return pickle.dumps(grades), time.process_time() - began


def summarise_batches(graded: list[bytes], winner: Seat | None) -> Review:
    return summarise([each for batch in graded for each in pickle.loads(batch)], winner)
