"""Finds the large mistakes that can be explained in plain words. It runs in a worker."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.engine import sage
from bot.engine.grading import Choice, answers_to
from bot.engine.verdicts import Candidate, Chances, CubeVerdict
from bot.rules.explaining import contrasts
from bot.rules.explaining.contrasts import Fact
from bot.rules.match import Match
from bot.rules.plays import Play

LARGE = 0.15
"""The equity that a large mistake loses: about twice what a strong player calls a blunder."""

# A match score can make a cube action right at any odds. These are the winning chances at which
# the odds alone explain it.
_TAKE_POINT = 0.25
_EVEN = 0.5
_WELL_AHEAD = 0.65
_MANY_GAMMONS = 0.25


@dataclass(frozen=True, slots=True)
class PlayMistake:
    made: Candidate
    best: Candidate
    drawbacks: list[Fact]
    """What is wrong with the play that was made."""
    merits: list[Fact]
    """What is good about the best play."""


class CubeFlaw(StrEnum):
    MISSED_DOUBLE = auto()
    EARLY_DOUBLE = auto()
    TOO_GOOD = auto()
    BAD_TAKE = auto()
    BAD_PASS = auto()
    BAD_BEAVER = auto()
    MISSED_BEAVER = auto()


@dataclass(frozen=True, slots=True)
class CubeMistake:
    choice: Choice
    flaw: CubeFlaw
    chances: Chances
    """The chances of the player who chose."""


Mistake = PlayMistake | CubeMistake


def find(match: Match, choice: Play | Choice) -> Mistake | None:
    if isinstance(choice, Play):
        return _in_play(match, choice)
    verdict = sage.judge_cube(match)
    if in_cube_action(verdict, choice):
        verdict = sage.confirm_cube(match, verdict)
    return in_cube_action(verdict, choice)


def _in_play(match: Match, play: Play) -> PlayMistake | None:
    assert match.roll is not None
    glanced = sage.rank_plays(match, match.roll, deep=False)
    (best, *_), made = sage.judge_play(match, glanced, play.result)
    if best.equity - made.equity < LARGE:
        return None
    drawbacks = contrasts.drawbacks(match.position, play.result, best.play.result)
    merits = contrasts.merits(match.position, best.play.result, play.result)
    if not drawbacks and not merits:
        return None
    return PlayMistake(replace(made, play=play), best, drawbacks, merits)


def in_cube_action(verdict: CubeVerdict, choice: Choice) -> CubeMistake | None:
    answers = answers_to(verdict)
    chances = verdict.chances.swapped() if choice in answers else verdict.chances
    if choice is Choice.BEAVER:
        flaw, loss = CubeFlaw.BAD_BEAVER, verdict.beaver - verdict.double
        plain = chances.win < _EVEN or chances.lose_gammon > _MANY_GAMMONS
    elif choice in answers and verdict.should_beaver:
        flaw, loss = CubeFlaw.MISSED_BEAVER, answers[choice] - verdict.beaver
        plain = chances.win >= _TAKE_POINT
    elif choice is Choice.TAKE:
        flaw, loss = CubeFlaw.BAD_TAKE, verdict.take - verdict.drop
        plain = chances.win < _TAKE_POINT or chances.lose_gammon > _MANY_GAMMONS
    elif choice is Choice.PASS:
        flaw, loss = CubeFlaw.BAD_PASS, verdict.drop - verdict.take
        plain = chances.win >= _TAKE_POINT
    elif choice is Choice.NO_DOUBLE:
        flaw, loss = CubeFlaw.MISSED_DOUBLE, verdict.double - verdict.no_double
        plain = chances.win >= _WELL_AHEAD
    elif verdict.should_take:
        flaw, loss = CubeFlaw.EARLY_DOUBLE, verdict.no_double - verdict.double
        plain = chances.win < _WELL_AHEAD
    else:
        flaw, loss = CubeFlaw.TOO_GOOD, verdict.no_double - verdict.drop
        plain = chances.gammon > _MANY_GAMMONS
    return CubeMistake(choice, flaw, chances) if plain and loss >= LARGE else None
