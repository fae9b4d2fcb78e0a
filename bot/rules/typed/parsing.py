"""Finds the legal play that typed text means, or the reason that there is none."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product

from bot.rules.cleaning import with_ascii_digits, without_formatting
from bot.rules.dice import Roll
from bot.rules.drafts import Draft
from bot.rules.errors import IllegalPlay, Refusal, RuleCause, UnreadablePlay
from bot.rules.notation import Leg, read_legs
from bot.rules.plays import Play, plays_this_turn
from bot.rules.position import BAR, HOME, OFF, Position, rearmost

MAX_PLAY_LENGTH = 200

_Route = tuple[tuple[int, int], ...]
"""The start and die of each step."""


class AmbiguousPlay(Refusal):
    """The text fits several legal plays, which `plays` lists."""

    def __init__(self, plays: list[Play]) -> None:
        super().__init__(RuleCause.AMBIGUOUS, plays=plays)
        self.plays = plays


def parse_play(position: Position, roll: Roll, text: str) -> Play:
    """Returns the play that the text means. Raises UnreadablePlay, IllegalPlay or AmbiguousPlay."""
    if len(text) > MAX_PLAY_LENGTH:
        raise UnreadablePlay(RuleCause.TOO_LONG, limit=MAX_PLAY_LENGTH)
    legal = plays_this_turn(position, roll)
    if not legal:
        raise IllegalPlay(RuleCause.NO_PLAY, roll=roll)
    try:
        return _read(position, roll, text, legal)
    except (UnreadablePlay, IllegalPlay):
        # "6-1 13/7 8/7" opens with the roll, but "6-1 13-8" may be two moves. So a leading roll
        # is dropped only when the whole text fails.
        high, low = roll.dice[:2]
        bare = without_formatting(with_ascii_digits(text))
        if after_roll := re.fullmatch(rf"\s*(?:{high}-?{low}|{low}-?{high})\s+(.+)", bare):
            with suppress(UnreadablePlay, IllegalPlay):
                return _read(position, roll, after_roll[1], legal)
        raise


def _read(position: Position, roll: Roll, text: str, legal: Sequence[Play]) -> Play:
    legs = read_legs(text)
    if legs is None:
        raise UnreadablePlay(RuleCause.UNREADABLE, roll=roll, example=legal[0])
    if any(leg.start <= leg.end for leg in legs):
        raise _wrong_way(position, roll, legs, legal)
    return play_legs(position, roll, legs, legal)


def play_legs(position: Position, roll: Roll, legs: list[Leg], legal: Sequence[Play]) -> Play:
    """Returns the play among `legal` that moves checkers as `legs` say."""
    made = ways_to_make(position, roll, legs)
    results = {play.result for play in legal}
    # The last checker may come off with one die or two: keep the reading that uses both.
    made.sort(key=lambda play: len(play.steps))
    readings = {play.result: play for play in made if play.result in results}
    if not readings:
        raise _too_little(position, roll, made, legal)
    return _choose(list(readings.values()), legs)


def ways_to_make(position: Position, roll: Roll, legs: list[Leg]) -> list[Play]:
    """Returns at least one way to carry out `legs`, whether or not it uses up the roll."""
    _check_checkers(position, legs)
    attempts = list(_attempts(position, roll, legs))
    made = [attempt for attempt in attempts if isinstance(attempt, Play)]
    if not made:
        raise _obstacle(position, [each for each in attempts if not isinstance(each, Play)])
    return made


def _choose(readings: list[Play], legs: list[Leg]) -> Play:
    """Readings differ only in what they hit on the way: take the one that hits nothing there."""
    if len(readings) == 1:
        return readings[0]
    named = {leg.end for leg in legs}
    starred = {leg.end for leg in legs if leg.starred}
    for play in readings:
        hits = {step.end for step in play.steps if step.hit}
        # A star with nothing to hit under it may mean a hit on the way, which is ambiguous.
        if starred <= hits <= named:
            return play
    raise AmbiguousPlay(readings)


def _wrong_way(
    position: Position, roll: Roll, legs: list[Leg], legal: Sequence[Play]
) -> IllegalPlay:
    """Guess what was meant, but only to suggest it."""
    guesses = [
        (RuleCause.OTHER_SIDE, [Leg(BAR - leg.start, BAR - leg.end) for leg in legs]),
        (RuleCause.MISWRITTEN, [Leg(leg.start, leg.end % BAR) for leg in legs]),  # 6/25 for 6/off
        (RuleCause.MISWRITTEN, [Leg(max(leg[:2]), min(leg[:2])) for leg in legs]),  # 7/13 for 13/7
        (RuleCause.MISWRITTEN, legs[::2]),  # 13-7-8-7 for 13/7 8/7
    ]
    for fault, guess in guesses:
        if all(leg.start > leg.end for leg in guess):
            with suppress(IllegalPlay, AmbiguousPlay):
                return IllegalPlay(fault, example=play_legs(position, roll, guess, legal))
    leg = next(leg for leg in legs if leg.start <= leg.end)
    return IllegalPlay(RuleCause.BACKWARDS, leg=leg, example=legal[0])


def _check_checkers(position: Position, legs: list[Leg]) -> None:
    leaving = Counter(leg.start for leg in legs)
    arriving = Counter(leg.end for leg in legs)
    if leaving[BAR] < min(position.mover[BAR], len(legs)):
        raise IllegalPlay(RuleCause.BAR_FIRST, n=position.mover[BAR])
    if leaving[BAR] > position.mover[BAR]:
        raise IllegalPlay(RuleCause.BAR_EMPTY)
    for point, wanted in leaving.items():
        there = position.mover[point] + arriving[point]
        if not there and OFF < rearmost(position.mover) < point <= HOME:
            raise IllegalPlay(
                RuleCause.ABOVE_HIGHEST, point=point, highest=rearmost(position.mover)
            )
        if not there:
            raise IllegalPlay(RuleCause.NO_CHECKER, point=point)
        if wanted > there:
            raise IllegalPlay(RuleCause.TOO_FEW_CHECKERS, point=point, n=there)
    outside = sum(position.mover[HOME + 1 :])
    if arriving[OFF] and outside > sum(leg.start > HOME >= leg.end for leg in legs):
        raise IllegalPlay(RuleCause.NOT_HOME)


def _routes(leg: Leg, roll: Roll) -> list[_Route]:
    """Returns each way in which the dice cover the leg's distance."""
    routes = []
    for dice in dict.fromkeys([roll.dice, roll.dice[::-1]]):
        point = leg.start
        route: _Route = ()
        for die in dice:
            route += ((point, die),)
            point = max(point - die, OFF)
            if point == leg.end:
                routes.append(route)
                break
    if routes:
        return routes
    if leg.start == BAR and leg.end in roll.dice:
        raise IllegalPlay(RuleCause.ENTRY_POINT, die=leg.end, point=BAR - leg.end)
    distance = leg.start - leg.end
    fault = RuleCause.NO_SUCH_DIE if distance <= HOME else RuleCause.NO_SUCH_TOTAL
    raise IllegalPlay(fault, leg=leg, distance=distance, roll=roll)


def _attempts(
    position: Position, roll: Roll, legs: list[Leg]
) -> Iterator[Play | tuple[RuleCause, int, int]]:
    """Try each way to share out the dice: a play, or a fault with its step's start and die."""
    too_many = IllegalPlay(RuleCause.TOO_MANY_DICE, roll=roll, count=len(roll.dice))
    if len(legs) > len(roll.dice):
        raise too_many
    ways = [sum(routes, ()) for routes in product(*(_routes(leg, roll) for leg in legs))]
    ways = [way for way in ways if len(way) <= len(roll.dice)]
    if not ways:
        raise too_many
    possible = [way for way in ways if Counter(die for _, die in way) <= Counter(roll.dice)]
    if not possible:
        raise IllegalPlay(RuleCause.DIE_REUSED, die=ways[0][0][1], roll=roll)
    for way in possible:
        # Rear checkers first is the order most likely to work, so its fault is the one to tell.
        rear_first = sorted(way, reverse=True)
        for order in [rear_first] if roll.is_double else permutations(rear_first):
            play = Play((), position)
            for start, die in order:
                if fault := play.result.objection(start, die):
                    yield fault, start, die
                    break
                step = play.result.step(start, die)
                play = Play((*play.steps, step), play.result.after(step))
            else:
                yield play


def _obstacle(position: Position, faults: list[tuple[RuleCause, int, int]]) -> IllegalPlay:
    blocked = sorted({start - die for fault, start, die in faults if fault is RuleCause.BLOCKED})
    if blocked:
        return IllegalPlay(RuleCause.BLOCKED, points=blocked, n=len(blocked))
    fault, start, die = faults[0]
    return IllegalPlay(fault, point=start, die=die, n=position.mover[BAR])


def _too_little(
    position: Position, roll: Roll, made: list[Play], legal: Sequence[Play]
) -> IllegalPlay:
    """Returns the refusal for possible steps that use less of the roll than the rules demand."""
    for play in made:
        draft = Draft(position, roll, play.steps)
        if draft.next_steps():
            left = list(draft.dice_left[: len(legal[0].steps) - len(play.steps)])
            return IllegalPlay(RuleCause.DICE_LEFT, dice=left, n=len(left))
    example = legal[0]
    if len(example.steps) == 1:
        return IllegalPlay(RuleCause.LARGER_DIE, die=roll.dice[0], example=example)
    if position.mover[BAR]:
        return IllegalPlay(RuleCause.ENTER_WITH_OTHER, die=example.steps[0].die, example=example)
    return IllegalPlay(RuleCause.BOTH_DICE, example=example)
