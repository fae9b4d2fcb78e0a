"""Lives: Swiss pairing by losses, until only one entrant has a life left."""

from bot.tournaments import history, matching, places
from bot.tournaments.competition import Competition, Pairing, Standing

TIE_BREAKS = ("lives_left", "round_reached")


def lives_left(competition: Competition) -> dict[int, int]:
    """Returns each entrant's lives. A missed round costs one, and whoever has withdrawn has none.

    Lives are always counted afresh, so a corrected result can bring an entrant back for the next
    round, or show that one was already out. Losing to someone who was out costs no life; otherwise
    a correction could put out the last entrant standing.
    """
    left, _ = _count(competition)
    return left


def next_pairings(competition: Competition) -> tuple[Pairing, ...]:
    if history.has_open_match(competition):
        return ()
    left = lives_left(competition)
    field = {row.entrant: left[row.entrant] for row in standings(competition) if left[row.entrant]}
    if len(field) < 2:
        return ()
    return matching.pair_round(competition, field, allow_rematches=True)


def standings(competition: Competition) -> tuple[Standing, ...]:
    wins, losses = history.wins(competition.pairings), history.losses(competition.pairings)
    left, reached = _count(competition)
    latest = history.latest_round(competition)
    merits = {each: (lives, latest if lives else reached[each]) for each, lives in left.items()}
    return tuple(
        Standing(
            entrant,
            place,
            wins[entrant],
            losses[entrant],
            tuple(zip(TIE_BREAKS, merits[entrant], strict=True)),
        )
        for entrant, place in places.ranked(merits)
    )


def round_count(entrants: int, lives: int) -> int:
    """Estimates the rounds needed if neighbours in the table always win and lose in turn."""
    field, rounds = [lives] * entrants, 0
    while len(field) > 1:
        rounds += 1
        for first in range(0, len(field) - 1, 2):
            field[first + rounds % 2] -= 1
        field = sorted(filter(None, field), reverse=True)
    return rounds


def _count(competition: Competition) -> tuple[dict[int, int], dict[int, int]]:
    """Returns each entrant's lives, and the last round that they entered with any."""
    left = dict.fromkeys(history.by_seed(competition), competition.lives)
    reached = dict.fromkeys(left, 0)
    missed = sorted(history.missed_rounds(competition))
    for number in range(1, history.latest_round(competition) + 1):
        for pairing in (each for each in competition.pairings if each.slot.round == number):
            alive = [entrant for entrant in history.players(pairing) if left[entrant]]
            reached |= dict.fromkeys(alive, number)
            if len(alive) == 2:
                for loser in history.losers(pairing):
                    left[loser] -= 1
        for absent in (entrant for when, entrant in missed if when == number):
            left[absent] = max(left[absent] - 1, 0)
    return left | dict.fromkeys(history.withdrawn(competition), 0), reached
