"""Who goes up and who goes down at the end of a league's season."""

from bot.tournaments import history, league
from bot.tournaments.competition import Competition
from bot.tournaments.divisions import Finish
from bot.tournaments.draw import lot

_MOVING = 2
_FEWEST_FOR_TWO = 5
"""Beside a division with fewer members than this, only one moves each way."""


def finishes(competition: Competition) -> dict[int, Finish]:
    """Returns how each entrant finishes, as the table now stands.

    As many go down from a division as come up to it, so one stays up for each place that nobody
    below has earned.
    """
    tables, gone = _tables(competition), history.withdrawn(competition)
    played = {
        entrant
        for pairing in competition.pairings
        if pairing.result and not history.is_unplayed(pairing)
        for entrant in history.players(pairing)
    }
    found, coming_up = {}, 0
    for division, members in sorted(tables.items(), reverse=True):
        safe = members[: len(members) - coming_up]
        smaller = min(len(members), len(tables.get(division - 1, ())))
        places = _MOVING if smaller >= _FEWEST_FOR_TWO else min(smaller, 1)
        going_up = [each for each in safe if each in played and each not in gone][:places]
        for rank, entrant in enumerate(members, 1):
            earned = division - (entrant in going_up) + (entrant not in safe)
            found[entrant] = Finish(division, rank, len(members), entrant in played, earned)
        coming_up = len(going_up)
    return found


def moves(competition: Competition) -> dict[int, int]:
    """Returns 1 for each entrant who goes up, and -1 for each who goes down, in table order."""
    in_order = sorted(finishes(competition).items(), key=lambda item: item[1])
    return {each: end.division - end.earned for each, end in in_order if end.earned != end.division}


def _tables(competition: Competition) -> dict[int, list[int]]:
    """Returns each division in order. Lots part those who are level, and leavers come last."""
    joined = sorted(entrant.id for entrant in competition.entrants)
    lots = {each: lot(competition.secret, number) for number, each in enumerate(joined, 1)}
    gone, rows = history.withdrawn(competition), league.standings(competition)
    tables: dict[int, list[int]] = {}
    for row in sorted(rows, key=lambda row: (row.entrant in gone, row.place, lots[row.entrant])):
        tables.setdefault(row.division, []).append(row.entrant)
    return tables
