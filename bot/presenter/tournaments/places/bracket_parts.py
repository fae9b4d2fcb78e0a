"""Cuts a bracket into parts that can each be read on a phone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.tournaments.brackets import Node, Vacancy
from bot.tournaments.competition import Slot
from render.charts.bracket import MOST_COLUMNS, MOST_ROWS

_LAST_COLUMNS = 3
"""The part with the final repeats earlier rounds, if it would have fewer than these."""


@dataclass(frozen=True, slots=True)
class Branch:
    """A match, with the earlier ones in its part that lead to it."""

    place: Node
    fed_by: tuple["Branch", ...]

    @property
    def rows(self) -> int:
        return sum(branch.rows for branch in self.fed_by) or 1

    def places(self) -> Iterator[Node]:
        for branch in self.fed_by:
            yield from branch.places()
        yield self.place


@dataclass(frozen=True, slots=True)
class Part:
    stage: str
    rounds: range
    last_round: int
    """The last round of the whole stage, which may lie beyond this part."""
    branches: tuple[Branch, ...]

    def places(self) -> list[Node]:
        """Returns the part's matches by round, and then from the top."""
        found = (place for branch in self.branches for place in branch.places())
        return sorted(found, key=lambda place: place.slot)


def parts_of(rounds: Sequence[Sequence[Node]]) -> Iterator[Part]:
    """Yields a stage's parts: the early rounds from top to bottom, and then the later ones."""
    shown = _worth_showing(rounds)
    if not shown:
        return
    first = min(shown)
    for start in range(first.round, len(rounds) + 1, MOST_COLUMNS):
        end = min(start + MOST_COLUMNS - 1, len(rounds))
        span = range(max(first.round, min(start, end - _LAST_COLUMNS + 1)), end + 1)
        within = {slot: place for slot, place in shown.items() if slot.round in span}
        branches = [_branch(place, within) for slot, place in within.items() if slot.round == end]
        for group in _packed(branches):
            yield Part(first.stage, span, len(rounds), group)


def _worth_showing(rounds: Sequence[Sequence[Node]]) -> dict[Slot, Node]:
    """Returns the matches to draw. Someone with a bye first appears where they have an opponent."""
    shown: dict[Slot, Node] = {}
    for place in (place for places in rounds for place in places):
        is_match = Vacancy.EMPTY not in (place.first, place.second)
        if is_match or any(feed.slot in shown for feed in place.feeds):
            shown[place.slot] = place
    return shown


def _branch(place: Node, within: dict[Slot, Node]) -> Branch:
    earlier = (within[feed.slot] for feed in place.feeds if feed.slot in within)
    return Branch(place, tuple(_branch(each, within) for each in earlier))


def _packed(branches: Sequence[Branch]) -> list[tuple[Branch, ...]]:
    groups: list[tuple[Branch, ...]] = []
    for branch in branches:
        if groups and sum(each.rows for each in groups[-1]) + branch.rows <= MOST_ROWS:
            groups[-1] += (branch,)
        else:
            groups.append((branch,))
    return groups
