"""The buttons of the coach, the tutorial and the help. Their IDs never change, like any tap's."""

from bot.app.matches.table import BoardRef
from bot.engine.grading import Choice
from bot.presenter.taps import Moves, Tap


class TryAgain(Tap, verb="try_again"):
    ref: BoardRef


class PlayAnyway(Tap, verb="play_anyway"):
    ref: BoardRef
    moves: Moves


class CubeAnyway(Tap, verb="cube_anyway"):
    ref: BoardRef
    choice: Choice
