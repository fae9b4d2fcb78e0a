"""A schedule in which everyone meets once."""

from collections.abc import Sequence


def round_count(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def schedule(entrants: Sequence[int]) -> list[list[tuple[int | None, int | None]]]:
    """Each round's pairs, by the circle method. In an odd field, None is the empty seat.

    The first two entrants meet last.
    """
    seats: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    rounds = []
    for _ in range(len(seats) - 1):
        rounds.append([(seats[i], seats[-1 - i]) for i in range(len(seats) // 2)])
        seats.insert(1, seats.pop())
    return rounds
