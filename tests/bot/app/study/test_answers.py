import pytest

from bot.app.study.answers import read
from bot.engine.grading import Choice
from bot.rules.dice import Roll
from bot.rules.errors import Refusal
from bot.rules.match import Match, Phase

TO_ROLL = Match(has_cube=True)
DOUBLED = Match(has_cube=True, phase=Phase.DOUBLED)
TO_MOVE = Match(phase=Phase.MOVE, roll=Roll(6, 1))


@pytest.mark.parametrize(
    ("match", "choice", "texts"),
    [
        (TO_ROLL, Choice.DOUBLE, ["Double!", "redouble", "double/take", "doblar", "Dobro"]),
        (TO_ROLL, Choice.NO_DOUBLE, ["no  double", "don\u2019t double", "ROLL", "non dobrar"]),
        (TO_ROLL, Choice.DOUBLE, ["yes", "Sí", "D/T", "D/P", "Redouble, pass"]),
        (TO_ROLL, Choice.NO_DOUBLE, ["no", "non", "No double, take", "too good to double"]),
        (DOUBLED, Choice.TAKE, ["double, take", "D/T", "ND/T"]),
        (DOUBLED, Choice.PASS, ["double/pass", "too good, pass"]),
        (DOUBLED, Choice.TAKE, [" take ", "`take`", "Acepto", "Tomo"]),
        (DOUBLED, Choice.PASS, ["pass.", "drop", "rechazar", "rexeitar"]),
    ],
)
def test_a_cube_action_is_read_in_any_language(match, choice, texts):
    assert {read(match, given) for given in [*texts, choice]} == {choice}


def test_a_play_is_typed_or_tapped():
    assert read(TO_MOVE, "8/7 13/7").result == read(TO_MOVE, ((13, 6), (8, 1))).result


@pytest.mark.parametrize(
    ("match", "given", "cause"),
    [
        (TO_MOVE, "double", "answer_with_play"),
        (TO_MOVE, "what?", "unreadable"),
        (TO_MOVE, "x" * 6000, "too_long"),
        (TO_MOVE, ((13, 6),), "bad_draft"),
        (TO_ROLL, "take", "answer_double_or_not"),
        (TO_ROLL, "13/7 8/7", "answer_double_or_not"),
        (DOUBLED, "", "answer_take_or_pass"),
        (DOUBLED, Choice.PLAY, "answer_take_or_pass"),
    ],
    ids=range(8),
)
def test_an_answer_that_does_not_fit_is_refused(match, given, cause):
    with pytest.raises(Refusal, match=cause):
        read(match, given)
