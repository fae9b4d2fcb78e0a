"""Solves a short bear-off exactly, cube and score included. It runs in a worker.

The engine's searches misjudge who will be able to use the cube in the last few rolls. Here every
pair of positions that can still arise is valued, from the end of the game backwards.

Neither the Jacoby rule nor beavers change these values. Both sides have borne off, so there is no
gammon, and without gammons a double that could be beavered is never right.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from bot.engine.verdicts import Chances, CubeVerdict, Depth
from bot.rules.dice import Roll
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import HOME, Side

Home = tuple[int, ...]
"""The point of each checker that is left, highest first."""
MatchChance = Callable[[int, int], float]
"""The chance of winning the match after this game, from the points that each side then needs."""
Table = NDArray[np.float32]

_ROLLS = [Roll(high, low).dice for high in range(1, 7) for low in range(1, high + 1)]
_ODDS = np.array([(2 if len(dice) == 2 else 1) / 36 for dice in _ROLLS], np.float32)
# Every table has a layer for each state of the cube. These three come first.
_CUBELESS, _NOW, _TAKEN = range(3)


@dataclass(frozen=True, slots=True)
class Solution:
    cube: CubeVerdict
    after: dict[Home, tuple[float, Chances]]
    """The equity and chances once the player on turn has played to each position."""


@dataclass(frozen=True, slots=True)
class _Stake:
    """One state of the cube. Equities are those of the player on turn."""

    win: float
    lose: float
    my_double: int | None = None
    """The layer that a double leads to when it is taken."""
    their_double: int | None = None


def home(checkers: Side) -> Home:
    return tuple(point for point in range(HOME, 0, -1) for _ in range(checkers[point]))


def solve(match: Match, match_chance: MatchChance) -> Solution:
    stakes = _stakes(match, match_chance)
    # For money a doubled cube is the same layer at twice the stake.
    factor = 1 if match.length else 2
    mine, theirs = (_reachable(home(checkers)) for checkers in match.position)
    my_number, their_number = ({each: at for at, each in enumerate(s)} for s in (mine, theirs))
    their_plays = _Plays(theirs[1:], their_number)
    wins = np.array([stake.win for stake in stakes], np.float32)[:, None]
    losses = np.array([stake.lose for stake in stakes], np.float32)[:, None]
    # By my position, layer and their position, with them on turn. Position 0 has all borne off.
    waiting = np.empty((len(mine), len(stakes), len(theirs)), np.float32)
    waiting[0] = wins
    # Every play lowers the pip count, so positions of one count depend only on earlier ones.
    for _, same_pips in groupby(mine[1:], sum):
        homes = list(same_pips)
        rolling = _Plays(homes, my_number).expect(waiting, np.maximum)
        on_turn = rolling.copy()
        for layer, stake in enumerate(stakes):
            if stake.my_double is not None:
                doubling = np.minimum(factor * rolling[:, stake.my_double], stake.win)
                on_turn[:, layer] = np.maximum(rolling[:, layer], doubling)
        on_turn[:, :, 0] = losses.T
        replies = their_plays.expect(np.ascontiguousarray(on_turn.T), np.minimum).T
        rows = waiting[my_number[homes[0]] : my_number[homes[-1]] + 1]
        rows[:, :, 0], rows[:, :, 1:] = losses.T, replies
        for layer, stake in enumerate(stakes):
            if stake.their_double is not None:
                doubling = np.maximum(factor * replies[:, stake.their_double], stake.lose)
                rows[:, layer, 1:] = np.minimum(replies[:, layer], doubling)
    now = rolling[-1, :, -1].tolist()
    may_double = match.may_double_anywhere or match.phase is Phase.DOUBLED
    take = factor * now[_TAKEN] if may_double else now[_NOW]
    return Solution(
        CubeVerdict(now[_NOW], take, 1.0, _chances(now[_CUBELESS]), Depth.EXACT),
        {
            each: (layers[_NOW], _chances(layers[_CUBELESS]))
            for each, layers in zip(mine, waiting[:, :, -1].tolist(), strict=True)
        },
    )


def _chances(win: float) -> Chances:
    return Chances(min(max(win, 0), 1), 0, 0)


def _stakes(match: Match, match_chance: MatchChance) -> list[_Stake]:
    me, them = match.turn, match.turn.other
    my_away, their_away = (match.length - match.score[seat] for seat in (me, them))

    def turned(cube: Cube, taker: Seat) -> Cube:
        return Cube(cube.value * (2 if match.length else 1), taker)

    def outcomes(value: int) -> tuple[float, float]:
        if not match.length:
            return 1, -1
        won = match_chance(my_away - value, their_away) if value < my_away else 1
        return won, match_chance(my_away, their_away - value) if value < their_away else 0

    def layer_after_double(cube: Cube, doubler: Seat) -> int | None:
        if not replace(match, cube=cube, turn=doubler).may_double_anywhere:
            return None
        if (taken := turned(cube, doubler.other)) not in cubes:
            cubes.append(taken)
        return _NOW + cubes.index(taken)

    best, worst = outcomes(match.cube.value)
    cubes, stakes = [match.cube, turned(match.cube, them)], [_Stake(1, 0)]
    # The list grows as further doubles are found.
    for cube in cubes:
        win, lose = (2 * (each - worst) / (best - worst) - 1 for each in outcomes(cube.value))
        stakes.append(_Stake(win, lose, *(layer_after_double(cube, seat) for seat in (me, them))))
    return stakes


class _Plays:
    """Every play of every roll from some positions, arranged to compare whole rows at once."""

    def __init__(self, homes: list[Home], number: dict[Home, int]) -> None:
        choices = [_results(each, dice) for each in homes for dice in _ROLLS]
        order = sorted(range(len(choices)), key=lambda at: -len(choices[at]))
        # Column n has the nth result of each roll that has as many. Those rolls come first.
        columns: list[list[int]] = [[] for _ in choices[order[0]]]
        for at in order:
            for column, result in zip(columns, choices[at], strict=False):
                column.append(number[result])
        self._columns = [np.array(column) for column in columns]
        self._unsorted = np.argsort(order).reshape(len(homes), len(_ROLLS))

    def expect(self, values: Table, better: np.ufunc) -> Table:
        """Returns, for each position, the mean over its rolls of the best result's `values`."""
        best = values[self._columns[0]]
        for column in self._columns[1:]:
            better(best[: len(column)], values[column], out=best[: len(column)])
        mean: Table = np.einsum("r,prab->pab", _ODDS, best[self._unsorted])
        return mean


def _reachable(start: Home) -> list[Home]:
    """Returns every position that can follow from `start`, by rising pip count."""
    found, newest = {start}, {start}
    while newest:
        newest = {to for each in newest for dice in _ROLLS for to in _results(each, dice)} - found
        found |= newest
    return sorted(found, key=sum)


@cache
def _results(start: Home, dice: tuple[int, ...]) -> tuple[Home, ...]:
    found: set[Home] = set()
    for order in {dice, dice[::-1]}:
        homes = {start}
        for die in order:
            homes = {to for each in homes for to in _steps(each, die)}
        found |= homes
    return tuple(found)


@cache
def _steps(start: Home, die: int) -> set[Home]:
    found = set()
    for at, point in enumerate(start):
        if point >= die or point == start[0]:
            landed = (point - die,) if point > die else ()
            found.add(tuple(sorted(start[:at] + start[at + 1 :] + landed, reverse=True)))
    return found or {start}
