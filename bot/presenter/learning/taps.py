"""The buttons of the coach, the tutorial and the help. Their IDs never change, like any tap's."""

from bot.app.matches.table import BoardRef
from bot.engine.grading import Choice
from bot.presenter.learning.exercises import Lesson
from bot.presenter.taps import Moves, Tap


class TryAgain(Tap, verb="try_again"):
    ref: BoardRef


class PlayAnyway(Tap, verb="play_anyway"):
    ref: BoardRef
    moves: Moves


class CubeAnyway(Tap, verb="cube_anyway"):
    ref: BoardRef
    choice: Choice


class OpenLesson(Tap, verb="lesson"):
    lesson: Lesson


class LessonDraft(Tap, verb="lesson_step"):
    lesson: Lesson
    moves: Moves


class LessonPlay(Tap, verb="lesson_play"):
    lesson: Lesson
    moves: Moves


class LessonCube(Tap, verb="lesson_cube"):
    take: bool


class EndLessons(Tap, verb="lessons_end"):
    pass


class ListCommands(Tap, verb="commands"):
    pass


class HelpTopic(Tap, verb="help"):
    topic: str


class RulesPage(Tap, verb="rules"):
    topic: str
