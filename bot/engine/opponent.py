"""How the computer decides. It is given the match and nothing else, so it cannot know the dice."""

from dataclasses import replace
from enum import StrEnum, auto
from random import Random

from bot.engine import sage
from bot.engine.verdicts import SAME_EQUITY
from bot.rules import actions
from bot.rules.match import Match, Phase
from bot.rules.position import CHECKERS, OFF


class Strength(StrEnum):
    BEGINNER = auto()
    INTERMEDIATE = auto()
    ADVANCED = auto()
    EXPERT = auto()


# The spread of the error in each judgement of equity. A weak level thus mistakes a play for the
# best more often the nearer it is to the best, and hardly ever makes an absurd one.
_MISJUDGEMENT = {
    Strength.BEGINNER: 0.16,
    Strength.INTERMEDIATE: 0.07,
    Strength.ADVANCED: 0.025,
    Strength.EXPERT: 0.0,
}
# It accepts a resignation that is this little short of what playing on is worth.
_COURTESY = 0.02


def decide(match: Match, strength: Strength, seed: int) -> actions.Action:
    random = Random(seed)

    def misjudged(equity: float) -> float:
        return random.gauss(equity, _MISJUDGEMENT[strength])

    if match.phase is Phase.BETWEEN:
        return actions.NextGame()
    if match.resignation:
        return actions.AnswerResignation(_is_enough(match))
    if match.roll:
        ranked = sage.rank_plays(match, match.roll, deep=strength is Strength.EXPERT)
        best = ranked[0]
        decided = best.equity - ranked[-1].equity < SAME_EQUITY
        if not decided and best.play.result.mover[OFF] < CHECKERS:
            best = max(ranked, key=lambda each: misjudged(each.equity))
        return actions.Move(str(best.play))
    verdict = sage.judge_cube(match, deep=strength is Strength.EXPERT)
    verdict = replace(verdict, take=misjudged(verdict.take))
    if match.phase is Phase.DOUBLED:
        return (
            actions.Beaver() if verdict.should_beaver else actions.AnswerDouble(verdict.should_take)
        )
    return actions.Double() if verdict.should_double else actions.RollDice()


def _is_enough(match: Match) -> bool:
    assert match.resignation is not None
    if match.roll:
        playing_on = sage.rank_plays(match, match.roll)[0].equity
    else:
        verdict = sage.judge_cube(match)
        doubles = match.may_double_anywhere and verdict.should_double
        playing_on = verdict.double if doubles else verdict.no_double
    if match.turn is not match.actor:
        playing_on = -playing_on
    offered = sage.worth_of_winning(replace(match, turn=match.actor), match.resignation.level)
    return offered >= playing_on - _COURTESY
