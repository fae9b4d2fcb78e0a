"""Every legal way to play a roll."""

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


_Found = dict[tuple[Side, Side], tuple[Step, ...]]

# Steps are built once, as _STEPS[die][start][hit]: the search makes a great many.
_STEPS = [
    [
        [Step(start, max(start - die, OFF), die, hit) for hit in (False, True)]
        for start in range(BAR + 1)
    ]
    for die in range(7)
]


def legal_plays(position: Position, roll: Roll) -> list[Play]:
    """One play for each distinct result, or none when the turn is lost."""
    dice = roll.dice
    # found[n] holds the plays that use n dice.
    found: list[_Found] = [{} for _ in range(len(dice) + 1)]
    _search(position, dice, found)
    if not roll.is_double:
        with_larger_die, found[1] = found[1], {}
        _search(position, dice[::-1], found)
        found[1] = with_larger_die or found[1]
    fullest = next((plays for plays in found[:0:-1] if plays), {})
    return [Play(steps, Position(*result)) for result, steps in fullest.items()]


def _search(position: Position, dice: tuple[int, ...], found: list[_Found]) -> None:
    """Play `dice` in that order in every way, and record each way once it can go no further.

    Each step starts no higher than the one before. That reaches every result, because
    moving a checker from further back first never stops another from moving.
    """
    mover = list(position.mover)
    last = len(dice) - 1

    def play_on(steps: tuple[Step, ...], opponent: Side, ceiling: int) -> None:
        depth = len(steps)
        die = dice[depth]
        starts = [BAR] if mover[BAR] else [p for p in range(ceiling, OFF, -1) if mover[p]]
        stuck = True
        for start in starts:
            end = start - die
            if end > OFF:
                defenders = opponent[BAR - end]
                if defenders > 1:
                    continue
            elif any(mover[(HOME if end == OFF else start) + 1 :]):
                continue
            else:
                end = defenders = OFF
            stuck = False
            left = _hit(opponent, BAR - end) if defenders else opponent
            so_far = (*steps, _STEPS[die][start][defenders])
            mover[start] -= 1
            mover[end] += 1
            if depth == last:
                found[-1].setdefault((tuple(mover), left), so_far)
            else:
                play_on(so_far, left, start)
            mover[start] += 1
            mover[end] -= 1
        if stuck:
            found[depth].setdefault((tuple(mover), opponent), steps)

    play_on((), position.opponent, BAR)


def _hit(checkers: Side, point: int) -> Side:
    return (*checkers[:point], 0, *checkers[point + 1 : BAR], checkers[BAR] + 1)
