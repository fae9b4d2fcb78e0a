"""What can be asked of a match, and what a player lets the referee do for them."""

from dataclasses import dataclass

from bot.rules.events import Ending
from bot.rules.match import Level


@dataclass(frozen=True, slots=True)
class Move:
    play: str | tuple[tuple[int, int], ...]
    """Typed notation, or each step's starting point and die."""


@dataclass(frozen=True, slots=True)
class RollDice:
    pass


@dataclass(frozen=True, slots=True)
class Double:
    pass


@dataclass(frozen=True, slots=True)
class AnswerDouble:
    take: bool


@dataclass(frozen=True, slots=True)
class Beaver:
    """Take a double, turn the cube again and keep it."""


@dataclass(frozen=True, slots=True)
class NextGame:
    pass


@dataclass(frozen=True, slots=True)
class EndSession:
    pass


@dataclass(frozen=True, slots=True)
class Resign:
    level: Level


@dataclass(frozen=True, slots=True)
class AnswerResignation:
    accept: bool


@dataclass(frozen=True, slots=True)
class Forfeit:
    """Lose the whole match; in a single game or a session, the most that could still be lost."""

    ending: Ending
    may_cancel: bool = True
    """Whether running out of time before both have played cancels the match instead."""


@dataclass(frozen=True, slots=True)
class Cancel:
    """End the match with no result."""


Action = (
    Move
    | RollDice
    | Double
    | AnswerDouble
    | Beaver
    | Resign
    | AnswerResignation
    | NextGame
    | EndSession
    | Forfeit
    | Cancel
)


@dataclass(frozen=True, slots=True)
class Automatic:
    roll: bool = False
    """Roll without asking whether to double."""
    finish: bool = False
    """Move by the rule in `racing` once contact has ended."""
    waits: bool = False
    """Stop before every roll, for a game whose cubes are kept elsewhere."""
    ready: bool = False
    """Ask for a session's next game as soon as one has ended."""


BY_HAND = (Automatic(), Automatic())
"""Neither seat has switched anything on."""
