"""Why something was refused, as data. The words are in the message catalogue."""

from enum import StrEnum, auto


class Refusal(Exception):
    """A request that changed nothing. `facts` fill the placeholders of the cause's message."""

    def __init__(self, cause: StrEnum, **facts: object) -> None:
        super().__init__(cause)
        self.cause = cause
        self.facts = facts

    def __str__(self) -> str:
        return " ".join([self.cause, *(f"{name}={fact}" for name, fact in self.facts.items())])

    def __reduce__(self) -> tuple[object, ...]:
        """Lets it be sent from a worker process, whatever arguments its class takes."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class RuleCause(StrEnum):
    """What the rules can object to."""

    UNREADABLE = auto()
    TOO_LONG = auto()
    AMBIGUOUS = auto()

    NO_PLAY = auto()
    BACKWARDS = auto()
    OTHER_SIDE = auto()
    MISWRITTEN = auto()
    ENTRY_POINT = auto()
    ABOVE_HIGHEST = auto()
    BAR_FIRST = auto()
    BAR_EMPTY = auto()
    NO_CHECKER = auto()
    TOO_FEW_CHECKERS = auto()
    NO_SUCH_DIE = auto()
    NO_SUCH_TOTAL = auto()
    TOO_MANY_DICE = auto()
    DIE_REUSED = auto()
    BLOCKED = auto()
    NOT_HOME = auto()
    HIGHER_FIRST = auto()
    DICE_LEFT = auto()
    LARGER_DIE = auto()
    BOTH_DICE = auto()
    ENTER_WITH_OTHER = auto()
    BAD_DRAFT = auto()

    MATCH_OVER = auto()
    NOT_YOUR_TURN = auto()
    ROLL_FIRST = auto()
    ALREADY_ROLLED = auto()
    ANSWER_DOUBLE = auto()
    DOUBLE_PENDING = auto()
    NO_DOUBLE = auto()
    NO_CUBE = auto()
    CRAWFORD = auto()
    CUBE_NOT_YOURS = auto()
    CUBE_DEAD = auto()
    CUBE_AT_LIMIT = auto()
    NO_BEAVERS = auto()
    BEAVER_OVER_LIMIT = auto()
    ANSWER_RESIGNATION = auto()
    RESIGNATION_PENDING = auto()
    NO_RESIGNATION = auto()
    RESIGN_HIGHER = auto()
    SESSION_BETWEEN_GAMES = auto()
    READY_FOR_NEXT_GAME = auto()
    GAME_UNFINISHED = auto()

    ID_UNREADABLE = auto()
    ID_TOO_MANY_CHECKERS = auto()
    ID_SHARED_POINT = auto()


class UnreadablePlay(Refusal):
    """The text is not backgammon notation."""


class IllegalPlay(Refusal):
    """The text is notation, but the rules do not allow the play."""


class BadPosition(Refusal, ValueError):
    """An ID that cannot be read, or that describes no possible position."""
