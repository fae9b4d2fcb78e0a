"""Lots, seeds and divisions, and the divisions earned for the next season.

Anyone can check the lots once the tournament's secret is revealed.
"""

import hashlib
import hmac
import struct
from collections.abc import Mapping, Sequence
from itertools import groupby, islice
from math import inf
from types import MappingProxyType

from bot.tournaments import history, league
from bot.tournaments.competition import FEWEST_ENTRANTS, Competition, Entrant, Format

_MOVING = 2
"""How many go up from a division, and how many down."""


def draw(
    format: Format,
    ids: Sequence[int],
    ratings: Mapping[int, float] | None,
    secret: bytes,
    last_season: Mapping[int, int] = MappingProxyType({}),
) -> tuple[Entrant, ...]:
    """Returns the entrants by seed: by rating and then by `lot`, with the unrated last.

    `ids` are in the order of joining, which numbers them from 1 for their lots. `last_season` gives
    the division that each returning member of a league has earned.
    """
    rated = ratings or {}
    lots = {each: lot(secret, number) for number, each in enumerate(ids, 1)}
    seeded = sorted(ids, key=lambda each: (-rated.get(each, -inf), lots[each]))
    divisions = _divide(seeded, last_season) if format is Format.LEAGUE else {}
    return tuple(
        Entrant(entrant, seed, division=divisions.get(entrant, 1))
        for seed, entrant in enumerate(seeded, 1)
    )


def earned_divisions(competition: Competition) -> dict[int, int]:
    """Returns next season's divisions: two go up, and two go down with whoever withdrew. A shared
    place is settled by seed."""
    gone, table = history.withdrawn(competition), league.standings(competition)
    bottom = max((row.division for row in table), default=1)
    earned = {}
    for division, rows in groupby(table, lambda row: row.division):
        members = sorted((row.entrant for row in rows), key=lambda each: each in gone)
        for index, entrant in enumerate(members):
            if entrant in gone or index >= len(members) - _MOVING:
                earned[entrant] = min(division + 1, bottom)
            else:
                earned[entrant] = max(division - 1, 1) if index < _MOVING else division
    return earned


def _divide(seeded: Sequence[int], last_season: Mapping[int, int]) -> dict[int, int]:
    """Keeps earned divisions, but joins one too small to its neighbour and splits one too large."""

    def earned(entrant: int) -> float:
        return last_season.get(entrant, inf)

    groups: list[list[int]] = []
    for _, members in groupby(sorted(seeded, key=earned), earned):
        if not groups or len(groups[-1]) >= FEWEST_ENTRANTS:
            groups.append([])
        groups[-1] += members
    if len(groups) > 1 and len(groups[-1]) < FEWEST_ENTRANTS:
        groups[-2:] = [groups[-2] + groups[-1]]

    sizes = [size for group in groups for size in league.division_sizes(len(group))]
    queue = (entrant for group in groups for entrant in group)
    return {
        entrant: division
        for division, size in enumerate(sizes, 1)
        for entrant in islice(queue, size)
    }


def lot(secret: bytes, number: int) -> bytes:
    """Returns the HMAC-SHA256 of `seed:N`, keyed by the secret. The lowest lot comes first."""
    return hmac.digest(secret, f"seed:{number}".encode(), "sha256")


def round_lots(secret: bytes, round_number: int, count: int) -> tuple[int, ...]:
    """Returns the SHAKE-256 of the secret and `round:N`, as big-endian 32-bit numbers."""
    stream = hashlib.shake_256(secret + f"round:{round_number}".encode()).digest(4 * count)
    return struct.unpack(f">{count}I", stream)
