"""Browsing a review's errors, one at a time."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from bot.app.core.errors import Cause
from bot.engine.grading import Decision


class Whose(IntEnum):
    """A seat, or both."""

    CHALLENGER = 0
    OPPONENT = 1
    BOTH = 2


class Kind(StrEnum):
    ANY = auto()
    CHECKER = auto()
    CUBE = auto()


class Selection(NamedTuple):
    whose: Whose = Whose.BOTH
    kind: Kind = Kind.ANY

    @property
    def groups(self) -> list[tuple[int, bool]]:
        """Returns each seat that it covers, with whether the decision is a cube action."""
        seats = (0, 1) if self.whose is Whose.BOTH else (int(self.whose),)
        kinds = (False, True) if self.kind is Kind.ANY else (self.kind is Kind.CUBE,)
        return [(seat, is_cube) for seat in seats for is_cube in kinds]


EVERY_ERROR = Selection()
SELECTIONS = [
    Selection(whose, kind)
    for whose in (Whose.BOTH, Whose.CHALLENGER, Whose.OPPONENT)
    for kind in Kind
]


@dataclass(frozen=True, slots=True)
class ErrorPage:
    selection: Selection
    page: int
    """Its place in the selection, from 1."""
    rank: int
    """Its place among all the errors, from 1."""
    error: Decision
    held_back: Cause | None
    """Set while its position is being played for something."""
