"""The state of a match, and what can be read off it. A single game is a match with no length."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import TypeVar

from bot.rules.dice import Roll
from bot.rules.errors import RuleCause
from bot.rules.position import BAR, HOME, OFF, START, Position, Side, rearmost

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


class Phase(StrEnum):
    ROLL = auto()
    """The player on turn is to roll or double."""
    MOVE = auto()
    DOUBLED = auto()
    """The other player is to take or pass."""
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
    """None while the match lasts, and after it was cancelled."""
    jacoby: bool = False
    """Only other programs' positions have this rule, and only the engine heeds it."""

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def actor(self) -> Seat:
        """The player whom the match is waiting for."""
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

    def level_lost(self, loser: Seat) -> Level:
        """Returns how badly this player would lose if the game ended now."""
        checkers = self.checkers(loser)
        if checkers[OFF]:
            return Level.SINGLE
        return Level.BACKGAMMON if rearmost(checkers) >= BAR - HOME else Level.GAMMON

    def most_at_stake(self, loser: Seat) -> Level:
        """Returns the worst loss that is still possible and that would still matter to the
        score."""
        worst = self.level_lost(loser)
        if worst is Level.GAMMON and self.position.has_contact:
            worst = Level.BACKGAMMON
        if self.length:
            needed = self.length - self.score[loser.other]
            return Level(min(worst, -(-needed // self.cube.value)))
        return worst
