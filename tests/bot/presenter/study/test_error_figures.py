from dataclasses import replace

import pytest

from bot.app.study.review_rows import join, split
from bot.app.study.reviews import players_named
from bot.engine.grading import Choice, RankedPlay, Valuation
from bot.engine.reviews import summarise
from bot.engine.verdicts import Chances, Depth
from bot.presenter.study.error_figures import figures_text
from bot.presenter.wording import Wording
from tests.grades import graded

BEST = Valuation(0.25, Chances(0.6, 0.2, 0.1), Depth.THREE_PLY)
MADE = Valuation(0.15, Chances(0.55, 0.1, 0.1), Depth.TWO_PLY)


def told(grade, **figures):
    """The figures of the grade's error, after it has been stored and read again."""
    grade.decisions[0] = replace(grade.decisions[0], **figures)
    summary, rows = split(summarise([grade], None))
    [error] = join(summary, [row.body for row in rows]).errors
    return figures_text(Wording(), players_named(["Ann", "Ben"]), error).splitlines()


def test_each_leading_play_has_its_place_and_its_chances():
    grade = graded(0, 0.1)
    error = grade.decisions[0]
    leaders = RankedPlay(1, error.best, BEST), RankedPlay(7, error.played, MADE)
    assert told(grade, values=(BEST, MADE), leaders=leaders) == [
        "`1.` `6/3 5/4` +0.250",
        "-# 60.0% wins · 20.0% gammons",
        "`7.` `6/3 6/5` (−0.100) ← played",
        "-# 55.0% wins · 10.0% gammons · 2-ply",
    ]


def test_an_older_review_shows_what_it_has():
    assert told(graded(0, 0.1), values=(BEST, MADE))[2].startswith("`…` `6/3 6/5` (−0.100)")
    assert told(graded(0, 0.1)) == []


@pytest.mark.parametrize(("choice", "doubler"), [(Choice.NO_DOUBLE, "Ann"), (Choice.PASS, "Ben")])
def test_the_cubes_three_equities_are_the_doublers(choice, doubler):
    assert told(graded(0, 0.1, choice), values=(BEST, BEST), equities=(0.6, 0.9, 1)) == [
        f"For **{doubler}**, who could double:",
        "No double +0.600",
        "Double, take +0.900",
        "Double, pass +1.000",
        "-# 60.0% wins · 20.0% gammons",
    ]
