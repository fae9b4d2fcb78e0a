"""What can be asked of a chouette beyond the actions of any match, and what comes of it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.rules.actions import Action


@dataclass(frozen=True, slots=True)
class Follow:
    follows: bool


@dataclass(frozen=True, slots=True)
class WithdrawDouble:
    pass


ChouetteAction = Action | Follow | WithdrawDouble


class Happening(StrEnum):
    BOX_DOUBLED = auto()
    DOUBLED_BOX = auto()
    TOOK = auto()
    BOX_TOOK = auto()
    PASSED = auto()
    BOX_PASSED = auto()
    LATE_PASS = auto()
    RESIGNED = auto()
    BOX_RESIGNED = auto()
    DECLINED = auto()
    BOX_DECLINED = auto()
    OUT_OF_TIME = auto()
    LEFT = auto()
    NEW_CAPTAIN = auto()


@dataclass(frozen=True, slots=True)
class Report:
    what: Happening
    players: tuple[int, ...]
    """The opponents whose stakes it concerns, or the one who ran out of time or left."""


class ChouetteCause(StrEnum):
    NOT_YOUR_DECISION = auto()
    NOT_IN_THIS_GAME = auto()
    CREW_LOOKING = auto()
    NO_CUBE_TO_TURN = auto()
    FOLLOWING = auto()
    NOT_CREW = auto()
    ANSWER_FIRST = auto()
