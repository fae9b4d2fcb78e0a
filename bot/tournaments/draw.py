"""Lots and seeds.

Anyone can check the lots once the tournament's secret is revealed.
"""

import hashlib
import hmac
import struct
from collections.abc import Mapping, Sequence
from math import inf
from types import MappingProxyType

from bot.tournaments.competition import Entrant, Format
from bot.tournaments.divisions import Finish, divide


def draw(
    format: Format,
    ids: Sequence[int],
    ratings: Mapping[int, float] | None,
    secret: bytes,
    last_season: Mapping[int, Finish] = MappingProxyType({}),
    placed: Mapping[int, int] = MappingProxyType({}),
) -> tuple[Entrant, ...]:
    """Returns the entrants by seed: by rating and then by `lot`, with the unrated last.

    `ids` are in the order of joining, which numbers them from 1 for their lots. A league's
    divisions follow from `last_season`, and from where an organiser has `placed` people.
    """
    rated = ratings or {}
    lots = {each: lot(secret, number) for number, each in enumerate(ids, 1)}
    seeded = sorted(ids, key=lambda each: (-rated.get(each, -inf), lots[each]))
    divisions = divide(seeded, last_season, placed) if format is Format.LEAGUE else {}
    return tuple(
        Entrant(entrant, seed, division=divisions.get(entrant, 1))
        for seed, entrant in enumerate(seeded, 1)
    )


def lot(secret: bytes, number: int) -> bytes:
    """Returns the HMAC-SHA256 of `seed:N`, keyed by the secret. The lowest lot comes first."""
    return hmac.digest(secret, f"seed:{number}".encode(), "sha256")


def round_lots(secret: bytes, round_number: int, count: int) -> tuple[int, ...]:
    """Returns the SHAKE-256 of the secret and `round:N`, as big-endian 32-bit numbers."""
    stream = hashlib.shake_256(secret + f"round:{round_number}".encode()).digest(4 * count)
    return struct.unpack(f">{count}I", stream)
