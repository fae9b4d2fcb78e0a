"""Who is ahead in a match that must be decided before its end."""

from bot.engine import sage
from bot.engine.verdicts import CubeVerdict
from bot.rules.match import Match, Phase, Seat


def match_chances(match: Match) -> float:
    """The challenger's chance of winning the match, with best play from here."""
    advice = sage.advise(match)
    if not isinstance(advice, CubeVerdict):
        equity = advice[0].equity
    elif match.phase is Phase.DOUBLED:
        equity = advice.double
    elif match.may_double_anywhere:
        equity = max(advice.no_double, advice.double)
    else:
        equity = advice.no_double
    chance = sage.match_chance(match, equity)
    return chance if match.turn is Seat.CHALLENGER else 1 - chance
