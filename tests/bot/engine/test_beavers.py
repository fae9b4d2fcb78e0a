"""Beavers, the Jacoby rule and set positions, in the computer's play and in its grading."""

from dataclasses import replace

import pytest

from bot.engine import mistakes, puzzles, sage
from bot.engine.grading import Choice, Lapse, Turn, grade, turns_of
from bot.engine.mistakes import CubeFlaw
from bot.engine.opponent import Strength, decide
from bot.engine.verdicts import Depth
from bot.presenter.study.advice import advice_text
from bot.presenter.wording import Wording
from bot.rules import actions, events, referee
from bot.rules.dice import Roll, seeded_dice
from bot.rules.match import Cube, Level, Match, Phase, Seat, Session
from bot.rules.position import Position, side

EVEN = Match(has_cube=True, game=1, jacoby=True, beavers=True, session=Session.STANDARD)
DICE = seeded_dice(b"beavers", "")


def last_roll(*points):
    """The player on turn wins only by bearing these off at once."""
    return replace(EVEN, position=Position(side(dict.fromkeys(points, 1)), side({1: 1})))


BEHIND, AHEAD, CERTAIN = last_roll(6, 5), last_roll(5, 2), last_roll(2, 1)


def doubled(match):
    return replace(match, phase=Phase.DOUBLED)


def lapses(turn):
    return {each.lapse: each.loss for each in grade(turn).decisions if each.loss > 0.001}


@pytest.mark.parametrize("depth", [Depth.TWO_PLY, Depth.THREE_PLY])
def test_the_engines_beaver_is_not_mistaken_for_its_take(depth):
    allowed, barred = (sage.search_cube(replace(EVEN, beavers=b), depth) for b in (True, False))
    assert allowed.take == pytest.approx(barred.take, abs=0.005)
    assert allowed.double == 2 * allowed.take < 0 and barred.double == barred.take


@pytest.mark.parametrize(
    ("match", "action"),
    [
        (EVEN, actions.Beaver()),
        (BEHIND, actions.Beaver()),
        (AHEAD, actions.AnswerDouble(take=True)),
        (replace(BEHIND, beavers=False), actions.AnswerDouble(take=True)),
        (replace(BEHIND, cube=Cube(32, Seat.CHALLENGER)), actions.AnswerDouble(take=True)),
    ],
)
def test_the_computer_beavers_when_that_is_right_and_allowed(match, action):
    assert decide(doubled(match), Strength.EXPERT, 1) == action


def test_the_computer_goes_on_to_the_next_game():
    assert decide(replace(EVEN, phase=Phase.BETWEEN), Strength.BEGINNER, 1) == actions.NextGame()


@pytest.mark.parametrize(
    ("match", "answer", "lost"),
    [
        # Six rolls of the 36 win from behind, and 19 from ahead.
        (BEHIND, Choice.BEAVER, {Lapse.DOUBLE_INTO_BEAVER: 2}),
        (BEHIND, Choice.TAKE, {Lapse.DOUBLE_INTO_BEAVER: 2, Lapse.MISSED_BEAVER: 4 / 3}),
        (BEHIND, Choice.PASS, {Lapse.DOUBLE_INTO_BEAVER: 2, Lapse.MISSED_BEAVER: 11 / 3}),
        (AHEAD, Choice.BEAVER, {Lapse.BEAVER: 1 / 9}),
        (CERTAIN, Choice.BEAVER, {Lapse.BEAVER_FOR_PASS: 3}),
    ],
)
def test_each_answer_is_graded_against_the_best_of_three(match, answer, lost):
    assert lapses(Turn(match, doubled=True, answer=answer)) == pytest.approx(lost, abs=0.001)


def test_a_raccoon_does_not_replace_the_beaver():
    log = [events.Doubled(Seat(0), 2), events.Beavered(Seat(1), 4), events.Took(Seat(1), 8)]
    (turn,) = turns_of(EVEN, [*log, events.Rolled(Seat(0), Roll(3, 1))])
    assert (turn.answer, turn.rolled.cube.value) == (Choice.BEAVER, 8)


def test_a_beaver_that_was_passed_is_no_missed_beaver():
    won = events.GameWon(Seat(1), Level.SINGLE, 2, events.Ending.RESIGNED)
    (turn,) = turns_of(EVEN, [events.Doubled(Seat(0), 2), events.Took(Seat(1), 2), won])
    assert turn.answer is Choice.BEAVER


def test_the_coach_questions_a_missed_beaver_and_a_bad_one():
    assert mistakes.find(doubled(BEHIND), Choice.TAKE).flaw is CubeFlaw.MISSED_BEAVER
    assert mistakes.find(doubled(CERTAIN), Choice.BEAVER).flaw is CubeFlaw.BAD_BEAVER
    assert mistakes.find(doubled(BEHIND), Choice.BEAVER) is None


def test_a_drill_and_a_hint_have_the_beaver_among_their_answers():
    match = doubled(BEHIND)
    options = [(each.choice, each.loss) for each in puzzles.rank(match).options]
    assert options == [(Choice.BEAVER, 0), (Choice.TAKE, 1.333), (Choice.PASS, 3.667)]
    text = advice_text(Wording(), match, sage.advise(match))
    assert text.startswith("**Beaver:**") and "Beaver +2.667" in text


def set_up_turns(match, seat, action):
    start = replace(match, game=0, from_position=True)
    begun, log = referee.begin(start, DICE)
    return turns_of(start, [*log, *referee.apply(begun, seat, action, DICE)[1]])


def test_a_double_that_came_with_the_position_is_nobodys_error():
    given, *_ = set_up_turns(doubled(BEHIND), Seat(1), actions.AnswerDouble(take=True))
    chosen, *_ = set_up_turns(BEHIND, Seat(0), actions.Double())
    assert lapses(given).keys() == {Lapse.MISSED_BEAVER}
    assert lapses(chosen).keys() == {Lapse.DOUBLE_INTO_BEAVER}


def test_a_roll_that_came_with_the_position_is_no_luck():
    match = replace(EVEN, roll=Roll(3, 1), phase=Phase.MOVE)
    graded = grade(set_up_turns(match, Seat(0), actions.Move("24/20"))[0])
    assert graded.luck == 0 and [each.choice for each in graded.decisions] == [Choice.PLAY]
