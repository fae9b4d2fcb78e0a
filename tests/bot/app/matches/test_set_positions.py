"""Reading a position into the terms of a game."""

import pytest

from bot.app.matches.challenges.set_positions import for_rematch, with_position
from bot.app.matches.terms import Terms
from bot.records.ids.pasted_ids import read_id
from bot.rules.dice import Roll
from bot.rules.errors import Refusal
from bot.rules.match import Cube, Seat, Session
from bot.rules.terms import TermsCause

BOARD = "XGID=-a-B--E-B--AcC--ac-e--b-B-"
AT_A_SCORE = f"{BOARD}:1:1:1:52:2:3:0:7:10"
MONEY = f"{BOARD}:0:0:1:00:4:1:0:0:10"


def test_the_challenger_takes_the_side_on_roll_with_its_score_and_cube():
    terms = with_position(Terms(), f"Try `{AT_A_SCORE}`!", length=7)
    start = terms.start
    assert (terms.length, terms.cube, terms.rated) == (7, True, False)
    assert (start.turn, start.score, start.roll) == (Seat.CHALLENGER, (2, 3), Roll(5, 2))
    assert start.cube == Cube(2, Seat.CHALLENGER)
    assert start.position == read_id(AT_A_SCORE).position


def test_a_rematch_changes_sides_whoever_asks():
    terms = with_position(Terms(), AT_A_SCORE)
    assert for_rematch(terms, Seat.OPPONENT) == terms
    changed = for_rematch(terms, Seat.CHALLENGER)
    start = changed.start
    assert (start.turn, start.score, start.cube.owner) == (Seat.OPPONENT, (3, 2), Seat.OPPONENT)
    assert for_rematch(changed, Seat.CHALLENGER) == terms


def test_only_a_session_keeps_a_money_score():
    assert with_position(Terms(), MONEY).start.score == (0, 0)
    start = with_position(Terms(session=Session.STANDARD), MONEY).start
    assert (start.score, start.session) == ((4, 1), Session.STANDARD)
    assert start.jacoby and start.beavers


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("XGID=--------------------bbb---:0:0:1:00:0:0:0:0:10", {}, "finished"),
        ("XGID=aBBBBBB------------bbbbbbA:0:0:1:00:0:0:0:0:10", {}, "deadlocked"),
        (f"{BOARD}:0:1:1:00:0:0:0:0:10", {}, "bad_cube"),
        (f"{BOARD}:1:0:1:00:0:0:0:7:10", {}, "bad_cube"),
        (f"{BOARD}:1:1:1:D:5:0:0:7:10", {}, "dead_double"),
        (f"{BOARD}:0:0:1:00:0:0:0:27:10", {}, "too_long"),
        (f"{BOARD}:7:1:1:00:0:0:0:0:10", {}, "cube_too_high"),
        (f"{BOARD}:6:1:1:D:0:0:0:0:10", {}, "cube_too_high"),
        (AT_A_SCORE, {"length": 5}, "other_length"),
        (MONEY, {"length": 5}, "has_no_length"),
        (AT_A_SCORE, {"cube": False}, "needs_cube"),
        (MONEY, {"rated": True}, "not_rated"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_reason(text, options, cause):
    with pytest.raises(Refusal) as refused:
        with_position(Terms(), text, **options)
    assert refused.value.cause == f"start_{cause}"


def test_a_match_cannot_begin_a_session():
    with pytest.raises(Refusal) as refused:
        with_position(Terms(session=Session.PLAIN), AT_A_SCORE)
    assert refused.value.cause is TermsCause.START_NOT_A_SESSION
