"""What one play does that another does not, as facts that can be checked on the board.

Each function takes the position `before` the turn, the one `after` a play, and the one that the
`other` play leads to. With `before` as the other, it describes a play on its own. The facts come
weightiest first. They do not say which play is better: only the engine knows that.
"""

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from bot.rules.explaining.shots import shots_at
from bot.rules.position import BAR, CHECKERS, HOME, OFF, Position, rearmost

SHORTEST_PRIME = 4
TALL_STACK = 6
DEEP = 2
"""A checker on this point or a lower one has little left to do."""
THEIR_HOME = BAR - HOME
"""The lowest point of the opponent's home."""


class Trait(StrEnum):
    WINS = auto()
    HITS = auto()
    MAKES = auto()
    ANCHORS = auto()
    """Makes a point in the opponent's home."""
    PRIMES = auto()
    ESCAPES = auto()
    """Takes checkers out of the opponent's home."""
    BEARS_OFF = auto()
    BRINGS_HOME = auto()
    SAFE = auto()
    SAFER = auto()

    EXPOSES = auto()
    MISSES_HIT = auto()
    GIVES_UP = auto()
    BURIES = auto()
    STACKS = auto()
    STAYS_BACK = auto()
    DAWDLES = auto()
    """In a race, spends pips inside the home board while checkers are still outside."""
    BEARS_OFF_FEWER = auto()


class Fact(NamedTuple):
    trait: Trait
    n: int = 0
    """How many checkers or points it is about."""
    points: tuple[int, ...] = ()
    rolls: int = 0
    """The opponent's rolls, of 36, that hit."""


def merits(before: Position, after: Position, other: Position) -> list[Fact]:
    if after.mover[OFF] == CHECKERS:
        return [Fact(Trait.WINS)] if after != other else []
    return list(_merits(before, after, other))


def drawbacks(before: Position, after: Position, other: Position) -> list[Fact]:
    return list(_drawbacks(before, after, other))


def _merits(before: Position, after: Position, other: Position) -> Iterator[Fact]:
    hits = _hits(before, after)
    if hits - _hits(before, other):
        yield _about(Trait.HITS, hits)
    made = {point for point in _held(after) if max(before.mover[point], other.mover[point]) < 2}
    if points := {point for point in made if point < THEIR_HOME}:
        yield _about(Trait.MAKES, points)
    if anchors := made - points:
        yield _about(Trait.ANCHORS, anchors)
    length = _prime(_held(after))
    # A hit can put a checker behind a wall that was there already, which builds nothing.
    stood = {point for point in _held(after) if before.mover[point] > 1}
    if length >= SHORTEST_PRIME and length > max(map(_prime, (stood, _held(before), _held(other)))):
        yield Fact(Trait.PRIMES, length)
    if _back(after) < min(_back(before), _back(other)):
        yield Fact(Trait.ESCAPES, _back(before) - _back(after))
    if after.mover[OFF] > other.mover[OFF]:
        yield Fact(Trait.BEARS_OFF, after.mover[OFF] - before.mover[OFF])
    if not after.has_contact and _outside(after) < _outside(other):
        yield Fact(Trait.BRINGS_HOME, _outside(before) - _outside(after))
    if (rolls := shots_at(after).rolls) < shots_at(other).rolls:
        yield Fact(Trait.SAFER if rolls else Trait.SAFE, rolls=rolls)


def _drawbacks(before: Position, after: Position, other: Position) -> Iterator[Fact]:
    if after.opponent[BAR] == before.opponent[BAR] < other.opponent[BAR]:
        yield Fact(Trait.MISSES_HIT)
    shots = shots_at(after)
    if shots.rolls > shots_at(other).rolls:
        yield Fact(Trait.EXPOSES, len(shots.blots), shots.blots, shots.rolls)
    if lost := {point for point in _held(before) & _held(other) if after.mover[point] < 2}:
        yield _about(Trait.GIVES_UP, lost)
    if after.has_contact and _outside(after):
        if _buried(after) > max(_buried(before), _buried(other)):
            yield Fact(Trait.BURIES, _buried(after) - _buried(before))
        for point in range(1, BAR):
            if after.mover[point] > max(before.mover[point], other.mover[point], TALL_STACK - 1):
                yield Fact(Trait.STACKS, after.mover[point], (point,))
    if _back(after) > _back(other):
        yield Fact(Trait.STAYS_BACK, _back(after))
    if not before.has_contact and _way_home(after) > _way_home(other):
        yield Fact(Trait.DAWDLES, _outside(after))
    if after.mover[OFF] < other.mover[OFF]:
        yield Fact(Trait.BEARS_OFF_FEWER, other.mover[OFF] - after.mover[OFF])


def _about(trait: Trait, points: set[int]) -> Fact:
    return Fact(trait, len(points), tuple(sorted(points, reverse=True)))


def _hits(before: Position, after: Position) -> set[int]:
    return {p for p in range(1, BAR) if after.opponent[BAR - p] < before.opponent[BAR - p]}


def _held(position: Position) -> set[int]:
    """Returns the mover's points that an opposing checker has yet to pass."""
    ahead = range(BAR - rearmost(position.opponent) + 1, BAR)
    return {point for point in ahead if position.mover[point] > 1}


def _prime(held: set[int]) -> int:
    """Returns the most such points in a row."""
    longest, run = 0, 0
    for point in range(1, BAR):
        run = run + 1 if point in held else 0
        longest = max(longest, run)
    return longest


def _back(position: Position) -> int:
    return sum(position.mover[THEIR_HOME:])


def _outside(position: Position) -> int:
    return sum(position.mover[HOME + 1 :])


def _way_home(position: Position) -> int:
    return sum(count * pips for pips, count in enumerate(position.mover[HOME:]))


def _buried(position: Position) -> int:
    return sum(position.mover[1 : DEEP + 1])
