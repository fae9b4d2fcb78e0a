"""A fixed rule for playing a race. It uses no engine, so it is fair in rated play.

Each test below settles only what those before it left tied:

1. Bear off the most checkers.
2. Leave the fewest crossings from one quarter of the board to the next before all are home.
3. Leave the fewest pips to get them all home.
4. Occupy the most home points.
5. Move from the back.

`benchmarks/racing.py` measures it beside other simple rules.
"""

from collections.abc import Iterable

from bot.rules.plays import Play
from bot.rules.position import BAR, HOME, OFF, Side

_OUTSIDE = range(HOME + 1, BAR + 1)


def choose(plays: Iterable[Play]) -> Play:
    return min(plays, key=lambda play: work_left(play.result.mover))


def work_left(checkers: Side) -> tuple[int, ...]:
    """Returns a sort key in which less is better, and no two different sides tie."""
    return (
        -checkers[OFF],
        crossings(checkers),
        pips_outside(checkers),
        gaps(checkers),
        *reversed(checkers),
    )


def crossings(checkers: Side) -> int:
    return sum((point - 1) // HOME * checkers[point] for point in _OUTSIDE)


def pips_outside(checkers: Side) -> int:
    return sum((point - HOME) * checkers[point] for point in _OUTSIDE)


def gaps(checkers: Side) -> int:
    return checkers[1 : HOME + 1].count(0)
