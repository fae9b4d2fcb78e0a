"""Where the checkers are, and the GNU Backgammon position ID that says so."""

import base64
import re
from typing import NamedTuple

from bot.rules.errors import BadPosition, RuleCause

OFF = 0
HOME = 6
BAR = 25
CHECKERS = 15

Side = tuple[int, ...]
"""26 counts from one player's own side: borne off, points 1 to 24, the bar.

That player's point p is the other's point `BAR - p`.
"""


class Step(NamedTuple):
    """One checker moved by one die."""

    start: int
    end: int
    die: int
    hit: bool = False


def side(checkers: dict[int, int]) -> Side:
    """Returns a side from its occupied points. The checkers not listed are borne off."""
    counts = [checkers.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(counts), *counts)


def pips(checkers: Side) -> int:
    return sum(point * count for point, count in enumerate(checkers))


def rearmost(checkers: Side | list[int]) -> int:
    """Returns the highest occupied point, or OFF when all are borne off."""
    point = BAR
    while point and not checkers[point]:
        point -= 1
    return point


class Position(NamedTuple):
    mover: Side
    opponent: Side

    @classmethod
    def from_id(cls, position_id: str) -> "Position":
        """Read a GNU Backgammon position ID. Raises ValueError for an impossible one."""
        if not re.fullmatch(r"[A-Za-z0-9+/]{14}", position_id):
            raise BadPosition(RuleCause.ID_UNREADABLE)
        key = int.from_bytes(base64.b64decode(position_id + "=="), "little")
        # Each point is a run of ones, one for each checker, closed by a zero.
        runs = [len(run) for run in f"{key:080b}"[::-1].split("0")]
        if sum(runs) > 2 * CHECKERS or any(runs[2 * BAR :]):
            raise BadPosition(RuleCause.ID_TOO_MANY_CHECKERS)
        opponent, mover = (side(dict(enumerate(runs[at : at + BAR], 1))) for at in (0, BAR))
        return cls(mover, opponent).checked()

    @property
    def id(self) -> str:
        bits = "".join("1" * count + "0" for count in self.opponent[1:] + self.mover[1:])
        return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode()[:14]

    def checked(self) -> "Position":
        if self.mover[OFF] < 0 or self.opponent[OFF] < 0:
            raise BadPosition(RuleCause.ID_TOO_MANY_CHECKERS)
        for point in range(1, BAR):
            if self.mover[point] and self.opponent[BAR - point]:
                raise BadPosition(RuleCause.ID_SHARED_POINT, point=point)
        return self

    def swapped(self) -> "Position":
        """Returns the same board with the other player to move."""
        return Position(self.opponent, self.mover)

    @property
    def has_contact(self) -> bool:
        return rearmost(self.mover) + rearmost(self.opponent) > BAR

    def objection(self, start: int, die: int) -> RuleCause | None:
        """Returns why the mover may not play `die` from `start`, or None."""
        if self.mover[BAR] and start != BAR:
            return RuleCause.BAR_FIRST
        if not self.mover[start]:
            return RuleCause.NO_CHECKER
        if start > die:
            return RuleCause.BLOCKED if self.opponent[BAR - start + die] > 1 else None
        highest = rearmost(self.mover)
        if highest > HOME:
            return RuleCause.NOT_HOME
        return RuleCause.HIGHER_FIRST if start < die and start < highest else None

    def step(self, start: int, die: int) -> Step:
        end = max(start - die, OFF)
        return Step(start, end, die, end != OFF and self.opponent[BAR - end] == 1)

    def after(self, *steps: Step) -> "Position":
        """Returns the board once these steps are made. It does not judge them."""
        mover, opponent = list(self.mover), list(self.opponent)
        for step in steps:
            mover[step.start] -= 1
            mover[step.end] += 1
            if step.hit:
                opponent[BAR - step.end] -= 1
                opponent[BAR] += 1
        return Position(tuple(mover), tuple(opponent))


_SET_UP = side({24: 2, 13: 5, 8: 3, 6: 5})
START = Position(_SET_UP, _SET_UP)
_NACK_SET_UP = side({24: 2, 23: 2, 13: 4, 8: 3, 6: 4})
NACKGAMMON_START = Position(_NACK_SET_UP, _NACK_SET_UP)
