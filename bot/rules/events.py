"""What happens in a match, and how each event changes it.

Events are outcomes. Applying one judges nothing, so a stored log stays readable when a rule
is corrected.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import reduce
from typing import NamedTuple

from bot.rules.dice import Roll
from bot.rules.match import Cube, Level, Match, Phase, Resignation, Seat
from bot.rules.position import Position, Step


class Ending(StrEnum):
    BORNE_OFF = auto()
    PASSED = auto()
    RESIGNED = auto()
    TIMED_OUT = auto()
    ABANDONED = auto()
    LEFT = auto()
    AWARDED = auto()
    CONCEDED = auto()
    """The player resigned the whole match."""

    @property
    def is_forfeit(self) -> bool:
        return self not in (Ending.BORNE_OFF, Ending.PASSED, Ending.RESIGNED)


@dataclass(frozen=True, slots=True)
class GameBegan:
    game: int
    crawford: bool


@dataclass(frozen=True, slots=True)
class Opened:
    """The opening roll, of one die each. A tie is followed by another."""

    roll: Roll


@dataclass(frozen=True, slots=True)
class SetUp:
    """A game begins at a set position. This follows `GameBegan`, in place of the opening roll.

    A double that the position leaves unanswered follows as a `Doubled`.
    """

    position: Position
    cube: Cube
    score: tuple[int, int]
    seat: Seat
    """The player on turn, who is the position's mover."""
    roll: Roll | None
    """It was given with the position, and not drawn from the dice."""
    doubled: bool = False
    """Whether the `Doubled` that follows came with the position, and was not a player's choice."""


@dataclass(frozen=True, slots=True)
class Rolled:
    seat: Seat
    roll: Roll


@dataclass(frozen=True, slots=True)
class Played:
    seat: Seat
    roll: Roll
    steps: tuple[Step, ...]
    forced: bool
    left_on_bar: int = 0
    automatic: bool = False
    """There was a choice, and the rule in `racing` made it."""


@dataclass(frozen=True, slots=True)
class Doubled:
    seat: Seat
    value: int


@dataclass(frozen=True, slots=True)
class Took:
    seat: Seat
    value: int


@dataclass(frozen=True, slots=True)
class Beavered:
    """It stands in place of `Took`. The value is twice the one that was offered."""

    seat: Seat
    value: int


@dataclass(frozen=True, slots=True)
class ResignationOffered:
    seat: Seat
    level: Level


@dataclass(frozen=True, slots=True)
class ResignationDeclined:
    seat: Seat
    """The player who had offered."""
    level: Level


@dataclass(frozen=True, slots=True)
class GameWon:
    seat: Seat
    level: Level
    points: int
    ending: Ending
    jacoby: bool = field(default=False, compare=False)
    """Whether the Jacoby rule made a gammon count as a single game. A record does not keep this."""


@dataclass(frozen=True, slots=True)
class Readied:
    """A player asked for a session's next game."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Stalled:
    """A player's time ran out before both had made a play, which cancels the match."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class MatchEnded:
    winner: Seat | None
    drawn: bool = False
    """Whether a session ended level. Otherwise, a match with no winner was cancelled."""


Event = (
    GameBegan
    | Opened
    | SetUp
    | Rolled
    | Played
    | Doubled
    | Took
    | Beavered
    | ResignationOffered
    | ResignationDeclined
    | GameWon
    | Readied
    | Stalled
    | MatchEnded
)


def evolve(match: Match, event: Event) -> Match:
    match event:
        case GameBegan(game, crawford):
            return replace(
                match,
                game=game,
                crawford=crawford,
                position=match.variant.start,
                cube=Cube(),
                phase=Phase.ROLL,
                roll=None,
                declined=(0, 0),
                turns_played=0,
                ready=(False, False),
            )
        case SetUp(position, cube, score, seat, roll):
            match = replace(match, position=position, cube=cube, score=score, from_position=True)
            return replace(match, turn=seat, roll=roll, phase=Phase.MOVE if roll else Phase.ROLL)
        case Opened(roll):
            match = replace(match, rolls_drawn=match.rolls_drawn + 1)
            if roll.is_double:
                return match
            starter = Seat.CHALLENGER if roll.first > roll.second else Seat.OPPONENT
            return replace(match, turn=starter, roll=roll, phase=Phase.MOVE)
        case Rolled(_, roll):
            return replace(match, roll=roll, phase=Phase.MOVE, rolls_drawn=match.rolls_drawn + 1)
        case Played(seat, _, steps):
            return replace(
                match,
                position=match.position.after(*steps).swapped(),
                turn=seat.other,
                phase=Phase.ROLL,
                roll=None,
                declined=(0, 0),
                turns_played=match.turns_played + 1,
            )
        case Doubled():
            return replace(match, phase=Phase.DOUBLED)
        case Took(seat, value) | Beavered(seat, value):
            return replace(match, cube=Cube(value, seat), phase=Phase.ROLL)
        case ResignationOffered(seat, level):
            return replace(match, resignation=Resignation(seat, level))
        case ResignationDeclined(seat, level):
            return replace(match, resignation=None, declined=seat.put(match.declined, int(level)))
        case GameWon(seat, _, points):
            score = seat.put(match.score, match.score[seat] + points)
            match = replace(match, score=score, resignation=None)
            return replace(match, phase=Phase.BETWEEN, roll=None) if match.session else match
        case Readied(seat):
            return replace(match, ready=seat.put(match.ready, True))
        case Stalled():
            return match
        case MatchEnded(winner, drawn):
            return replace(match, phase=Phase.OVER, winner=winner, drawn=drawn, resignation=None)


def replay(start: Match, events: Iterable[Event]) -> Match:
    return reduce(evolve, events, start)


Told = Played | Doubled | Took | Beavered | GameWon


class Moment(NamedTuple):
    match: Match
    """The match as it stood just before the event."""
    event: Told


def moments_of(match: Match, log: Iterable[Event]) -> list[Moment]:
    moments = []
    for event in log:
        if isinstance(event, Told):
            moments.append(Moment(replace(match, resignation=None), event))
        match = evolve(match, event)
    return moments
