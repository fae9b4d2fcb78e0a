"""The daily post, and what one person sees of a puzzle."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.app.core.parties import Party
from bot.app.puzzles.answering import Attempt
from bot.app.puzzles.daily import Daily, EndedPuzzle
from bot.app.puzzles.posts import Post
from bot.engine.grading import Choice
from bot.presenter.cards import Accent, Button, Card, Panel, Tone, in_rows, lines, small
from bot.presenter.positions.illustration import heading, illustrated
from bot.presenter.study.diagrams import diagram_scene, play_button
from bot.presenter.study.questions import quiz
from bot.presenter.taps import Moves, Tap, moves_of
from bot.presenter.wording import Family, Wording
from bot.rules.match import Phase
from bot.rules.plays import Play

COUNTS_SHOWN = 4

QUESTION = Family("puzzle.ask_", [Phase.ROLL, Phase.MOVE, Phase.DOUBLED])


def post_card(wording: Wording, post: Post) -> Card:
    daily, match = post.daily, post.daily.puzzle.match
    text = lines(
        _title(wording, daily),
        f"{heading(wording, match)} {wording.say(QUESTION[match.phase])}",
        small(wording.say("puzzle.how")),
    )
    buttons, panel = [_open_button(wording, "button.puzzle_answer", daily, Tone.GO)], None
    if previous := post.previous:
        last = previous.daily
        best = quiz.answer_name(wording, last.answer_at(0))
        solution = wording.say("puzzle.previous", number=last.number, best=best)
        panel = Panel(Accent.QUIET, lines(solution, _counts(wording, previous)))
        buttons.append(_open_button(wording, "button.puzzle_previous", last))
    card = Card(text, [[*buttons, table_button(wording)]], panel=panel)
    return illustrated(wording, card, diagram_scene(wording, match), Party())


def attempt_card(
    wording: Wording,
    attempt: Attempt,
    viewer: Party,
    moves: Moves = quiz.NO_MOVES,
    answering: bool = False,
) -> Card:
    """Returns the question, or the solution for one who may see it. `answering` is for a request
    that gave an answer, whether or not that counted."""
    daily, answered = attempt.daily, attempt.answered
    if not answered and not attempt.ended:
        return _question_card(wording, daily, viewer, moves)
    told, buttons = [], [table_button(wording)]
    if answered:
        key = "puzzle.scored_before" if answering and not attempt.is_new else "puzzle.scored"
        told.append(wording.say(key, n=answered.points))
    elif answering:
        told.append(wording.say("puzzle.too_late"))
    if attempt.ended:
        told += [wording.say("puzzle.ended", number=daily.number), _counts(wording, attempt.ended)]
        buttons = [today_button(wording), play_button(wording, daily.puzzle.match), *buttons]
    elif answered:
        streak = wording.say("puzzle.streak", n=answered.streak)
        told.append(
            small(f"{streak} {wording.say('puzzle.next', when=wording.when(daily.ends_at))}")
        )
    answer = answered.answer if answered else None
    return quiz.solution_card(wording, daily.puzzle, answer, viewer, lines(*told), [buttons])


def readings_card(question: Card, daily: Daily, plays: Iterable[Play]) -> Card:
    """Offers a button for each play that an ambiguous typed answer could mean."""
    buttons = [
        Button(str(play), PuzzlePlay(daily.id, moves_of(play.steps)), Tone.GO) for play in plays
    ]
    return replace(question, rows=in_rows(buttons))


def table_button(wording: Wording) -> Button:
    return Button(wording.say("button.puzzle_table"), PuzzleTable())


def today_button(wording: Wording) -> Button:
    return Button(wording.say("button.puzzle_today"), TodaysPuzzle(), Tone.MAIN)


def _question_card(wording: Wording, daily: Daily, viewer: Party, moves: Moves) -> Card:
    its_taps = quiz.QuizTaps(
        partial(PuzzleDraft, daily.id),
        partial(PuzzlePlay, daily.id),
        partial(PuzzleCube, daily.id),
    )
    terms = wording.say("puzzle.terms", when=wording.when(daily.ends_at))
    title, match = lines(_title(wording, daily), small(terms)), daily.puzzle.match
    return quiz.question_card(
        wording, match, viewer, its_taps, title, table_button(wording), moves, ids=True
    )


def _title(wording: Wording, daily: Daily) -> str:
    return wording.say("puzzle.title", number=daily.number)


def _open_button(wording: Wording, key: str, daily: Daily, tone: Tone = Tone.PLAIN) -> Button:
    return Button(wording.say(key), PuzzleDraft(daily.id, quiz.NO_MOVES), tone)


def _counts(wording: Wording, outcome: EndedPuzzle) -> str:
    if not outcome.counts:
        return wording.say("puzzle.nobody")
    told = [
        wording.say(
            "puzzle.count",
            n=count.people,
            choice=quiz.answer_name(wording, count.answer),
            points=wording.say("puzzle.points", n=outcome.daily.puzzle.score(count.answer)),
        )
        for count in outcome.counts[:COUNTS_SHOWN]
    ]
    if others := sum(count.people for count in outcome.counts[COUNTS_SHOWN:]):
        told.append(wording.say("puzzle.others", n=others))
    return lines(*told)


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
    """Whether the button is on the table itself, and so rewrites it instead of opening another."""
