"""Works out where an illegal play left the checkers, so that the game can go on from there."""

import re
from collections import Counter

from bot.rules.notation import Leg, read_legs
from bot.rules.position import BAR, OFF, Position, Step, side

# Snowie and GNU Backgammon give the board in place of such a play: a bar, 24 points and a bar.
MARK = re.compile(r"illegal play(?: ?\((?:[^;]*;){12}((?:-?[0-9]{1,2};){26})[^()]*\))?", re.I)
# Twice what any roll allows. More is no slip of the hand, and would not fit in a remark.
_MOST_LEGS = 8


def steps_as_written(position: Position, text: str) -> tuple[Step, ...] | None:
    """Returns the steps written, whatever the dice, or None if they are unclear or impossible."""
    if mark := MARK.match(text):
        return _steps_to(position, [int(n) for n in mark[1].split(";")[:-1]]) if mark[1] else None
    legs = read_legs(text)
    return None if legs is None or len(legs) > _MOST_LEGS else _steps(position, legs)


def _steps(position: Position, legs: list[Leg]) -> tuple[Step, ...] | None:
    steps = []
    for start, end, _ in sorted(legs, reverse=True):
        facing = 0 if end == OFF else position.opponent[BAR - end]
        if start in (OFF, end) or end == BAR or not position.mover[start] or facing > 1:
            return None
        steps.append(Step(start, end, abs(start - end), hit=facing == 1))
        position = position.after(steps[-1])
    return tuple(steps)


def _steps_to(position: Position, board: list[int]) -> tuple[Step, ...] | None:
    """Finds the steps that lead to `board`, where the other player's checkers are positive."""
    theirs = {point: max(board[point], 0) for point in range(1, BAR)}
    theirs[BAR] = sum(position.opponent[1:]) - sum(theirs.values())
    own = {point: max(-board[BAR - point], 0) for point in range(1, BAR)}
    own[BAR] = abs(board[0]) + abs(board[BAR]) - theirs[BAR]
    goal = Position(side(own), side(theirs))
    before, after = Counter(dict(enumerate(position.mover))), Counter(dict(enumerate(goal.mover)))
    left, reached = before - after, after - before
    hit = [BAR - point for point in range(1, BAR) if theirs[point] < position.opponent[point]]
    stops = [point for point in hit if point not in reached]
    starts, ends = (sorted([*points.elements(), *stops]) for points in (left, reached))
    steps = _steps(position, list(map(Leg, starts, ends)))
    return steps if steps is not None and position.after(*steps) == goal else None
