"""How much time each player has. It is told how long they took, and reads no clock itself."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.rules.match import Seat

HOUR = 3600
DAY = 24 * HOUR


class Pace(StrEnum):
    RELAXED = auto()
    DAILY = auto()
    LIVE = auto()
    FAST = auto()
    CORRESPONDENCE = auto()
    """Only tournaments use this pace."""
    NONE = auto()


@dataclass(frozen=True, slots=True)
class TimeControl:
    """All that differs between paces. Times are in seconds."""

    free: int
    """What each turn gives before the bank is drawn on."""
    bank: int = 0
    bank_per_point: int = 0
    remind_before: int = 0
    """How long before their time runs out a player is reminded. With 0 they are not."""
    must_be_claimed: bool = False
    """Whether a late player may move until their opponent claims. Otherwise they lose at once."""
    is_live: bool = False
    """Whether both players are expected to stay at the board."""


TIME_CONTROLS = {
    Pace.RELAXED: TimeControl(3 * DAY, remind_before=DAY, must_be_claimed=True),
    Pace.DAILY: TimeControl(DAY, remind_before=4 * HOUR, must_be_claimed=True),
    Pace.LIVE: TimeControl(30, bank_per_point=120, is_live=True),
    Pace.FAST: TimeControl(12, bank_per_point=60, is_live=True),
    Pace.CORRESPONDENCE: TimeControl(DAY, bank=7 * DAY, remind_before=DAY),
}
LIVE_PACES = frozenset(pace for pace, control in TIME_CONTROLS.items() if control.is_live)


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
        if (control := TIME_CONTROLS.get(pace)) is None:
            return None
        bank = control.bank + control.bank_per_point * max(length, 1)
        return cls(control.free, (bank, bank))

    def left(self, seat: Seat) -> float:
        return self.free + self.bank[seat] - self.spent[seat]

    def charged(self, seat: Seat, seconds: float) -> "Clock":
        seconds = max(seconds, 0)
        spent = seat.put(self.spent, self.spent[seat] + seconds)
        return replace(self, spent=spent, used=seat.put(self.used, self.used[seat] + seconds))

    def next_turn(self) -> "Clock":
        first, second = (max(0, min(self.bank[seat], self.left(seat))) for seat in Seat)
        return Clock(self.free, (first, second), used=self.used)
