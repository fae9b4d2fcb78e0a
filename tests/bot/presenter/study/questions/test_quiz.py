from dataclasses import replace

import pytest

from bot.app.core.parties import Player, Settings
from bot.engine.grading import Choice
from bot.engine.puzzles import Option, Puzzle
from bot.engine.verdicts import Chances, Depth
from bot.presenter.cards import room_beside
from bot.presenter.positions.move_pad import label
from bot.presenter.study.questions import quiz
from bot.presenter.taps import Cancel
from bot.presenter.wording import Wording
from bot.rules import Roll, legal_plays
from bot.rules.match import Match, Phase

MATCH = Match(7, True, (2, 4), phase=Phase.MOVE, roll=Roll(2, 2))
PLAYS = legal_plays(MATCH.position, MATCH.roll)
PUZZLE = Puzzle(
    MATCH,
    tuple(
        Option(Choice.PLAY, play.steps, n / 100, Chances(0.5, 0.1, 0.1), Depth.THREE_PLY)
        for n, play in enumerate(PLAYS)
    ),
)
TAPS = quiz.QuizTaps(*[lambda _: Cancel()] * 3)
NEXT = label("Next")
READER = Player(user_id=1, name="Ann", username="ann")


def test_a_question_gives_the_score_and_ids_only_if_asked():
    def text(match, ids):
        return quiz.question_card(Wording(), match, READER, TAPS, "Title", NEXT, ids=ids).text

    assert "XGID=" in text(MATCH, True) and "XGID=" not in text(MATCH, False)
    assert "you have 2, and your opponent 4" in text(MATCH, False)
    assert "you have 4," in text(replace(MATCH, phase=Phase.DOUBLED, roll=None), False)


def asked(match, moves=(), reader=READER):
    return quiz.question_card(Wording(), match, reader, TAPS, "Title", NEXT, moves)


def labels(card):
    return [[button.label for button in row] for row in card.rows]


def test_a_question_holds_still_while_its_play_is_tapped():
    cards = [asked(MATCH, [(13, 0)] * taps) for taps in range(5)]
    assert all(labels(card) == labels(cards[0]) for card in cards)
    assert labels(cards[0])[-1] == ["Swap", "Undo", "Done"]
    assert len({card.text.count("\n") for card in cards}) == 1
    plays = [cards[taps].text.split("`")[1] for taps in (0, 1, 4)]
    assert plays == ["…", "13/11 …", "13/11(4)"]
    assert [die.is_next for die in cards[1].picture.dice] == [False, True, False, False]


def test_a_text_board_says_what_each_key_would_do():
    reader = replace(READER, settings=Settings(text_board=True))
    assert "`24/22`" in asked(MATCH, reader=reader).text


@pytest.mark.parametrize(
    ("phase", "answers"), [(Phase.DOUBLED, ["Take", "Pass"]), (Phase.ROLL, ["No double", "Double"])]
)
def test_a_cube_answer_keeps_out_of_the_row_where_done_was(phase, answers):
    assert labels(asked(replace(MATCH, phase=phase, roll=None))) == [answers, ["Next"]]


def test_an_answer_far_down_is_listed_after_the_first_five():
    card = quiz.solution_card(Wording(), PUZZLE, PLAYS[40], READER, "Title")
    assert card.panel.text.splitlines()[5].startswith(f"`41.` `{PLAYS[40]}`")
    assert card.panel.text.count("yours") == 1
    assert len(card.picture.arrows) == 4
    assert "yours" not in quiz.solution_card(Wording(), PUZZLE, None, READER, "Title").all_text


@pytest.mark.parametrize("language", ["en", "es", "gl"])
def test_a_solution_fits_a_message_without_a_picture(language):
    for play in PLAYS[::7]:
        wording = Wording(language, can_attach=False)
        card = quiz.solution_card(wording, PUZZLE, play, READER, "x" * 250)
        assert card.picture is None and room_beside(card.all_text) >= 0
