"""A drill's question and its outcome."""

from functools import partial

from bot.app.core.parties import Party
from bot.app.drills.drilling import CLOSE_ENOUGH, AnsweredDrill, Backlog, DrillQuestion
from bot.engine.grading import Choice
from bot.presenter.cards import Button, Card, Tone, lines, small
from bot.presenter.matches.taps import StartPractice
from bot.presenter.positions.move_pad import label
from bot.presenter.study.questions import quiz
from bot.presenter.taps import Moves, Tap
from bot.presenter.wording import Wording
from bot.rules.notation import write_steps


def question_card(
    wording: Wording, question: DrillQuestion, viewer: Party, moves: Moves = quiz.NO_MOVES
) -> Card:
    taps = quiz.QuizTaps(
        partial(DrillDraft, *question.asking),
        partial(DrillPlay, *question.asking),
        partial(DrillCube, *question.asking),
    )
    title = wording.say("drill.title", n=question.due)
    below = label(wording.say("button.next_drill"))
    return quiz.question_card(wording, question.mistake.match, viewer, taps, title, below, moves)


def outcome_card(wording: Wording, outcome: AnsweredDrill, viewer: Party) -> Card:
    puzzle, mistake = outcome.puzzle, outcome.mistake
    if not outcome.right:
        verdict = wording.say("drill.wrong", loss=f"{puzzle.loss(outcome.answer):.3f}")
    elif puzzle.place(outcome.answer):
        verdict = wording.say("drill.close", within=CLOSE_ENOUGH)
    else:
        verdict = wording.say("drill.right")
    if mistake.choice is Choice.PLAY:
        then = f"`{write_steps(mistake.played)}`"
    else:
        then = quiz.answer_name(wording, mistake.choice)
    left = wording.say("drill.left", n=outcome.due) if outcome.due else wording.say("drill.done")
    again = wording.say("drill.again", when=wording.when(outcome.again_at))
    title = lines(
        f"{verdict} {again} {left}",
        small(wording.say("drill.then", match=outcome.match_id, choice=then)),
    )
    rows = [[Button(wording.say("button.next_drill"), NextDrill(), Tone.GO)]] if outcome.due else []
    return quiz.solution_card(wording, puzzle, outcome.answer, viewer, title, rows)


def nothing_due_card(wording: Wording, backlog: Backlog) -> Card:
    if backlog.next_at is None:
        text = wording.say("drill.none")
    else:
        text = wording.say("drill.none_due", when=wording.when(backlog.next_at))
    practise = Button(wording.say("button.help_practise"), StartPractice(), Tone.MAIN)
    return Card(lines(text, wording.say("drill.get_some")), [[practise]])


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
