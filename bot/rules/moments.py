"""A match as the moments that someone stepping through it stops at."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from bot.rules.events import Doubled, Event, GameWon, Played, Took, evolve
from bot.rules.match import Match

Told = Played | Doubled | Took | GameWon


class Moment(NamedTuple):
    match: Match
    """As it stood just before."""
    event: Told


def moments_of(match: Match, log: Iterable[Event]) -> list[Moment]:
    moments = []
    for event in log:
        if isinstance(event, Told):
            moments.append(Moment(replace(match, resignation=None), event))
        match = evolve(match, event)
    return moments
