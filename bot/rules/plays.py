"""Every legal way to play a roll."""

from functools import lru_cache
from typing import NamedTuple

from bot.rules.dice import Roll
from bot.rules.notation import write_steps
from bot.rules.position import BAR, HOME, OFF, Position, Side, Step


class Play(NamedTuple):
    """A whole turn. In `result` the player who moved is still the mover."""

    steps: tuple[Step, ...]
    result: Position

    def __str__(self) -> str:
        return write_steps(self.steps)


def _change(step: Step) -> int:
    """Returns what a step does, as a number with a hexadecimal digit for each point and a bit for
    each hit.

    Two plays have the same result just when their steps' changes have the same sum, and that is far
    quicker to look up than 52 counts.
    """
    moved = (1 << 4 * step.end) - (1 << 4 * step.start)
    return (moved << BAR) + (step.hit << step.end)


_Found = dict[int, Play]
"""Plays, keyed by the sum of their steps' changes."""

# These are built once, as [die][start][hit]: the search needs a great many.
_STEPS = [
    [
        [Step(start, max(start - die, OFF), die, hit) for hit in (False, True)]
        for start in range(BAR + 1)
    ]
    for die in range(7)
]
_CHANGES = [[[_change(step) for step in pair] for pair in starts] for starts in _STEPS]
_POINTS_DOWN_FROM = [tuple(range(ceiling, OFF, -1)) for ceiling in range(BAR + 1)]
# A named tuple's own constructor is a Python function around this, and takes twice as long.
_make = tuple.__new__


def legal_plays(position: Position, roll: Roll) -> list[Play]:
    """Returns one play for each distinct result, or none when the turn is lost."""
    dice, mover = roll.dice, list(position.mover)
    # found[n] holds the plays that use n dice.
    found: list[_Found] = [{} for _ in range(len(dice) + 1)]
    _search(mover, position.opponent, dice, found)
    if not roll.is_double:
        with_larger_die, found[1] = found[1], {}
        _search(mover, position.opponent, dice[::-1], found)
        found[1] = with_larger_die or found[1]
    for plays in found[:0:-1]:
        if plays:
            return list(plays.values())
    return []


@lru_cache(maxsize=4)
def plays_this_turn(position: Position, roll: Roll) -> tuple[Play, ...]:
    """Returns `legal_plays`, searched for once for the referee, the pad and the typed move."""
    return tuple(legal_plays(position, roll))


def _search(
    mover: list[int],
    opponent: Side,
    dice: tuple[int, ...],
    found: list[_Found],
    steps: tuple[Step, ...] = (),
    changed: int = 0,
    ceiling: int = BAR,
) -> None:
    """Play the rest of `dice` in order in every way, and record each once it can go no further.

    Each step starts no higher than the one before. That reaches every result, because
    moving a checker from further back first never stops another from moving.
    """
    depth = len(steps)
    die, is_last, complete = dice[depth], depth + 1 == len(dice), found[-1]
    stuck = True
    for start in (BAR,) if mover[BAR] else _POINTS_DOWN_FROM[ceiling]:
        if not mover[start]:
            continue
        end = start - die
        if end > OFF:
            defenders = opponent[BAR - end]
            if defenders > 1:
                continue
        elif any(mover[(HOME if end == OFF else start) + 1 :]):
            # Nor can any checker further on bear off.
            break
        else:
            end = defenders = OFF
        stuck = False
        key = changed + _CHANGES[die][start][defenders]
        if is_last and key in complete:
            continue
        left = _hit(opponent, BAR - end) if defenders else opponent
        so_far = (*steps, _STEPS[die][start][defenders])
        mover[start] -= 1
        mover[end] += 1
        if is_last:
            complete[key] = _make(Play, (so_far, _make(Position, (tuple(mover), left))))
        else:
            _search(mover, left, dice, found, so_far, key, start)
        mover[start] += 1
        mover[end] -= 1
    # With a complete play in hand, no shorter one is legal.
    if stuck and not complete:
        found[depth].setdefault(changed, Play(steps, Position(tuple(mover), opponent)))


def _hit(checkers: Side, point: int) -> Side:
    return (*checkers[:point], 0, *checkers[point + 1 : BAR], checkers[BAR] + 1)
