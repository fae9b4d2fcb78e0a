"""Pairing one round of a Swiss or lives tournament, by maximum-weight matching."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.tournaments import history
from bot.tournaments.competition import MAIN, Competition, Pairing, Slot
from bot.tournaments.draw import round_lots


def due_a_bye(competition: Competition, field: Sequence[int]) -> list[int]:
    """Returns who may have the next bye. A second comes only when everyone left has had one."""
    byes = history.byes(competition.pairings)
    fewest = min(byes[entrant] for entrant in field)
    return [entrant for entrant in field if byes[entrant] == fewest]


def pair_round(
    competition: Competition, scores: Mapping[int, int], *, allow_rematches: bool
) -> tuple[Pairing, ...]:
    """Returns the next round for the entrants in `scores`, who are best placed first; or none, if
    stuck.

    It seeks the fewest rematches, then the lowest-placed bye, then the smallest squared differences
    in score, and then draws lots.
    """
    import rustworkx

    field, score = list(scores), list(scores.values())
    size = len(field)
    round_number = history.latest_round(competition) + 1
    met = history.meetings(competition.pairings)
    lots = round_lots(competition.secret, round_number, size * (size - 1) // 2)

    # One unit of each cost outweighs all the lesser costs of a whole round.
    gap_cost = size << 32
    bye_cost = gap_cost * size * ((max(score) - min(score)) ** 2 + 1)
    rematch_cost = bye_cost * (size + 1)
    ceiling = rematch_cost * (max(met.values(), default=0) + 1)

    edges = []
    for (a, b), lot in zip(combinations(range(size), 2), lots, strict=True):
        times = met.get((field[a], field[b]), 0)
        if allow_rematches or not times:
            cost = times * rematch_cost + (score[a] - score[b]) ** 2 * gap_cost + lot
            edges.append((a, b, ceiling - cost))
    if size % 2:
        # Whoever is matched with one more node has the bye.
        for entrant in due_a_bye(competition, field):
            a = field.index(entrant)
            edges.append((a, size, ceiling - (size - a) * bye_cost))

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size + size % 2))
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matched) < size:
        return ()
    pairs = sorted((min(pair), max(pair)) for pair in matched)
    return numbered(
        round_number,
        [(field[a], field[b]) for a, b in pairs if b < size],
        [field[a] for a, b in pairs if b == size],
    )


def numbered(
    round_number: int, pairs: Sequence[tuple[int, int]], resting: Sequence[int]
) -> tuple[Pairing, ...]:
    """Returns a round's matches in the order given, and then its bye."""
    slots = (Slot(MAIN, round_number, n + 1) for n in range(len(pairs) + len(resting)))
    matches = [Pairing(next(slots), first, second) for first, second in pairs]
    return (*matches, *(history.bye(next(slots), entrant) for entrant in resting))
