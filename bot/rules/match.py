"""The state of a match, and what can be read off it. A single game is a match with no length."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import TypeVar

from bot.rules.dice import Roll
from bot.rules.errors import RuleCause
from bot.rules.position import BAR, HOME, NACKGAMMON_START, OFF, START, Position, Side, rearmost

CUBE_LIMIT = 64
MAX_LENGTH = 25

T = TypeVar("T")


class Seat(IntEnum):
    """Indexes every pair of per-player values."""

    CHALLENGER = 0
    OPPONENT = 1

    @property
    def other(self) -> "Seat":
        return Seat(1 - self)

    def put(self, pair: tuple[T, T], value: T) -> tuple[T, T]:
        """Returns the pair with this seat's value replaced."""
        return (pair[0], value) if self else (value, pair[1])


class Level(IntEnum):
    SINGLE = 1
    GAMMON = 2
    BACKGAMMON = 3


class Variant(StrEnum):
    BACKGAMMON = auto()
    NACKGAMMON = auto()

    @property
    def start(self) -> Position:
        return NACKGAMMON_START if self is Variant.NACKGAMMON else START


STARTS = frozenset(variant.start for variant in Variant)


class Session(StrEnum):
    """Game after game with the cube and a running score, until a player ends it."""

    STANDARD = auto()
    """It has the Jacoby rule and beavers."""
    PLAIN = auto()


class Phase(StrEnum):
    ROLL = auto()
    """The player on turn is to roll or double."""
    MOVE = auto()
    DOUBLED = auto()
    """The other player is to take or pass."""
    BETWEEN = auto()
    """A session's game has ended, and the next begins when both players are ready."""
    OVER = auto()


@dataclass(frozen=True, slots=True)
class Cube:
    value: int = 1
    owner: Seat | None = None


@dataclass(frozen=True, slots=True)
class Resignation:
    seat: Seat
    level: Level


@dataclass(frozen=True, slots=True)
class Match:
    length: int = 0
    has_cube: bool = False
    score: tuple[int, int] = (0, 0)
    game: int = 0
    crawford: bool = False
    """Whether this is the Crawford game."""
    turn: Seat = Seat.CHALLENGER
    position: Position = START
    """Its mover is the player on turn."""
    phase: Phase = Phase.ROLL
    roll: Roll | None = None
    cube: Cube = Cube()
    resignation: Resignation | None = None
    declined: tuple[int, int] = (0, 0)
    """The highest resignation that each player has had declined in this turn."""
    rolls_drawn: int = 0
    turns_played: int = 0
    """The count starts again with each game."""
    winner: Seat | None = None
    """None while the match lasts, and after it was cancelled or drawn."""
    jacoby: bool = False
    """Whether a gammon counts only once the cube has been turned."""
    beavers: bool = False
    variant: Variant = Variant.BACKGAMMON
    session: Session | None = None
    ready: tuple[bool, bool] = (False, False)
    """Who has asked for a session's next game."""
    drawn: bool = False
    """Whether it is a session that ended with the score level."""
    from_position: bool = False
    """Whether its first game began at a set position, with no opening roll."""

    def points(self, seat: Seat) -> int:
        """Returns a side's score, without any points beyond the match's length."""
        return min(self.score[seat], self.length) if self.length else self.score[seat]

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def cancelled(self) -> bool:
        return self.over and self.winner is None and not self.drawn

    @property
    def is_set_up(self) -> bool:
        """Whether this is the game that began at a set position. Later ones begin as usual."""
        return self.from_position and self.game <= 1

    @property
    def leader(self) -> Seat | None:
        first, second = self.score
        return None if first == second else Seat(second > first)

    @property
    def actor(self) -> Seat:
        """The player who is waited for. Between games, it is the first who is not ready."""
        if self.phase is Phase.BETWEEN:
            return Seat(self.ready[Seat.CHALLENGER])
        if self.resignation:
            return self.resignation.seat.other
        return self.turn.other if self.phase is Phase.DOUBLED else self.turn

    @property
    def barely_begun(self) -> bool:
        """Whether a player has yet to make their first play."""
        return self.game == 1 and self.turns_played < 2

    def checkers(self, seat: Seat) -> Side:
        return self.position.mover if seat is self.turn else self.position.opponent

    def cube_objection(self, seat: Seat) -> RuleCause | None:
        """Returns why this player could not double at the start of their turn, or None."""
        if not self.has_cube:
            return RuleCause.NO_CUBE
        if self.crawford:
            return RuleCause.CRAWFORD
        if self.cube.owner is seat.other:
            return RuleCause.CUBE_NOT_YOURS
        if self.length and self.score[seat] + self.cube.value >= self.length:
            return RuleCause.CUBE_DEAD
        return RuleCause.CUBE_AT_LIMIT if self.cube.value >= CUBE_LIMIT else None

    @property
    def may_double_anywhere(self) -> bool:
        """Whether the player on turn could double, leaving aside our own limit on the cube."""
        return self.cube_objection(self.turn) in (None, RuleCause.CUBE_AT_LIMIT)

    @property
    def may_beaver(self) -> bool:
        """Whether the player who has just been doubled may beaver."""
        return self.beavers and self.phase is Phase.DOUBLED and self.cube.value * 4 <= CUBE_LIMIT

    @property
    def gammons_count(self) -> bool:
        return not self.jacoby or self.cube.owner is not None

    def level_lost(self, loser: Seat) -> Level:
        """Returns how badly this player would lose if the game ended now."""
        checkers = self.checkers(loser)
        if checkers[OFF]:
            return Level.SINGLE
        return Level.BACKGAMMON if rearmost(checkers) >= BAR - HOME else Level.GAMMON

    def most_at_stake(self, loser: Seat) -> Level:
        """Returns the worst loss that is still possible and that would still matter to the
        score."""
        if not self.gammons_count:
            return Level.SINGLE
        worst = self.level_lost(loser)
        if worst is Level.GAMMON and self.position.has_contact:
            worst = Level.BACKGAMMON
        if self.length:
            needed = self.length - self.score[loser.other]
            return Level(min(worst, -(-needed // self.cube.value)))
        return worst
