"""What can be wrong with a match record or a position ID."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.rules.errors import Refusal


class RecordCause(StrEnum):
    FILE_TOO_LARGE = auto()
    UNPACKS_TOO_LARGE = auto()
    DAMAGED_FILE = auto()
    DAMAGED_ENTRY = auto()
    OTHER_GAME = auto()
    NO_GAMES = auto()
    SET_POSITION = auto()
    ONE_POSITION = auto()
    NOT_A_RECORD = auto()
    NO_LENGTH = auto()
    VARIATION = auto()
    SECOND_MATCH = auto()
    NO_SCORE_LINE = auto()
    STRAY_TEXT = auto()
    GAME_NUMBER = auto()
    WRONG_SCORE = auto()
    AFTER_THE_END = auto()
    OUT_OF_TURN = auto()
    DOUBLE_OPENING = auto()
    ILLEGAL_PLAY = auto()
    MARKED_ILLEGAL = auto()
    UNCLEAR_PLAY = auto()
    MISSING_PLAY = auto()
    ILLEGAL_DOUBLE = auto()
    WRONG_CUBE = auto()
    CUBE_TOO_HIGH = auto()
    WRONG_RESULT = auto()
    WRONG_RESIGNATION = auto()
    UNCLEAR_WINNER = auto()
    NO_RESULT = auto()
    BAD_SECRET = auto()
    NO_FIRST_ROLL = auto()
    ALTERED_ROLL = auto()
    ALTERED_STARTER = auto()


@dataclass(frozen=True, slots=True)
class Location:
    """Where something is in a file that has no lines. 0 stands for none in particular."""

    game: int = 0
    move: int = 0
    """The number that a `.mat` file would give the pair of turns."""


class BadRecord(Refusal):
    """A `text` fact is a piece of the file, so it must be escaped before it is shown."""

    def __init__(self, flaw: RecordCause, line: int | Location, **facts: object) -> None:
        super().__init__(flaw, line=line, **facts)
        self.line = line


class PositionCause(StrEnum):
    """What can be wrong with a pasted ID or a position's file, beyond its checkers."""

    NO_POSITION = auto()
    WHOLE_MATCH = auto()
    ID_BAD_SNOWIE = auto()
    ID_BAD_XGID = auto()
    ID_BAD_OGID = auto()
    ID_VARIANT = auto()
    ID_BAD_MATCH_ID = auto()
    ID_WRONG_BAR = auto()
    ID_EMPTY = auto()
    ID_BAD_DICE = auto()
    ID_BAD_SCORE = auto()
    ID_BAD_CRAWFORD = auto()
    ID_BAD_DOUBLE = auto()
    ID_BEAVER = auto()
