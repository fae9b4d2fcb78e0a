"""Rolls, and the verifiable dice that produce them."""

import hashlib
import hmac
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

# The largest multiple of 6 that a byte holds: higher bytes would favour low faces.
_UNBIASED = 252


@dataclass(frozen=True, slots=True)
class Roll:
    """Two dice in the order drawn. In an opening roll the first is the challenger's."""

    first: int
    second: int

    def __post_init__(self) -> None:
        if not (1 <= self.first <= 6 and 1 <= self.second <= 6):
            raise ValueError(f"dice show 1 to 6, not {self.first} and {self.second}")

    @property
    def is_double(self) -> bool:
        return self.first == self.second

    @property
    def dice(self) -> tuple[int, ...]:
        """The steps that the roll gives, larger first."""
        high, low = max(self.first, self.second), min(self.first, self.second)
        return (high,) * 4 if high == low else (high, low)

    def __str__(self) -> str:
        return f"{self.dice[0]}-{self.dice[1]}"


Dice = Callable[[int], Roll]
"""Gives roll number k of a match, counted from 0."""


def seeded_dice(secret: bytes, mix: str) -> Dice:
    def roll(number: int) -> Roll:
        digest = hmac.digest(secret, f"{mix}:{number}".encode(), "sha256")
        first, second, *_ = (byte % 6 + 1 for byte in digest if byte < _UNBIASED)
        return Roll(first, second)

    return roll


@dataclass(frozen=True, slots=True)
class LaterSecret:
    """A secret that takes over from the one before it, which a restore may have left public."""

    from_roll: int
    secret: bytes = field(repr=False)


def with_later_secrets(first: Dice, later: Sequence[LaterSecret], mix: str) -> Dice:
    """Returns dice that take each roll from the last secret to have begun by then."""

    def roll(number: int) -> Roll:
        begun = [each for each in later if each.from_roll <= number]
        return (seeded_dice(begun[-1].secret, mix) if begun else first)(number)

    return roll


def commitment(secret: bytes) -> str:
    """Returns what the players see of the secret until the match ends."""
    return hashlib.sha256(secret).hexdigest()
