"""The buttons of a drill. Their IDs never change, like any tap's."""

from bot.engine.grading import Choice
from bot.presenter.taps import Moves, Tap


class NextDrill(Tap, verb="drill"):
    pass


class DrillDraft(Tap, verb="drill_step"):
    drill_id: int
    answers: int
    moves: Moves


class DrillPlay(Tap, verb="drill_play"):
    drill_id: int
    answers: int
    moves: Moves


class DrillCube(Tap, verb="drill_cube"):
    drill_id: int
    answers: int
    choice: Choice
