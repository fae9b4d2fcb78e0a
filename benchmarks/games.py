"""Single games with a cube between two advanced computers, for benchmarks to count things in."""

from collections.abc import Iterator
from random import Random

from bot.engine.opponent import Strength, decide
from bot.rules import actions, referee
from bot.rules.dice import seeded_dice
from bot.rules.match import Match


def plays_to_choose(random: Random) -> Iterator[Match]:
    """Each choice of play in one game. Nobody doubles, so the game is played to its end."""
    dice = seeded_dice(random.randbytes(32), "")
    match, _ = referee.begin(Match(0, True), dice)
    while not match.over:
        action: actions.Action = actions.RollDice()
        if match.roll:
            yield match
            action = decide(match, Strength.ADVANCED, random.getrandbits(32))
        match, _ = referee.apply(match, match.actor, action, dice)
