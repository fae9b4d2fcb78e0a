"""Shares a league's entrants among its divisions, at the draw.

The rules can pull against each other once people have come and gone. So the divisions are filled
from the top, in every size that they could have, and the way with the lowest `Cost` is taken.
"""

import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import add
from typing import NamedTuple

from bot.tournaments import league

SMALLEST, LARGEST = 3, 9
MOST_PLACED_DIVISIONS = 20
_SIZES_DIFFER_BY = 2


class Finish(NamedTuple):
    """How someone ended a season, or would if it ended now."""

    division: int
    rank: int
    """The place within the division, counted from 1. Nobody shares one."""
    out_of: int
    has_played: bool
    earned: int
    """The division for the next season, if everyone comes back."""


class Cost(NamedTuple):
    """What is wrong with some divisions. Each field outweighs all those after it."""

    placings_ignored: int = 0
    moves_forbidden: int = 0
    unevenness: int = 0
    overcrowding: int = 0
    gaps_left: int = 0
    not_as_earned: int = 0
    unusual_size: int = 0


def divide(
    seeded: Sequence[int], last_season: Mapping[int, Finish], placed: Mapping[int, int]
) -> dict[int, int]:
    """Returns each entrant's division. `placed` has those that an organiser has chosen."""
    if not (last_season or placed):
        queue, sizes = iter(seeded), enumerate(league.division_sizes(len(seeded)), 1)
        return {each: division for division, size in sizes for each in islice(queue, size)}
    field = _Field(seeded, last_season, placed)
    return {
        field.queue[bit.bit_length() - 1]: division
        for division, members in enumerate(_cheapest(field), 1)
        for bit in _bits(members)
    }


class _Field:
    """The entrants in the order of their claims to a higher division.

    A set of them is an integer with a bit for each, which keeps the search quick.
    """

    def __init__(
        self, seeded: Sequence[int], last_season: Mapping[int, Finish], placed: Mapping[int, int]
    ) -> None:
        last = {e: last_season[e] for e in seeded if e in last_season and e not in placed}
        most = max(1, len(seeded) // SMALLEST)
        chosen = {each: min(placed[each], most) for each in seeded if each in placed}
        newcomers = [each for each in seeded if each not in last and each not in chosen]
        # Whoever went down comes before whoever stayed below, and so is the first to fill a gap.
        returning = sorted(last, key=lambda e: (last[e].earned, last[e].division, last[e].rank))
        self.queue = [*returning, *newcomers, *chosen]
        bit_of = {each: 1 << at for at, each in enumerate(self.queue)}

        def those(entrants: Iterable[int]) -> int:
            return sum(bit_of[each] for each in entrants)

        self.returning, self.newcomers, self.placed = those(last), those(newcomers), those(chosen)
        self.last_size = {each.division: each.out_of for each in last_season.values()}
        # These lists have a set for each division.
        numbers = range(most + 1)
        self.placed_in = [those(e for e in chosen if chosen[e] == n) for n in numbers]
        self.earned = [those(e for e in last if last[e].earned == n) for n in numbers]
        self.no_lower = [those(e for e in last if last[e].division < n) for n in numbers]
        self.allowed = [
            those(e for e in last if last[e].division - last[e].has_played <= n) for n in numbers
        ]

    def ways_to_fill(self, division: int, waiting: int) -> Iterator[int]:
        """Yields the members that a division would have, for each size that it could have."""
        due = waiting & (self.placed_in[division] | self.no_lower[division])
        allowed = waiting & self.allowed[division] & ~due
        groups = (due & self.placed, due & ~self.placed, allowed, waiting & ~due & ~allowed)
        members, count, needed = 0, waiting.bit_count(), due.bit_count()
        largest = count if count < needed + SMALLEST else max(LARGEST, needed)
        in_order = (bit for group in groups for bit in _bits(group))
        for size, bit in enumerate(islice(in_order, largest), 1):
            members |= bit
            if size == count or SMALLEST <= size <= count - SMALLEST:
                yield members

    def cost(self, division: int, members: int, below: int, unevenness: int) -> Cost:
        size, newcomers = members.bit_count(), (members & self.newcomers).bit_count()
        too_high = members & self.returning & ~self.allowed[division]
        too_low = below & self.no_lower[division]
        # In a first season with only a few placings, newcomers have to fill the top as well.
        is_established = size - newcomers >= SMALLEST
        jump_the_queue = below & self.returning or (below & self.placed and is_established)
        moved = (members & self.returning & ~self.earned[division]).bit_count()
        return Cost(
            placings_ignored=(members & self.placed & ~self.placed_in[division]).bit_count(),
            moves_forbidden=(too_high | too_low).bit_count() + newcomers * bool(jump_the_queue),
            unevenness=unevenness,
            overcrowding=max(0, size - LARGEST + 1),
            gaps_left=max(0, self.last_size.get(division, 0) - size) if below else 0,
            not_as_earned=moved + newcomers * bool(below and members & self.returning),
            unusual_size=(size - league.USUAL_DIVISION) ** 2,
        )


def _cheapest(field: _Field) -> tuple[int, ...]:
    """Returns each division's members, by Dijkstra's search."""
    everyone = (1 << len(field.queue)) - 1
    # A way is its cost, who is still waiting, its smallest and largest sizes, and its divisions.
    ways: list[tuple[tuple[int, ...], int, int, int, tuple[int, ...]]]
    ways, seen = [(Cost(), everyone, len(field.queue), 0, ())], set()
    while True:
        cost, waiting, smallest, largest, filled = heapq.heappop(ways)
        if not waiting:
            return filled
        division = len(filled) + 1
        if (state := (division, waiting, smallest, largest)) in seen:
            continue
        seen.add(state)
        for members in field.ways_to_fill(division, waiting):
            size, below = members.bit_count(), waiting & ~members
            low, high = min(smallest, size), max(largest, size)
            widened = max(high - low, _SIZES_DIFFER_BY) - max(largest - smallest, _SIZES_DIFFER_BY)
            total = tuple(map(add, cost, field.cost(division, members, below, widened)))
            heapq.heappush(ways, (total, below, low, high, (*filled, members)))


def _bits(members: int) -> Iterator[int]:
    """Yields each member of a set as a set of one, from the front of the queue."""
    while members:
        yield (lowest := members & -members)
        members ^= lowest
