"""A tournament as its format sees it: who is in it, and the matches so far."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

FEWEST_ENTRANTS = 4
MOST_ENTRANTS = 256

MAIN = "main"
CONSOLATION = "consolation"


def division_stage(division: int) -> str:
    return f"division {division}"


class Format(StrEnum):
    KNOCKOUT = auto()
    CONSOLATION = auto()
    SWISS = auto()
    LIVES = auto()
    LEAGUE = auto()


class Kind(StrEnum):
    PLAYED = auto()
    ADJUDICATED = auto()
    FORFEIT = auto()
    DOUBLE_FORFEIT = auto()
    BYE = auto()


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int
    seed: int
    """Seed 1 is the strongest. A late entrant comes after the others."""
    withdrawn: bool = False
    division: int = 1
    first_round: int = 1
    """The round in which they entered or came back. They missed any earlier one not played."""
    late: bool = False
    """Whether they entered after the draw."""
    seat: int | None = None
    """Where they were let into a bracket. Its matches' sides are numbered from 0, in order."""


class Slot(NamedTuple):
    """Where a match stands in its tournament. No two share one."""

    stage: str
    round: int
    number: int
    """Matches are numbered from 1 within their round."""


@dataclass(frozen=True, slots=True)
class Result:
    kind: Kind
    winner: int | None
    """An entrant's ID, or None after a double forfeit."""
    points: tuple[int, int] = (0, 0)
    """The first's and the second's match points."""


@dataclass(frozen=True, slots=True)
class Pairing:
    slot: Slot
    first: int
    second: int | None
    """A bye has no second entrant."""
    result: Result | None = None
    is_final: bool = False
    """The last match of a main bracket, which may be longer."""


@dataclass(frozen=True, slots=True)
class Competition:
    format: Format
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...] = ()
    secret: bytes = b""
    """What lots are drawn from."""
    rounds: int | None = None
    """A Swiss event's rounds. With None it has the default for the field that began it."""
    lives: int = 2
    ended_early: bool = False


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    place: int
    """The place within the division. Entrants who cannot be separated share one."""
    wins: int
    losses: int
    tie_breaks: tuple[tuple[str, int], ...] = ()
    """Each tie-break's name and value, in the order of use. Every standing has the same names."""
    division: int = 1
    byes: int = 0
    """A format scores a bye as a win. `formats.standings` moves it from `wins` to here."""

    @property
    def rounds_won(self) -> int:
        """Returns the wins and byes together, which is the score in a Swiss event."""
        return self.wins + self.byes
