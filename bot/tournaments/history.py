"""What a tournament's pairings and results say, whatever its format."""

from collections import Counter
from collections.abc import Iterable

from bot.tournaments.competition import Competition, Kind, Pairing, Result, Slot


def players(pairing: Pairing) -> tuple[int, ...]:
    return (pairing.first,) if pairing.second is None else (pairing.first, pairing.second)


def winner(pairing: Pairing) -> int | None:
    return pairing.result.winner if pairing.result else None


def losers(pairing: Pairing) -> tuple[int, ...]:
    if pairing.result is None:
        return ()
    return tuple(player for player in players(pairing) if player != pairing.result.winner)


def is_unplayed(pairing: Pairing) -> bool:
    """Whether it was settled without a contest: a bye or a forfeit."""
    return pairing.result is not None and pairing.result.kind not in (Kind.PLAYED, Kind.ADJUDICATED)


def bye(slot: Slot, entrant: int, is_final: bool = False) -> Pairing:
    return Pairing(slot, entrant, None, Result(Kind.BYE, entrant), is_final)


def wins(pairings: Iterable[Pairing]) -> Counter[int]:
    return Counter(won for pairing in pairings if (won := winner(pairing)) is not None)


def losses(pairings: Iterable[Pairing]) -> Counter[int]:
    return Counter(loser for pairing in pairings for loser in losers(pairing))


def byes(pairings: Iterable[Pairing]) -> Counter[int]:
    return Counter(pairing.first for pairing in pairings if pairing.second is None)


def meetings(pairings: Iterable[Pairing]) -> Counter[tuple[int, int]]:
    """Returns how often two entrants have been paired, in either order."""
    met: Counter[tuple[int, int]] = Counter()
    for pairing in pairings:
        if pairing.second is not None:
            met[pairing.first, pairing.second] += 1
            met[pairing.second, pairing.first] += 1
    return met


def by_seed(competition: Competition) -> list[int]:
    return [entrant.id for entrant in sorted(competition.entrants, key=lambda each: each.seed)]


def drawn(competition: Competition) -> list[int]:
    """Returns those who were in the draw, by seed."""
    late = {entrant.id for entrant in competition.entrants if entrant.late}
    return [entrant for entrant in by_seed(competition) if entrant not in late]


def missed_rounds(competition: Competition) -> list[tuple[int, int]]:
    """Returns each round that someone missed by entering late or being away, with their ID."""
    paired = {(each.slot.round, side) for each in competition.pairings for side in players(each)}
    return [
        (number, entrant.id)
        for entrant in competition.entrants
        for number in range(1, entrant.first_round)
        if (number, entrant.id) not in paired
    ]


def withdrawn(competition: Competition) -> set[int]:
    return {entrant.id for entrant in competition.entrants if entrant.withdrawn}


def latest_round(competition: Competition) -> int:
    return max((pairing.slot.round for pairing in competition.pairings), default=0)


def has_open_match(competition: Competition) -> bool:
    return any(pairing.result is None for pairing in competition.pairings)
