"""Verdicts against reference values, and our shortcuts against the engine's own calls."""

import json
from dataclasses import replace
from importlib import import_module
from itertools import product
from pathlib import Path

import pytest

from bot.engine import deeper, sage
from bot.engine.grading import Turn, grade
from bot.engine.verdicts import SMALLEST_ERROR, Depth
from bot.records.ids.pasted_ids import read_id
from bot.rules import Roll, parse_play
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import START
from tests.games import board, random_match
from tests.marks import needs_engine

pytestmark = needs_engine

CASES = list(
    map(json.loads, Path(__file__).with_name("cube-decisions.jsonl").read_text().splitlines())
)
EVEN = Match(has_cube=True, game=1)
OPENING = replace(EVEN, roll=Roll(4, 3), phase=Phase.MOVE)


def cases(*kinds):
    return [pytest.param(case, id=case["xgid"]) for case in CASES if case["kind"] in kinds]


def cost(verdict, case):
    """Of the worse of our two choices, by the reference."""
    double = min(case["double_take"], 1)
    doubling = max(double, case["no_double"]) - (
        double if verdict.should_double else case["no_double"]
    )
    return max(doubling, (case["double_take"] if verdict.should_take else 1) - double)


def from_games(every):
    for seed, length in enumerate([0, 3, 7]):
        seen = [match for match, _ in random_match(seed, length, True, doubling=0.03) if match.roll]
        yield from (replace(match, jacoby=not length) for match in seen[: 6 * every : every])


@pytest.fixture(scope="module")
def analyser():
    return import_module("bgsage").BgBotAnalyzer(eval_level="2ply", parallel_threads=1)


@pytest.mark.parametrize("case", cases("bear-off"))
def test_a_short_bear_off_is_exact(case):
    verdict = sage.judge_cube(read_id(case["xgid"]))
    assert verdict.depth is Depth.EXACT
    assert (verdict.no_double, verdict.take) == pytest.approx(
        (case["no_double"], case["double_take"]), abs=0.0005
    )


@pytest.mark.parametrize("case", cases("post-crawford"))
def test_the_cube_action_after_crawford_loses_nothing(case):
    assert cost(sage.judge_cube(read_id(case["xgid"])), case) < 0.001


def test_other_cube_actions_lose_little_against_a_deeper_search():
    others = [case for case in CASES if case["kind"] in ("race", "contact")]
    costs = [cost(sage.judge_cube(read_id(case["xgid"])), case) for case in others]
    assert sum(costs) / len(costs) < 0.005


def test_a_redouble_and_a_pass_that_the_search_gets_wrong():
    redouble = sage.judge_cube(read_id("XGID=-BA----------------a----a-:1:1:1:00:0:0:0:0:10"))
    assert (redouble.no_double, redouble.take) == pytest.approx((0.306, 0.611), abs=0.001)
    assert not sage.advise(
        read_id("XGID=---AA--------------a----a-:1:1:1:D:0:0:0:0:10")
    ).should_take


def test_a_free_wait_after_crawford_is_no_error_though_the_advice_is_to_double():
    match = read_id("XGID=-a----E-C--aeE---c-e----B-:0:0:1:00:2:4:0:5:10")
    rolled = replace(match, roll=Roll(2, 1), phase=Phase.MOVE)
    assert sum(each.loss for each in grade(Turn(match, rolled=rolled)).decisions) < 0.001
    assert sage.judge_cube(match).should_double


@pytest.mark.parametrize(
    "terms", [{"has_cube": False}, {"length": 5, "score": (4, 2), "crawford": True}]
)
def test_a_bear_off_with_no_cube_is_worth_its_odds(terms):
    verdict = sage.judge_cube(replace(EVEN, position=board({4: 1, 2: 1}, {1: 1}), **terms))
    assert (verdict.chances.win, verdict.no_double) == pytest.approx((23 / 36, 10 / 36), abs=1e-5)
    assert not verdict.should_double


@pytest.mark.parametrize("cube", [Cube(), Cube(2, Seat.CHALLENGER), Cube(16, Seat.OPPONENT)])
def test_a_last_roll_is_worth_its_odds_at_every_score(cube):
    for score in product(range(0, 25, 3), repeat=2):
        match = replace(
            EVEN, position=board({4: 1, 2: 1}, {1: 1}), length=25, score=score, cube=cube
        )
        assert sage.judge_cube(match).no_double == pytest.approx(10 / 36, abs=1e-4)


def test_the_plays_of_a_short_bear_off_are_exact():
    # They miss with 2-1 alone. A last checker on the 4 point then gets off with 34 rolls.
    position = board({6: 1, 1: 1}, {3: 1, 1: 1})
    ranked = sage.rank_plays(Match(position=position), Roll(2, 1))
    assert {each.depth for each in ranked} == {Depth.EXACT}
    assert ranked[0].play.result == board({4: 1}, {3: 1, 1: 1})
    assert ranked[0].chances.win == pytest.approx(2 / 36 * 34 / 36, abs=1e-6)


def test_a_shortlisted_play_is_worth_what_the_engines_full_search_says(analyser):
    lost = []
    for match in from_games(every=7):
        dice, stakes = match.roll.dice[:2], sage._stakes(match)
        found = analyser.checker_play(sage.board(match.position), *dice, beaver=False, **stakes)
        full = {tuple(move.board): move for move in found.moves}
        glanced = sage.rank_plays(match, match.roll, deep=False)
        best = sage._shortlisted(match, glanced, [])[0]
        theirs = full[tuple(sage.board(best.play.result))]
        assert (best.equity, best.chances.win, best.chances.gammon) == pytest.approx(
            (theirs.equity, theirs.probs.win, theirs.probs.gammon_win), abs=1e-4
        )
        lost.append(found.moves[0].equity - theirs.equity)
    assert sum(lost) / len(lost) < 0.001


def test_a_quick_no_double_agrees_with_the_engines_cube_search(analyser):
    compared = 0
    for match in from_games(every=5):
        if ours := sage._plain_no_double(match):
            theirs = analyser.cube_action(
                sage.board(match.position), beaver=False, **sage._stakes(match)
            )
            assert (ours.no_double, ours.take) == pytest.approx(
                (theirs.equity_nd, theirs.equity_dt), abs=0.04
            )
            assert not theirs.should_double
            compared += 1
    assert compared >= 5


def test_an_error_is_confirmed_at_three_ply_even_off_the_shortlist():
    glanced = sage.rank_plays(OPENING, OPENING.roll, deep=False)
    ranked, made = sage.judge_play(
        OPENING, glanced, parse_play(START, OPENING.roll, "6/2 6/3").result
    )
    assert ranked[0].depth is made.depth is Depth.THREE_PLY
    assert ranked[0].equity - made.equity > SMALLEST_ERROR
    assert {each.play for each in ranked} == {each.play for each in glanced}


def test_the_jacoby_rule_makes_a_cash_of_what_was_too_good():
    match = replace(EVEN, position=board({1: 4}, {18: 3, 6: 12}))
    assert not sage.judge_cube(match).should_double
    assert sage.judge_cube(replace(match, jacoby=True)).should_double


@pytest.mark.parametrize("roll", [None, Roll(6, 1)])
def test_deeper_steps_combine_into_deeper_advice(roll):
    race = replace(EVEN, position=board({8: 1, 6: 3, 4: 3}, {7: 1, 5: 3, 4: 3}), roll=roll)
    plan = deeper.plan(race)
    advice = deeper.combine(plan, [step() for step in plan.steps])
    assert deeper.depth_of(plan.advice) is not deeper.depth_of(advice) is deeper.DEEPEST


def test_nothing_is_deeper_than_an_exact_answer():
    plan = deeper.plan(replace(EVEN, position=board({4: 1, 2: 1}, {1: 1})))
    assert (plan.steps, deeper.depth_of(deeper.combine(plan, []))) == ([], Depth.EXACT)
