"""Which blots the opponent can hit, and with how many rolls."""

from itertools import combinations
from typing import NamedTuple

from bot.rules.dice import Roll
from bot.rules.plays import legal_plays
from bot.rules.position import BAR, OFF, Position

FACES = range(1, 7)


class Shots(NamedTuple):
    rolls: int
    """How many of the 36 rolls have a legal play that hits."""
    blots: tuple[int, ...]
    """The points that some roll hits, in their owner's numbering."""


def shots_at(position: Position) -> Shots:
    """Returns the danger to the mover, if their turn ended here."""
    if not position.has_contact or 1 not in position.mover[1:BAR]:
        return Shots(0, ())
    theirs = position.swapped()
    hits = [_hit_by_doubles(theirs, die) for die in FACES]
    for low, high in combinations(FACES, 2):
        plays = legal_plays(theirs, Roll(high, low))
        hits += 2 * [{step.end for play in plays for step in play.steps if step.hit}]
    blots = sorted({BAR - point for points in hits for point in points}, reverse=True)
    return Shots(sum(map(bool, hits)), tuple(blots))


def _hit_by_doubles(position: Position, die: int) -> set[int]:
    """Doubles can have thousands of plays, so this follows each checker on its own instead."""
    hit, moves = set(), 4
    while position.mover[BAR] and moves:
        if position.objection(BAR, die):
            return set()
        step = position.step(BAR, die)
        if step.hit:
            hit.add(step.end)
        position, moves = position.after(step), moves - 1
    for start in (point for point in range(1, BAR) if position.mover[point]):
        for end in range(start - die, OFF, -die)[:moves]:
            defenders = position.opponent[BAR - end]
            if defenders > 1:
                break
            if defenders:
                hit.add(end)
    return hit
