"""Asks about a position, and shows how an answer ranks. The caller supplies the taps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.app.core.parties import Party
from bot.app.study import answers
from bot.engine.grading import Choice
from bot.engine.puzzles import Answer, Puzzle
from bot.engine.verdicts import Depth
from bot.presenter.cards import Accent, Button, Card, Panel, Row, Tone, lines, small
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import heading, illustrated
from bot.presenter.positions.move_pad import MovePad
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.study.diagrams import NAMELESS, diagram_scene, with_board_above, with_plays
from bot.presenter.study.plain_words import fact_lines, outlook, percent
from bot.presenter.taps import Moves, Tap
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.figures import signed
from bot.rules.drafts import Draft
from bot.rules.explaining import contrasts
from bot.rules.match import Match, Phase
from bot.rules.notation import write_steps
from bot.rules.plays import Play
from render.scene import Scene

OPTIONS_SHOWN = 5
NO_MOVES = Moves(())
_SHALLOWER = "†"

_CUBE_ACTIONS = [choice for choice in Choice if choice is not Choice.PLAY]
ACTION = Family("quiz.action.", _CUBE_ACTIONS)
REASON = Family("quiz.reason.", _CUBE_ACTIONS)
QUESTION = Family("quiz.ask.", [Phase.ROLL, Phase.MOVE, Phase.DOUBLED])


@dataclass(frozen=True, slots=True)
class QuizTaps:
    redraft: Callable[[Moves], Tap]
    commit: Callable[[Moves], Tap]
    choose: Callable[[Choice], Tap]
    """The tap that answers with a cube action."""


def question_card(
    wording: Wording,
    match: Match,
    viewer: Party,
    taps: QuizTaps,
    title: str,
    below: Button,
    moves: Moves = NO_MOVES,
    ids: bool = False,
) -> Card:
    """Asks for an answer. `moves` is the draft. Raises Refusal.

    A cube answer is final at one tap, so `below` keeps it out of the last row, where Done or Next
    has just been.
    """
    rows: Sequence[Row]
    if match.roll:
        draft = answers.draft(match, moves)
        # Never the quick pad: there is one answer, so it is not given without Done.
        rows = MovePad(taps.redraft, taps.commit).rows(wording, draft)
        scene, play = scenes.drafted_scene(wording, match, NAMELESS, draft), so_far(wording, draft)
    else:
        buttons = [
            Button(wording.say(ACTION[choice]), taps.choose(choice), Tone.MAIN)
            for choice in answers.cube_choices(match)
        ]
        rows = [buttons, [below]]
        scene, play = diagram_scene(wording, match), ""
    text = lines(
        title,
        f"{heading(wording, match)} {wording.say(QUESTION[match.phase])}",
        small(_stakes(wording, match)),
        ids_text(wording, match) if ids else "",
        play,
    )
    return illustrated(wording, Card(text, rows), scene, viewer)


def so_far(wording: Wording, draft: Draft) -> str:
    """Returns the draft as a line that is there from the roll, so that no tap moves the keys."""
    play = f"{write_steps(draft.steps) if draft.steps else ''} {'' if draft.is_whole else '…'}"
    return wording.say("quiz.so_far", play=play.strip())


def solution_card(
    wording: Wording,
    puzzle: Puzzle,
    answer: Answer | None,
    viewer: Party,
    title: str,
    rows: Sequence[Row] = (),
) -> Card:
    """Shows the solution under `title`, and how any `answer` ranks beside it."""
    text = lines(title, *reason_lines(wording, puzzle, answer))
    card = Card(text, rows, panel=Panel(Accent.QUIET, _ranking(wording, puzzle, answer)))
    scene = solution_scene(wording, puzzle)
    return with_board_above(wording, card, scene, viewer)


def solution_scene(wording: Wording, puzzle: Puzzle) -> Scene:
    """Returns the puzzle's board with arrows for the best play."""
    scene = diagram_scene(wording, puzzle.match)
    return with_plays(scene, puzzle.match.turn, puzzle.options[0].steps)


def answer_name(wording: Wording, answer: Answer) -> str:
    return f"`{answer}`" if isinstance(answer, Play) else wording.say(ACTION[answer])


def reason_lines(wording: Wording, puzzle: Puzzle, answer: Answer | None = None) -> list[str]:
    """Returns the best answer, and what sets it apart from the reader's or else from the next
    best."""
    first = puzzle.options[0]
    best = puzzle.answer(first)
    if isinstance(best, Choice):
        return [wording.say(REASON[best]), outlook(wording, first.chances)]
    place = puzzle.place(answer) if answer else 0
    rivals = [puzzle.answer(each) for each in puzzle.options[place or 1 :][:1]]
    others = [each for each in rivals if isinstance(each, Play)]
    before = puzzle.match.position
    compared = [*(each.result for each in others), before]
    merits = next(filter(None, (contrasts.merits(before, best.result, c) for c in compared)), [])
    told = [wording.say("quiz.best", play=best, win=percent(first.chances.win))]
    told += fact_lines(wording, merits)
    for other in others:
        if facts := contrasts.drawbacks(before, other.result, best.result):
            told.append(wording.say("quiz.yours" if place else "advice.second", play=other))
            told += fact_lines(wording, facts[:2])
    return told


def _stakes(wording: Wording, match: Match) -> str:
    if not match.length:
        game = wording.say("quiz.single_game" if match.gammons_count else "quiz.jacoby_game")
        return f"{game} {wording.say('diagram.beavers')}" if match.beavers else game
    mine, theirs = match.score[match.actor], match.score[match.actor.other]
    return wording.say("quiz.score", length=match.length, mine=mine, theirs=theirs)


def _ranking(wording: Wording, puzzle: Puzzle, answer: Answer | None) -> str:
    own = puzzle.place(answer) if answer else None
    depth, told, shallower = puzzle.options[0].depth, [], False
    for place, option in enumerate(puzzle.options):
        if place >= OPTIONS_SHOWN and place != own:
            continue
        line = f"`{place + 1}.` {answer_name(wording, puzzle.answer(option))}"
        if place:
            line += f" ({signed(-option.loss, 3)})"
        if option.depth is not depth:
            line, shallower = line + _SHALLOWER, True
        if not puzzle.is_cube:
            line += f" · {option.chances.win:.1%}"
        told.append(wording.say("quiz.marked", line=line) if place == own else line)
    method = wording.say("advice.exact") if depth is Depth.EXACT else depth
    notes = [
        wording.say("quiz.cube_columns" if puzzle.is_cube else "quiz.columns"),
        wording.say("quiz.shallower") if shallower else "",
        wording.say("advice.engine", depth=method),
    ]
    return lines(*told, small(" ".join(filter(None, notes))))
