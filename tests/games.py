"""Positions, dice and random players for tests."""

import random

from bot.app.core.steady_clock import SteadyClock
from bot.rules import Position, Roll, actions, legal_plays, referee
from bot.rules.dice import seeded_dice
from bot.rules.events import Ending
from bot.rules.match import Level, Match, Phase, Seat
from bot.rules.position import side


def board(mover, opponent):
    """Each side as {point: checkers} in its own numbering; the rest are borne off."""
    return Position(side(mover), side(opponent)).checked()


def scripted(*rolls):
    """Dice that give these rolls, such as 61, and then 2-1 for ever."""
    return lambda k: Roll(*divmod(rolls[k], 10)) if k < len(rolls) else Roll(2, 1)


# With these rolls, any plays finish a game in about 15 turns. Fair dice take five times as many.
SHORT_GAME = (65, 65, 65, 65, *[66, 66, 55, 55, 44, 44] * 60)


def random_action(match, rng, doubling=0.05, resigning=0.003):
    """A legal action for the player whom the match awaits."""
    if match.resignation:
        return actions.AnswerResignation(rng.random() < 0.5)
    if match.phase is Phase.DOUBLED:
        return actions.AnswerDouble(rng.random() < 0.7)
    if rng.random() < resigning and not match.declined[match.actor]:
        return actions.Resign(rng.choice(list(Level)))
    if match.phase is Phase.ROLL:
        return actions.Double() if rng.random() < doubling else actions.RollDice()
    return actions.Move(str(rng.choice(legal_plays(match.position, match.roll))))


def random_match(seed, length=0, has_cube=False, forfeiting=0, **habits):
    """Yields the match and its new events after the start and after each action."""
    rng = random.Random(seed)
    dice = seeded_dice(secret_for(seed), "")
    match, events = referee.begin(Match(length, has_cube), dice)
    yield match, events
    while not match.over:
        action = random_action(match, rng, **habits)
        if rng.random() < forfeiting:
            action = actions.Forfeit(Ending.TIMED_OUT)
        match, events = referee.apply(match, Seat(match.actor), action, dice)
        yield match, events


def secret_for(seed):
    return seed.to_bytes(32, "big")


class Time(SteadyClock):
    """A clock that moves only when it is told to. It starts in January 2027."""

    def __init__(self):
        self.now, self._elapsed = 1_800_000_000.0, 0
        super().__init__(lambda: self.now, lambda: self._elapsed)

    def advance(self, seconds=0, days=0):
        self.jump(seconds, days)
        self._elapsed += seconds + days * 86400

    def jump(self, seconds=0, days=0):
        """The system clock is changed, or the machine wakes from sleep."""
        self.now += seconds + days * 86400


# With 2-1, each of the 15 checkers can move with either die.
MOST_STEPS = board(dict.fromkeys(range(10, 25), 1), {24: 2, 23: 13})
