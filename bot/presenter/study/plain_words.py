"""Facts about a play, and chances, in words that a beginner knows."""

from collections.abc import Sequence

from bot.engine.verdicts import Chances
from bot.presenter.wording import Family, Wording
from bot.rules.explaining.contrasts import Fact, Trait

FACTS_TOLD = 3

TRAIT = Family("trait.", Trait)


def fact_lines(wording: Wording, facts: Sequence[Fact]) -> list[str]:
    """Lists the weightiest facts, to follow a line that names the play."""
    return [
        "- " + wording.say(TRAIT[fact.trait], n=fact.n, points=[*fact.points], rolls=fact.rolls)
        for fact in facts[:FACTS_TOLD]
    ]


def outlook(wording: Wording, chances: Chances) -> str:
    return wording.say(
        "advice.outlook",
        win=percent(chances.win),
        gammon=percent(chances.gammon),
        lose_gammon=percent(chances.lose_gammon),
    )


def percent(chance: float) -> str:
    return f"{chance:.0%}"
