"""The engine's best practical level, as short jobs so that a caller can show progress.

Run `plan` in a worker, then each of its steps in a worker, and give their results to `combine`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from bot.engine import sage
from bot.engine.verdicts import Advice, Candidate, CubeVerdict, Depth, merged
from bot.rules.match import Match

DEEPEST = Depth.FOUR_PLY
_PLAYS = 4
_WITHIN = 0.08

Finding = Candidate | CubeVerdict


@dataclass(frozen=True, slots=True)
class Plan:
    advice: Advice
    """The ordinary advice, which the steps improve on."""
    steps: list[Callable[[], Finding]]
    """There are no steps where the advice is exact already, or no play is legal."""


def plan(match: Match) -> Plan:
    advice = sage.advise(match)
    if depth_of(advice) in (Depth.EXACT, None):
        return Plan(advice, [])
    if isinstance(advice, CubeVerdict):
        return Plan(advice, [partial(sage.search_cube, match, DEEPEST)])
    close = [each for each in advice[2:_PLAYS] if advice[0].equity - each.equity < _WITHIN]
    plays = [each.play for each in advice[:2] + close]
    return Plan(advice, [partial(sage.search_play, match, play, DEEPEST) for play in plays])


def combine(planned: Plan, findings: Sequence[Finding]) -> Advice:
    if isinstance(planned.advice, CubeVerdict):
        return next((each for each in findings if isinstance(each, CubeVerdict)), planned.advice)
    return merged(planned.advice, [each for each in findings if isinstance(each, Candidate)])


def depth_of(advice: Advice) -> Depth | None:
    """Returns what judged the cube or the best play. None where there is no legal play."""
    if isinstance(advice, CubeVerdict):
        return advice.depth
    return advice[0].depth if advice else None
