"""A chouette's game that a test can set up, play by the players' letters, and bring to an end."""

from dataclasses import replace

import pytest

from bot.groups.chouette.game import BOX, Game
from bot.groups.chouette.referee import Referee
from bot.rules import Position, Roll, legal_plays
from bot.rules.actions import AnswerDouble, AnswerResignation, Double, Move, RollDice
from bot.rules.errors import Refusal
from bot.rules.match import Level, Match

A, B, C, D, E = range(1, 6)
ROLL, DOUBLE, TAKE, PASS = RollDice(), Double(), AnswerDouble(True), AnswerDouble(False)
ACCEPT, DECLINE = AnswerResignation(True), AnswerResignation(False)
LOSER = {Level.SINGLE: {0: 1, 6: 14}, Level.GAMMON: {6: 15}, Level.BACKGAMMON: {6: 14, 20: 1}}


def side(piles):
    return tuple(piles.get(point, 0) for point in range(26))


def move_of(play):
    return Move(tuple((step.start, step.die) for step in play.steps))


class Table(Referee):
    """It begins before a roll of the side on `turn`, and every roll is 2-1."""

    def __init__(self, order=(A, B, C, D), own=(), turn=BOX):
        game = replace(Game.between(order, own), crew_may_look=turn is not BOX and bool(own))
        super().__init__(game, Match(game=1, turn=turn), lambda number: Roll(2, 1))

    @property
    def awaited(self):
        return self.game.awaited(self.match)

    @property
    def cubes(self):
        return {stake.player: (stake.value, stake.owner) for stake in self.game.live}

    @property
    def unanswered(self):
        return [stake.player for stake in self.game.unanswered]

    def set_cube(self, player, value, owner):
        self._change([self.game.stake_of(player)], value=value, owner=owner)

    def refusal(self, player, action, only=()):
        before = self.game, self.match
        with pytest.raises(Refusal) as raised:
            self.act(player, action, only)
        assert (self.game, self.match) == before
        return raised.value.cause

    def roll(self):
        if self.match.roll is None:
            self.act(self.game.mover(self.match.turn), ROLL)
        if self.game.crew_may_look:
            self.crew_have_looked()

    def play(self):
        self.roll()
        play = legal_plays(self.match.position, self.match.roll)[0]
        self.act(self.game.mover(self.match.turn), move_of(play))

    def bear_off(self, winner, level):
        """The winner's next roll is made to be their last."""
        if self.match.turn is not winner:
            self.play()
        position = Position(side({0: 14, 1: 1}), side(LOSER[level]))
        self.match = replace(self.match, position=position)
        if self.match.roll:
            self.act(self.game.mover(winner), Move("1/off"))
        else:
            self.roll()
        assert self.game.over and self.match.winner is winner
