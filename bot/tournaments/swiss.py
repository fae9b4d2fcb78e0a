"""Swiss: a fixed number of rounds, each between entrants with as many wins as can be."""

from collections.abc import Sequence

from bot.tournaments import history, league, matching, places
from bot.tournaments.competition import Competition, Pairing, Standing

TIE_BREAKS = ("head_to_head", "buchholz_cut", "buchholz")

# Pairing so few round by round often leaves no way to go on without a rematch.
_LARGEST_ROUND_ROBIN = 6


def round_count(entrants: int, rounds: int | None) -> int:
    everyone = league.round_count(entrants)
    if rounds is not None:
        return min(rounds, everyone)
    return everyone if entrants <= _LARGEST_ROUND_ROBIN else (entrants - 1).bit_length() + 1


def total_rounds(competition: Competition) -> int:
    return round_count(_starters(competition), competition.rounds)


def next_pairings(competition: Competition) -> tuple[Pairing, ...]:
    round_number = history.latest_round(competition) + 1
    if history.has_open_match(competition) or round_number > total_rounds(competition):
        return ()
    present = {
        entrant.id
        for entrant in competition.entrants
        if not entrant.withdrawn and entrant.first_round <= round_number
    }
    if len(present) < 2:
        return ()
    wins = {row.entrant: row.wins for row in standings(competition) if row.entrant in present}
    return _scheduled(competition, round_number, list(wins)) or matching.pair_round(
        competition, wins, allow_rematches=False
    )


def late_entry_round(competition: Competition) -> int | None:
    paired, total = history.latest_round(competition), total_rounds(competition)
    done = paired - history.has_open_match(competition)
    return paired + 1 if 2 * done < total and paired < total else None


def standings(competition: Competition) -> tuple[Standing, ...]:
    pairings, rounds = competition.pairings, history.latest_round(competition)
    won, losses = history.wins(pairings), history.losses(pairings)
    losses.update(entrant for _, entrant in history.missed_rounds(competition))
    wins = {entrant: won[entrant] for entrant in history.by_seed(competition)}
    between = places.head_to_head(wins, pairings, only_if_all_met=True)

    opposition: dict[int, list[int]] = {entrant: [] for entrant in wins}
    for pairing in pairings:
        if pairing.second is not None and not history.is_unplayed(pairing):
            opposition[pairing.first].append(wins[pairing.second])
            opposition[pairing.second].append(wins[pairing.first])

    merits = {}
    for entrant, faced in opposition.items():
        # An unplayed round counts as an opponent with the entrant's own wins.
        scores = faced + [wins[entrant]] * (rounds - len(faced))
        cut = sum(scores) - min(scores, default=0)
        merits[entrant] = wins[entrant], between[entrant], cut, sum(scores)
    return tuple(
        Standing(
            entrant,
            place,
            wins[entrant],
            losses[entrant],
            tuple(zip(TIE_BREAKS, merits[entrant][1:], strict=True)),
        )
        for entrant, place in places.ranked(merits, history.withdrawn(competition))
    )


def _starters(competition: Competition) -> int:
    return len(history.drawn(competition))


def _scheduled(
    competition: Competition, round_number: int, field: Sequence[int]
) -> tuple[Pairing, ...]:
    """Returns a small field's round-robin round, unless comings and goings have made it break a
    rule."""
    starters = _starters(competition)
    rounds = league.round_count(starters)
    if starters > _LARGEST_ROUND_ROBIN or total_rounds(competition) < rounds:
        return ()
    # A late entrant takes the empty seat of an odd field.
    seats = history.by_seed(competition)[: rounds + 1]
    met = history.meetings(competition.pairings)
    pairs = [
        (first, second)
        for first, second in league.schedule(seats)[round_number - 1]
        if first is not None and second is not None and first in field and second in field
    ]
    resting = [entrant for entrant in field if not any(entrant in pair for pair in pairs)]
    if len(resting) > 1 or any(met[pair] for pair in pairs):
        return ()
    if resting and resting[0] not in matching.due_a_bye(competition, field):
        return ()
    return matching.numbered(round_number, pairs, resting)
