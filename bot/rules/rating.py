"""The FIBS rating formula."""

from math import sqrt

START_RATING = 1500.0
ESTABLISHED = 400
"""The experience at which a rating stops moving faster than other people's."""


def rating_change(rating: float, experience: int, rival: float, length: int, won: bool) -> float:
    """Returns the change. `experience` is the summed length of earlier rated matches."""
    chance = 1 / (10 ** ((rival - rating) * sqrt(length) / 2000) + 1)
    boost = max(1, 5 - experience / 100)
    return 4 * boost * sqrt(length) * (won - chance)


def whole(rating: float) -> int:
    """Returns the number that is shown and ranked. It rounds as the database's tallies do."""
    return int(rating + 0.5)
