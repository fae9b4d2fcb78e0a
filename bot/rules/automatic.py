"""What a player lets the referee do for them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Automatic:
    roll: bool = False
    """Roll without asking whether to double."""
    finish: bool = False
    """Move by the rule in `racing` once contact has ended."""
    waits: bool = False
    """Stop before every roll, for a game whose cubes are kept elsewhere."""


BY_HAND = (Automatic(), Automatic())
"""Neither seat has switched anything on."""
