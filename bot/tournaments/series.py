"""The player of the year: what each event is worth, and the ranking that a series adds up to."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.tournaments import formats, history, places
from bot.tournaments.competition import Competition


class Score(NamedTuple):
    points: int
    is_title: bool


@dataclass(frozen=True, slots=True)
class SeriesRow:
    player: int
    place: int
    points: int
    titles: int
    played: int
    """The number of events in which they scored."""
    by_event: tuple[int | None, ...]
    """Their points in each event, or None where they played no match."""


def scores(competition: Competition) -> dict[int, Score]:
    """Returns a finished event's scores by entrant, for those who played a match in it.

    Each has 1, and 1 more for every entrant placed below them. Places run through the divisions.
    """
    ranks = {row.entrant: (row.division, row.place) for row in formats.standings(competition)}
    order, champions = sorted(ranks.values()), formats.champions(competition)
    played = {
        entrant
        for pairing in competition.pairings
        if pairing.result and not history.is_unplayed(pairing)
        for entrant in history.players(pairing)
    }
    return {
        entrant: Score(1 + len(order) - bisect_right(order, rank), entrant in champions)
        for entrant, rank in ranks.items()
        if entrant in played
    }


def ranking(events: Sequence[Mapping[int, Score]]) -> list[SeriesRow]:
    """Adds up each event's scores by player. Ties go to more titles, then to fewer events."""
    merits: dict[int, tuple[int, int, int]] = {}
    for event in events:
        for player, score in event.items():
            points, titles, fewer = merits.get(player, (0, 0, 0))
            merits[player] = points + score.points, titles + score.is_title, fewer - 1
    rows = []
    for player, place in places.ranked(merits):
        points, titles, fewer = merits[player]
        by_event = tuple(event[player].points if player in event else None for event in events)
        rows.append(SeriesRow(player, place, points, titles, -fewer, by_event))
    return rows
