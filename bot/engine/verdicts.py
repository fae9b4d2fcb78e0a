"""What the engine says. Equities are for the player on turn, with the cube's value as 1."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.rules.plays import Play
from bot.rules.position import BAR, CHECKERS, HOME, OFF

DEPTH = "2/3-ply"
"""The method of a review: 2-ply, with errors and close cubes at 3-ply. Stored reviews name it."""

SMALLEST_ERROR = 0.02
SAME_EQUITY = 0.001

MAX_AWAY = 25
"""The engine's match equity table goes no further, and beyond it silently answers 0."""


class Depth(StrEnum):
    """How far a search looks, as bgsage and eXtreme Gammon count. GNU Backgammon counts one
    less."""

    ONE_PLY = "1-ply"
    TWO_PLY = "2-ply"
    THREE_PLY = "3-ply"
    FOUR_PLY = "4-ply"
    EXACT = "exact"
    """A short bear-off, solved to its end."""


@dataclass(frozen=True, slots=True)
class Chances:
    win: float
    gammon: float
    lose_gammon: float
    backgammon: float = 0
    """This is counted in `gammon` too. Older reviews did not store it."""
    lose_backgammon: float = 0

    def swapped(self) -> "Chances":
        """Returns the other player's chances."""
        return Chances(
            1 - self.win, self.lose_gammon, self.gammon, self.lose_backgammon, self.backgammon
        )


@dataclass(frozen=True, slots=True)
class Candidate:
    play: Play
    equity: float
    chances: Chances
    depth: Depth = Depth.TWO_PLY


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    no_double: float
    take: float
    drop: float
    chances: Chances
    depth: Depth = Depth.TWO_PLY
    riskless: bool = False
    """Any loss would end the match anyway, as it does for the trailer after Crawford."""
    may_beaver: bool = False

    @property
    def beaver(self) -> float:
        """A beaver leaves the game that a take does, for twice as much."""
        return 2 * self.take

    @property
    def double(self) -> float:
        """What doubling is worth against the right answer."""
        return self.beaver if self.should_beaver else min(self.take, self.drop)

    @property
    def should_double(self) -> bool:
        """Whether to double. Where waiting is worth the same, it cashes or doubles at no risk."""
        ties_double = self.riskless or not self.should_take
        return self.double > self.no_double - (SAME_EQUITY if ties_double else 0)

    @property
    def should_take(self) -> bool:
        """Whether to play on, with or without a beaver."""
        return self.take <= self.drop

    @property
    def should_beaver(self) -> bool:
        return self.may_beaver and self.take < 0


Advice = list[Candidate] | CubeVerdict
"""The plays, best first; or the cube action."""


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=_merit, reverse=True)


def _merit(candidate: Candidate) -> tuple[float, ...]:
    """Returns a sort key that puts the natural play first where all are worth the same."""
    mover = candidate.play.result.mover
    outside = sum((point - HOME) * mover[point] for point in range(HOME + 1, BAR + 1))
    return mover[OFF] == CHECKERS, round(candidate.equity, 4), mover[OFF], -outside


def merged(ranked: list[Candidate], searched: Iterable[Candidate]) -> list[Candidate]:
    """Returns the ranking once some plays, the first among them, have been searched deeper.

    Equities of different depths cannot be compared, so every other play keeps its distance behind
    the former leader. A play that was not searched thus never comes first.
    """
    deeper = {each.play: each for each in searched}
    if not deeper:
        return ranked
    leader = deeper[ranked[0].play].equity
    return best_first(
        deeper.get(each.play)
        or replace(each, equity=leader - max(ranked[0].equity - each.equity, 0))
        for each in ranked
    )
