"""From each entrant's merit to places in a table."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby

from bot.tournaments import history
from bot.tournaments.competition import Pairing


def ranked(
    merits: Mapping[int, tuple[int, ...]], withdrawn: Collection[int] = ()
) -> Iterator[tuple[int, int]]:
    """Yields each entrant and their place, best first. Equals share a place, in the order given.

    An entrant who has withdrawn keeps their results, but first place goes to those who stayed.
    """
    best = max((merit for each, merit in merits.items() if each not in withdrawn), default=None)

    def key(entrant: int) -> tuple[bool, tuple[int, ...]]:
        return merits[entrant] == best and entrant not in withdrawn, merits[entrant]

    place = 1
    for _, group in groupby(sorted(merits, key=key, reverse=True), key):
        equals = list(group)
        yield from ((entrant, place) for entrant in equals)
        place += len(equals)


def head_to_head(
    scores: Mapping[int, int], pairings: Sequence[Pairing], *, only_if_all_met: bool
) -> dict[int, int]:
    """Returns each entrant's wins against those on the same score."""
    tied: defaultdict[int, list[int]] = defaultdict(list)
    for entrant, score in scores.items():
        tied[score].append(entrant)
    between = [
        pairing
        for pairing in pairings
        if pairing.result
        and pairing.second is not None
        and scores[pairing.first] == scores[pairing.second]
    ]
    wins, met = history.wins(between), history.meetings(between)
    counted: dict[int, int] = {}
    for group in tied.values():
        applies = not only_if_all_met or all(met[a, b] for a in group for b in group if a != b)
        counted |= {entrant: wins[entrant] if applies else 0 for entrant in group}
    return counted
