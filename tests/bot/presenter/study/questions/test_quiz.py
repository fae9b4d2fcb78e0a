from dataclasses import replace

import pytest

from bot.app.core.parties import Player
from bot.engine.grading import Choice
from bot.engine.puzzles import Option, Puzzle
from bot.engine.verdicts import Chances, Depth
from bot.presenter.cards import room_beside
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
READER = Player(user_id=1, name="Ann", username="ann")


def test_a_question_gives_the_score_and_ids_only_if_asked():
    def text(match, ids):
        return quiz.question_card(Wording(), match, READER, TAPS, "Title", ids=ids).text

    assert "XGID=" in text(MATCH, True) and "XGID=" not in text(MATCH, False)
    assert "you have 2, and your opponent 4" in text(MATCH, False)
    assert "you have 4," in text(replace(MATCH, phase=Phase.DOUBLED, roll=None), False)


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
