"""The cards of `/learn`. Nothing is stored: each button holds its lesson and its draft."""

from collections.abc import Sequence
from functools import partial

from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines
from bot.presenter.learning import taps
from bot.presenter.learning.exercises import (
    DOUBLED,
    EXERCISES,
    Lesson,
    learner_draft_scene,
    learner_scene,
)
from bot.presenter.matches.taps import StartPractice
from bot.presenter.positions.illustration import illustrated
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.study.questions.quiz import so_far
from bot.presenter.taps import Moves
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.choices import TOPICS
from bot.rules.drafts import Draft
from bot.rules.errors import Refusal
from render.scene import Scene

LESSONS = list(Lesson)

TITLE = Family("learn.title_", Lesson)
TEACHING = Family("learn.teach_", Lesson)
TASK = Family("learn.task_", Lesson)
RIGHT = Family("learn.right_", Lesson)
WRONG = Family("learn.wrong_", Lesson)


LessonTap = taps.OpenLesson | taps.LessonDraft | taps.LessonPlay | taps.LessonCube | taps.EndLessons


def card_after(wording: Wording, tap: LessonTap, viewer: Party) -> Card:
    match tap:
        case taps.OpenLesson(lesson):
            return opening_card(wording, lesson, viewer)
        case taps.LessonDraft(lesson, moves):
            return draft_card(wording, lesson, moves, viewer)
        case taps.LessonPlay(lesson, moves):
            return played_card(wording, lesson, moves, viewer)
        case taps.LessonCube(take):
            return answered_card(wording, take, viewer)
        case taps.EndLessons():
            return closing_card(wording)


def opening_card(wording: Wording, lesson: Lesson, viewer: Party) -> Card:
    if lesson in EXERCISES:
        return draft_card(wording, lesson, Moves(()), viewer)
    answers = [
        Button(wording.say("button.take"), taps.LessonCube(take=True), Tone.GO),
        Button(wording.say("button.ask_pass"), taps.LessonCube(take=False), Tone.RISK),
    ]
    # The answers keep out of the last row, where Done and Next have just been.
    rows = [answers, [_onward(wording, lesson, "button.skip")]]
    panel = Panel(Accent.DECISION, wording.say(TASK[lesson]))
    return _card(wording, lesson, panel, rows, learner_scene(wording, DOUBLED, ()), viewer)


def draft_card(wording: Wording, lesson: Lesson, moves: Moves, viewer: Party) -> Card:
    draft = _draft(lesson, moves)
    pad = MovePad(partial(taps.LessonDraft, lesson), partial(taps.LessonPlay, lesson))
    rows = pad.rows(wording, draft, [_onward(wording, lesson, "button.skip")])
    panel = Panel(Accent.TURN, lines(wording.say(TASK[lesson]), so_far(wording, draft)))
    scene = learner_draft_scene(wording, EXERCISES[lesson].match, draft)
    return _card(wording, lesson, panel, rows, scene, viewer)


def played_card(wording: Wording, lesson: Lesson, moves: Moves, viewer: Party) -> Card:
    play, exercise = _draft(lesson, moves).play(), EXERCISES[lesson]
    scene = learner_scene(wording, exercise.match, play.steps)
    if exercise.solved_by(play.result):
        return _praise(wording, lesson, scene, viewer)
    why = lines(wording.say("learn.legal", play=play), wording.say(WRONG[lesson]))
    return _correction(wording, lesson, why, scene, viewer)


def answered_card(wording: Wording, take: bool, viewer: Party) -> Card:
    scene = learner_scene(wording, DOUBLED, ())
    if take:
        return _praise(wording, Lesson.CUBE, scene, viewer)
    return _correction(wording, Lesson.CUBE, wording.say(WRONG[Lesson.CUBE]), scene, viewer)


def closing_card(wording: Wording) -> Card:
    buttons = [
        Button(wording.say("button.first_game"), StartPractice(), Tone.GO),
        Button(wording.say("button.all_rules"), taps.RulesPage(TOPICS[0])),
    ]
    panel = Panel(Accent.RESULT, wording.say("learn.closing"), wording.say("learn.ready"))
    return Card(wording.say("learn.reading"), [buttons], panel=panel)


def _draft(lesson: Lesson, moves: Moves) -> Draft:
    if lesson not in EXERCISES:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    return Draft.tapped(EXERCISES[lesson].position, EXERCISES[lesson].roll, moves)


def _praise(wording: Wording, lesson: Lesson, scene: Scene, viewer: Party) -> Card:
    panel = Panel(Accent.RESULT, wording.say(RIGHT[lesson]), wording.say("learn.solved"))
    onward = _onward(wording, lesson, "button.next", Tone.MAIN)
    return _card(wording, lesson, panel, [[onward]], scene, viewer)


def _correction(wording: Wording, lesson: Lesson, why: str, scene: Scene, viewer: Party) -> Card:
    panel = Panel(Accent.DECISION, why, wording.say("learn.unsolved"))
    again = Button(wording.say("button.try_again"), taps.OpenLesson(lesson), Tone.MAIN)
    return _card(
        wording, lesson, panel, [[again, _onward(wording, lesson, "button.skip")]], scene, viewer
    )


def _onward(wording: Wording, lesson: Lesson, key: str, tone: Tone = Tone.PLAIN) -> Button:
    later = LESSONS[LESSONS.index(lesson) + 1 :]
    tap = taps.OpenLesson(later[0]) if later else taps.EndLessons()
    return Button(wording.say(key), tap, tone)


def _card(
    wording: Wording, lesson: Lesson, panel: Panel, rows: Sequence[Row], scene: Scene, viewer: Party
) -> Card:
    """The rule goes above the board, and what to do goes below it, next to the buttons."""
    number, title = LESSONS.index(lesson) + 1, wording.say(TITLE[lesson])
    heading = wording.say("learn.heading", number=number, total=len(LESSONS), title=title)
    # The note on pips goes in the shortest lesson, where a phone has room for it.
    pips = wording.say("learn.pips") if lesson is Lesson.DOUBLES else ""
    card = Card(lines(heading, wording.say(TEACHING[lesson]), pips), rows, panel=panel)
    return illustrated(wording, card, scene, viewer)
