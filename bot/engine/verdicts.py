"""What the engine says. Equities are for the player on turn, with the cube's value as 1."""

from dataclasses import dataclass

from bot.rules.plays import Play

DEPTH = "2-ply"
"""In bgsage's and eXtreme Gammon's counting. GNU Backgammon calls the same depth 1-ply."""

SAME_EQUITY = 0.001

MAX_AWAY = 25
"""The engine's match equity table goes no further, and beyond it silently answers 0."""


@dataclass(frozen=True, slots=True)
class Chances:
    win: float
    gammon: float
    lose_gammon: float


@dataclass(frozen=True, slots=True)
class Candidate:
    play: Play
    equity: float
    chances: Chances


@dataclass(frozen=True, slots=True)
class CubeVerdict:
    no_double: float
    take: float
    drop: float
    chances: Chances

    @property
    def double(self) -> float:
        """What doubling is worth against the right answer."""
        return min(self.take, self.drop)

    @property
    def should_double(self) -> bool:
        """When playing on gains nothing over a pass, it is time to cash."""
        return self.double > self.no_double - (0 if self.should_take else SAME_EQUITY)

    @property
    def should_take(self) -> bool:
        return self.take <= self.drop


Advice = list[Candidate] | CubeVerdict
"""The plays, best first; or the cube action."""
