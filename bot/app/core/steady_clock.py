"""The time that the application goes by.

It is the system's time, except that it never jumps and that it stands still while nobody can move.
`servers/downtime.py` sets it right, in the same transaction that moves every stored deadline by as
much. So a changed system clock, a sleeping host or a locked database costs no player any time.
"""

import time
from collections.abc import Callable

STALLED_AFTER = 8
"""Seconds without being set, which is done every 5 while all is well."""


class SteadyClock:
    def __init__(
        self, system: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self.system = system
        self.steady = steady
        self._offset = system() - steady()
        self._last_set = self._stalls_at = float("inf")

    def __call__(self) -> float:
        return self._last_set if self.stalled else self.steady() + self._offset

    @property
    def stalled(self) -> bool:
        """Never true where nothing sets it, as in the terminal."""
        return time.monotonic() >= self._stalls_at

    def stall(self) -> None:
        """Nobody has been able to move: go back to when it was last set, and stay there."""
        if self._last_set < float("inf"):
            self._stalls_at = float("-inf")

    def reading(self) -> tuple[float, float]:
        """The system's time, and the steady time at that moment, for `set`."""
        return self.system(), self.steady()

    def set(self, system: float, steady: float) -> None:
        self._offset, self._last_set = system - steady, system
        self._stalls_at = time.monotonic() + STALLED_AFTER
