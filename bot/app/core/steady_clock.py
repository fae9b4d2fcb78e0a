"""The time that the application goes by.

It is the system's time, except that it stands still while nobody can move, and that it ignores a
large jump until the jump has lasted. `admin/downtime.py` sets it right, in the same transaction
that moves every stored deadline by as much. So a changed system clock, a sleeping host or a locked
database costs no player any time, and a clock that is wrong for a moment does nothing at all.
"""

import logging
import time
from collections.abc import Callable

STALLED_AFTER = 8
"""Seconds without being set, which is done every 5 while all is well."""
LARGE_JUMP = 300
JUMP_MUST_LAST = 120
LONGEST_DOWNTIME = 30 * 86400
"""A start that seems to come later than this after the last heartbeat is taken for a jump."""

logger = logging.getLogger(__name__)


class SteadyClock:
    def __init__(
        self, system: Callable[[], float] = time.time, steady: Callable[[], float] = time.monotonic
    ) -> None:
        self.system = system
        self.steady = steady
        self.resume(None)

    def __call__(self) -> float:
        return self._last_set if self.stalled else self.steady() + self._offset

    def resume(self, last_served: float | None) -> None:
        """Starts at the system's time or, if that is hard to believe, at the last heartbeat."""
        now = self.system()
        if last_served is not None and not -LARGE_JUMP <= now - last_served <= LONGEST_DOWNTIME:
            now = last_served
        self._offset = now - self.steady()
        self._last_set = self._stalls_at = float("inf")
        # The offset that the system clock has jumped to, and the steady time when it was seen.
        self._jump: tuple[float, float] | None = None

    @property
    def stalled(self) -> bool:
        """Never true where nothing sets it, as in the terminal."""
        return time.monotonic() >= self._stalls_at

    def stall(self) -> None:
        """Nobody has been able to move: go back to when it was last set, and stay there."""
        if self._last_set < float("inf"):
            self._stalls_at = float("-inf")

    def reading(self) -> tuple[float, float]:
        """Returns the time that it should be set to, and the steady time at that moment.

        That is the system's time, unless the system clock has only just jumped.
        """
        system, steady = self.system(), self.steady()
        offset = system - steady
        if abs(offset - self._offset) <= LARGE_JUMP:
            self._jump = None
            return system, steady
        if self._jump is None or abs(offset - self._jump[0]) > LARGE_JUMP:
            self._jump = offset, steady
            logger.warning(
                "the system clock has jumped by %+.0f s, and is ignored until that has lasted %d s",
                *(offset - self._offset, JUMP_MUST_LAST),
            )
        has_lasted = steady - self._jump[1] >= JUMP_MUST_LAST
        return system if has_lasted else steady + self._offset, steady

    def set(self, now: float, steady: float) -> None:
        if abs(now - steady - self._offset) > LARGE_JUMP:
            self._jump = None
        self._offset, self._last_set = now - steady, now
        self._stalls_at = time.monotonic() + STALLED_AFTER
