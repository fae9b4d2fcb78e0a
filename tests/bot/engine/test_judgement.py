"""The engine's advice, the computer's choices and the grades, called in this process."""

from collections import Counter
from dataclasses import replace

import pytest

from bot.engine import sage
from bot.engine.grading import Choice, Turn, grade, turns_of
from bot.engine.opponent import Strength, decide
from bot.engine.reviews import summarise
from bot.rules import Position, Roll, actions, parse_play, referee
from bot.rules.dice import seeded_dice
from bot.rules.match import Cube, Level, Match, Phase, Resignation, Seat
from bot.rules.position import START
from tests.games import board, random_match
from tests.marks import needs_engine

pytestmark = needs_engine

ME, YOU = Seat
EVEN = Match(has_cube=True, game=1)
# Each side has one roll left. The mover gets both checkers off with 23 rolls of 36, or with 34.
SLIGHT_LEAD = replace(EVEN, position=board({4: 1, 2: 1}, {1: 1}))
HUGE_LEAD = replace(EVEN, position=board({3: 1, 1: 1}, {1: 1}))


def errors(turn):
    return {each.choice: each.loss for each in summarise([grade(turn)], None).errors}


def test_a_bad_double_is_an_error():
    assert errors(Turn(EVEN, doubled=True, answer=Choice.TAKE)).keys() == {Choice.DOUBLE}


def test_a_bad_take_costs_what_the_dice_say():
    loss = 2 * (34 - 2) / 36 - 1
    assert errors(Turn(HUGE_LEAD, doubled=True, answer=Choice.TAKE)) == {
        Choice.TAKE: pytest.approx(loss, abs=0.01)
    }


def test_a_bad_pass_is_an_error():
    assert errors(Turn(SLIGHT_LEAD, doubled=True, answer=Choice.PASS)).keys() == {Choice.PASS}


def test_a_missed_double_costs_what_the_dice_say():
    rolled = replace(SLIGHT_LEAD, roll=Roll(6, 5), phase=Phase.MOVE)
    assert errors(Turn(SLIGHT_LEAD, rolled=rolled)) == {
        Choice.NO_DOUBLE: pytest.approx((23 - 13) / 36, abs=0.01)
    }


def test_cube_ownership_changes_the_advice():
    race = replace(
        EVEN, position=board({6: 3, 5: 3, 8: 2, 9: 3, 4: 4}, {6: 4, 5: 2, 8: 1, 9: 5, 4: 3})
    )
    assert sage.judge_cube(race).should_double
    assert not sage.judge_cube(replace(race, cube=Cube(2, ME))).should_double


def test_the_score_changes_the_advice():
    after_crawford = replace(EVEN, length=7, score=(2, 6))
    assert decide(EVEN, Strength.EXPERT, 0) == actions.RollDice()
    assert decide(after_crawford, Strength.EXPERT, 0) == actions.Double()
    doubled = replace(HUGE_LEAD, phase=Phase.DOUBLED)
    assert decide(doubled, Strength.EXPERT, 0) == actions.AnswerDouble(take=False)
    # When passing would lose the match, any chance is worth taking.
    last_stand = replace(doubled, length=7, score=(5, 0), cube=Cube(2, ME))
    assert decide(last_stand, Strength.EXPERT, 0) == actions.AnswerDouble(take=True)


def test_the_engines_illegal_bear_off_is_never_offered():
    match = Match(position=Position.from_id("AIBhIwQAAAAAAA"))
    assert [str(each.play) for each in sage.rank_plays(match, Roll(6, 2))] == ["3/1*/off"]


@pytest.mark.parametrize("turn", Seat)
@pytest.mark.parametrize(("level", "accepted"), [(Level.SINGLE, False), (Level.GAMMON, True)])
def test_it_holds_out_for_a_certain_gammon(turn, level, accepted):
    position = board({1: 4}, {18: 3, 6: 12})
    position = position if turn is ME else position.swapped()
    match = Match(position=position, turn=turn, resignation=Resignation(YOU, level))
    assert decide(match, Strength.BEGINNER, 0) == actions.AnswerResignation(accepted)


def test_a_weak_level_errs_but_mostly_picks_good_plays():
    match = Match(roll=Roll(3, 1), phase=Phase.MOVE)
    picks = Counter(decide(match, Strength.BEGINNER, seed).play for seed in range(200))
    assert len(picks) > 3
    assert picks.most_common(1)[0][0] == decide(match, Strength.EXPERT, 0).play == "8/5 6/5"


@pytest.mark.parametrize(("length", "has_cube"), [(0, False), (2, True), (2, False)])
def test_our_referee_accepts_all_that_the_computer_does(length, has_cube):
    dice = seeded_dice(bytes(32), "")
    match, _ = referee.begin(Match(length, has_cube), dice)
    for seed in range(2000):
        action = decide(match, (Strength.BEGINNER, Strength.ADVANCED)[match.actor], seed)
        match, _ = referee.apply(match, match.actor, action, dice)
        if match.over:
            break
    assert match.winner is not None


def test_a_blunder_is_graded_with_the_best_play_and_a_good_roll_as_luck():
    rolled = replace(EVEN, roll=Roll(3, 1), phase=Phase.MOVE)
    steps = parse_play(START, Roll(3, 1), "6/2").steps
    review = summarise([grade(Turn(EVEN, opening=True, rolled=rolled, steps=steps))], None)
    (error,) = review.errors
    assert START.after(*error.best) == parse_play(START, Roll(3, 1), "8/5 6/5").result
    assert review.players[ME].ratings["pr"] == pytest.approx(500 * error.loss)
    assert 0.15 < review.players[ME].luck < 0.3
    assert review.players[YOU].ratings["pr"] is None


def test_a_rolls_luck_in_a_match_is_what_it_does_to_the_chance_of_winning_it():
    def match_luck(**terms):
        before = replace(SLIGHT_LEAD, **terms)
        rolled = replace(before, roll=Roll(6, 6), phase=Phase.MOVE)
        return summarise([grade(Turn(before, rolled=rolled))], None).players[ME].match_luck

    # The roll wins a game that 13 rolls of 36 would have lost.
    assert match_luck(length=1, has_cube=False) == pytest.approx(13 / 36, abs=0.01)
    assert match_luck(length=7, cube=Cube(8, YOU)) == pytest.approx(13 / 36, abs=0.01)
    assert 0.01 < match_luck(length=7) < 0.06
    assert match_luck() is None


def test_every_play_and_double_of_a_log_is_in_a_turn():
    log = [event for _, events in random_match(1, 5, True, doubling=0.2) for event in events]
    turns, kinds = turns_of(Match(5, True), log), Counter(type(event).__name__ for event in log)
    assert sum(turn.steps is not None for turn in turns) == kinds["Played"]
    assert sum(turn.doubled for turn in turns) == kinds["Doubled"] > 0


@pytest.mark.parametrize("turn", Seat)
def test_an_ordinary_opening_roll_is_no_luck_at_any_score(turn):
    start = replace(EVEN, length=7, score=(5, 6), turn=turn)
    rolled = replace(start, roll=Roll(4, 1), phase=Phase.MOVE)
    assert abs(grade(Turn(start, opening=True, rolled=rolled)).luck) < 0.1


@pytest.mark.parametrize("strength", Strength)
@pytest.mark.parametrize(
    ("mine", "roll", "play"),
    [
        ({2: 1, 1: 1}, Roll(2, 1), "2/off 1/off"),
        ({6: 1, 5: 1, 3: 1, 2: 1}, Roll(3, 2), "3/off 2/off"),
    ],
)
def test_in_a_decided_race_it_bears_off(strength, mine, roll, play):
    match = Match(position=board(mine, {6: 5, 5: 5, 4: 4}), roll=roll, phase=Phase.MOVE)
    assert {decide(match, strength, seed).play for seed in range(10)} == {play}


def test_a_certain_win_with_no_gammon_is_cashed():
    assert sage.judge_cube(replace(EVEN, position=board({1: 2}, {6: 5}))).should_double
