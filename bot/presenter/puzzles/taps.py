"""The buttons of the daily puzzle. Their IDs never change, like any tap's."""

from bot.engine.grading import Choice
from bot.presenter.taps import Moves, Tap


class TodaysPuzzle(Tap, verb="puzzle_today"):
    pass


class PuzzleDraft(Tap, verb="puzzle"):
    puzzle_id: int
    moves: Moves


class PuzzlePlay(Tap, verb="puzzle_play"):
    puzzle_id: int
    moves: Moves


class PuzzleCube(Tap, verb="puzzle_cube"):
    puzzle_id: int
    choice: Choice


class PuzzleTable(Tap, verb="puzzle_table"):
    month: str = ""
    page: int = 1
    turning: bool = False
    """On the table itself, which it rewrites. Elsewhere it opens a new message."""
