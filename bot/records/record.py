"""A match as it was read from a file, whatever the file's format."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.rules.events import Event
from bot.rules.match import Match


class RemarkKind(StrEnum):
    ILLEGAL_PLAY = auto()
    """The play is not graded, and the game goes on from where it left the checkers."""
    GAME_CUT_SHORT = auto()
    """The game cannot be followed from this entry, so it skips to its result."""
    BEAVER = auto()
    """The doubler passed it, which is not graded."""
    RACCOON = auto()


@dataclass(frozen=True, slots=True)
class Remark:
    """Something in a record that its review leaves ungraded. It holds no name."""

    kind: RemarkKind
    game: int
    line: int
    """The line is 0 where the format has no lines."""
    move: int = 0
    """The number that a `.mat` file gives the pair of turns."""
    text: str = ""
    """The roll and any steps, in our own notation: `6-3: 8/2 6/2`."""


@dataclass(frozen=True, slots=True)
class Record:
    names: tuple[str, str]
    start: Match
    events: list[Event]
    end: Match
    games: int
    jacoby: bool
    commitment: str | None
    """The SHA-256 of the dice secret, where there was one to check the rolls against."""
    remarks: tuple[Remark, ...] = ()
    later_commitments: tuple[tuple[int, str], ...] = ()
    """The first roll and the SHA-256 of each secret that took over after a restore."""
