import pytest

from bot.engine.grading import Choice
from bot.engine.mistakes import CubeFlaw, in_cube_action
from bot.engine.verdicts import Chances, CubeVerdict

EVEN = CubeVerdict(0.0, -0.35, 1, Chances(0.5, 0.13, 0.13))
CASH = CubeVerdict(0.8, 1.5, 1, Chances(0.88, 0.05, 0))
GAMMONISH = CubeVerdict(1.4, 3, 1, Chances(0.95, 0.7, 0))
CLOSE = CubeVerdict(0.9, 0.98, 1, Chances(0.77, 0, 0))
BY_THE_SCORE = CubeVerdict(0.1, 0.6, 1, Chances(0.4, 0.1, 0.1))


@pytest.mark.parametrize(
    ("verdict", "flaws"),
    [
        (EVEN, {Choice.DOUBLE: CubeFlaw.EARLY_DOUBLE, Choice.PASS: CubeFlaw.BAD_PASS}),
        (CASH, {Choice.NO_DOUBLE: CubeFlaw.MISSED_DOUBLE, Choice.TAKE: CubeFlaw.BAD_TAKE}),
        (GAMMONISH, {Choice.DOUBLE: CubeFlaw.TOO_GOOD, Choice.TAKE: CubeFlaw.BAD_TAKE}),
        (CLOSE, {}),
        (BY_THE_SCORE, {Choice.PASS: CubeFlaw.BAD_PASS}),
    ],
)
def test_only_large_cube_mistakes_that_the_odds_explain_are_found(verdict, flaws):
    found = {c: in_cube_action(verdict, c) for c in Choice if c not in (Choice.PLAY, Choice.BEAVER)}
    assert {choice: mistake.flaw for choice, mistake in found.items() if mistake} == flaws


def test_the_chances_are_those_of_whoever_chose():
    assert in_cube_action(GAMMONISH, Choice.TAKE).chances == Chances(1 - 0.95, 0, 0.7)
