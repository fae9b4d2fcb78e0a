"""A league: divisions in which everyone meets once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.tournaments import history, places
from bot.tournaments.competition import Competition, Pairing, Slot, Standing, division_stage

TIE_BREAKS = ("points", "head_to_head", "point_difference")

USUAL_DIVISION = 6
_FOR_A_WIN = 3
_FOR_A_PLAYED_LOSS = 1


def division_sizes(entrants: int) -> list[int]:
    """Returns sizes as near six as can be (so from four to eight), the larger first."""
    count = max(1, (entrants + USUAL_DIVISION // 2) // USUAL_DIVISION)
    size, larger = divmod(entrants, count)
    return [size + (division < larger) for division in range(count)]


def next_pairings(competition: Competition) -> tuple[Pairing, ...]:
    stored = {pairing.slot for pairing in competition.pairings}
    gone, drawn = history.withdrawn(competition), set(history.drawn(competition))
    return tuple(
        fixture
        for division, members in _divisions(competition).items()
        for fixture in _fixtures(division, members, drawn)
        if fixture.slot not in stored and gone.isdisjoint(history.players(fixture))
    )


def standings(competition: Competition) -> tuple[Standing, ...]:
    return tuple(
        row
        for division, members in _divisions(competition).items()
        for row in _table(competition, division, members)
    )


def _divisions(competition: Competition) -> dict[int, list[int]]:
    divisions: dict[int, list[int]] = {}
    for entrant in sorted(competition.entrants, key=lambda each: (each.division, each.seed)):
        divisions.setdefault(entrant.division, []).append(entrant.id)
    return divisions


def _fixtures(division: int, members: Sequence[int], drawn: set[int]) -> Iterator[Pairing]:
    """A latecomer's matches come after the drawn rounds, which therefore never change."""
    rounds = schedule([each for each in members if each in drawn])
    for index, member in enumerate(members):
        if member not in drawn:
            rounds += [[(earlier, member)] for earlier in members[:index]]
    for round_number, seats in enumerate(rounds, 1):
        pairs = [(a, b) for a, b in seats if a is not None and b is not None]
        for number, (first, second) in enumerate(pairs, 1):
            yield Pairing(Slot(division_stage(division), round_number, number), first, second)


def _table(competition: Competition, division: int, members: Sequence[int]) -> Iterator[Standing]:
    stage, gone = division_stage(division), history.withdrawn(competition)
    settled = [each for each in competition.pairings if each.slot.stage == stage and each.result]
    # Withdrawing forfeits the remaining fixtures, so losses by forfeit do not count as kept.
    kept = history.wins(settled) + _played_losses(settled)
    annulled = {each for each in members if each in gone and 2 * kept[each] < len(members) - 1}
    counted = [each for each in settled if annulled.isdisjoint(history.players(each))]

    wins, losses, played = history.wins(counted), history.losses(counted), _played_losses(counted)
    points = {each: _FOR_A_WIN * wins[each] + _FOR_A_PLAYED_LOSS * played[each] for each in members}
    between = places.head_to_head(points, counted, only_if_all_met=False)
    difference = _point_differences(counted)
    figures = {each: (points[each], between[each], difference[each]) for each in members}
    merits = {each: (each not in annulled, *figures[each]) for each in members}
    for entrant, place in places.ranked(merits, gone):
        tie_breaks = tuple(zip(TIE_BREAKS, figures[entrant], strict=True))
        yield Standing(entrant, place, wins[entrant], losses[entrant], tie_breaks, division)


def _played_losses(pairings: Sequence[Pairing]) -> Counter[int]:
    return history.losses(pairing for pairing in pairings if not history.is_unplayed(pairing))


def _point_differences(pairings: Sequence[Pairing]) -> Counter[int]:
    differences: Counter[int] = Counter()
    for pairing in pairings:
        if pairing.result and pairing.second is not None:
            first, second = pairing.result.points
            differences[pairing.first] += first - second
            differences[pairing.second] += second - first
    return differences


def round_count(entrants: int) -> int:
    return entrants - 1 + entrants % 2


def schedule(entrants: Sequence[int]) -> list[list[tuple[int | None, int | None]]]:
    """Returns each round's pairs, by the circle method. In an odd field, None is the empty seat.

    The first two entrants meet last.
    """
    seats: list[int | None] = [*entrants, *[None] * (len(entrants) % 2)]
    rounds = []
    for _ in range(len(seats) - 1):
        rounds.append([(seats[i], seats[-1 - i]) for i in range(len(seats) // 2)])
        seats.insert(1, seats.pop())
    return rounds
