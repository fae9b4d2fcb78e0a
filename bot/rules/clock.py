"""How much time each player has. It is told how long they took, and reads no clock itself."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.rules.match import Seat

DAY = 86400
RELAXED_SECONDS = 3 * DAY


class Pace(StrEnum):
    RELAXED = auto()
    LIVE = auto()
    FAST = auto()
    CORRESPONDENCE = auto()
    """Only tournaments use this pace."""
    NONE = auto()


LIVE_PACES = {Pace.LIVE: (30, 120), Pace.FAST: (12, 60)}
"""The free seconds a move, and the bank's for each point. On these clocks both players are at the
board, and a fallen flag ends the match by itself."""


@dataclass(frozen=True, slots=True)
class Clock:
    free: float
    """The seconds that each turn gives before the bank is drawn on."""
    bank: tuple[float, float] = (0, 0)
    spent: tuple[float, float] = (0, 0)
    """The seconds used in this turn. A double or an offer to resign does not reset them."""
    reminded: tuple[bool, bool] = (False, False)
    used: tuple[float, float] = (0, 0)
    """The seconds used in all earlier turns and this one."""

    @classmethod
    def at(cls, pace: Pace, length: int) -> "Clock | None":
        if pace in LIVE_PACES:
            free, each_point = LIVE_PACES[pace]
            bank = each_point * max(length, 1)
            return cls(free, (bank, bank))
        if pace is Pace.CORRESPONDENCE:
            return cls(DAY, (7 * DAY, 7 * DAY))
        return cls(RELAXED_SECONDS) if pace is Pace.RELAXED else None

    def left(self, seat: Seat) -> float:
        return self.free + self.bank[seat] - self.spent[seat]

    def charged(self, seat: Seat, seconds: float) -> "Clock":
        seconds = max(seconds, 0)
        spent = seat.put(self.spent, self.spent[seat] + seconds)
        return replace(self, spent=spent, used=seat.put(self.used, self.used[seat] + seconds))

    def next_turn(self) -> "Clock":
        first, second = (max(0, min(self.bank[seat], self.left(seat))) for seat in Seat)
        return Clock(self.free, (first, second), used=self.used)
