"""Grades made up for a test, so that a review of any shape needs no engine."""

from dataclasses import replace

from bot.engine.grading import Choice, Decision, Grade
from bot.rules.dice import Roll
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import START, Position, Step, side

RACE = Position(side({6: 5, 5: 5, 4: 5}), side({6: 15}))
_PLAYED, _BEST = (Step(6, 3, 3), Step(6, 5, 1)), (Step(6, 3, 3), Step(5, 4, 1))


def graded(seat, loss, choice=Choice.PLAY, game=1, turn=20, position=START, chance=0.5):
    """A turn with one decision, which `seat` made."""
    seat = Seat(seat)
    match = Match(has_cube=True, game=game, turn=seat, position=position, turns_played=turn)
    if choice is Choice.PLAY:
        match = replace(match, phase=Phase.MOVE, roll=Roll(3, 1))
        return Grade(seat, game, chance, 0, [Decision(match, choice, loss, _PLAYED, _BEST)])
    if choice in (Choice.TAKE, Choice.PASS):
        match = replace(match, turn=seat.other, phase=Phase.DOUBLED)
    return Grade(match.turn, game, chance, 0, [Decision(match, choice, loss)])
