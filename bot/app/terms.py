"""What the players agree to before a match."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Stake(StrEnum):
    RATING = auto()
    RECORD = auto()
    """Wins and points only."""
    NOTHING = auto()


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 0
    """Points to win, or 0 for a single game."""
    cube: bool = False
    rated: bool = True
    clock: str = "none"

    @property
    def stake(self) -> Stake:
        if not self.rated:
            return Stake.NOTHING
        # If one game were rated whatever the cube showed, passing could never be right.
        return Stake.RECORD if self.cube and not self.length else Stake.RATING
