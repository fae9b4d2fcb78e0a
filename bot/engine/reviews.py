"""A match's grades, summed up."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.grading import Choice, Decision, Grade
from bot.engine.verdicts import DEPTH
from bot.rules.match import Seat

ERRORS_KEPT = 10
SMALLEST_ERROR = 0.02
CHANCES_KEPT = 1000
"""As many as a graph has room for. This bounds the cost of storing, loading and drawing one."""


def performance_rating(loss: float, decisions: int) -> float | None:
    return 500 * loss / decisions if decisions else None


@dataclass(frozen=True, slots=True)
class Performance:
    checker_loss: float
    checker_decisions: int
    cube_loss: float
    cube_decisions: int
    luck: float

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


@dataclass(frozen=True, slots=True)
class Review:
    """It holds no name, so that it can outlive a player's identity."""

    depth: str
    players: tuple[Performance, ...]
    chances: tuple[float, ...]
    """The challenger's winning chance before each turn, and at the end of a decided match.

    A very long record has that of every second turn, or third, and so on.
    """
    game_starts: tuple[int, ...]
    errors: tuple[Decision, ...]
    """The worst first."""


def summarise(grades: Sequence[Grade], winner: Seat | None) -> Review:
    decisions = [decision for grade in grades for decision in grade.decisions]

    def performance(seat: Seat) -> Performance:
        own = [decision for decision in decisions if decision.match.actor is seat]
        checker = [each.loss for each in own if each.choice is Choice.PLAY]
        cube = [each.loss for each in own if each.choice is not Choice.PLAY]
        luck = sum(grade.luck for grade in grades if grade.seat is seat)
        return Performance(sum(checker), len(checker), sum(cube), len(cube), luck)

    shown = grades[:: len(grades) // CHANCES_KEPT + 1]
    chances = [round(grade.chance, 3) for grade in shown]
    errors = sorted((d for d in decisions if d.loss >= SMALLEST_ERROR), key=lambda d: -d.loss)
    return Review(
        DEPTH,
        tuple(map(performance, Seat)),
        (*chances, *([] if winner is None else [float(winner is Seat.CHALLENGER)])),
        tuple(at for at in range(1, len(shown)) if shown[at].game != shown[at - 1].game),
        tuple(errors[:ERRORS_KEPT]),
    )
