"""GNU Backgammon must show the errors that a review found, at the same costs."""

import re
from dataclasses import replace

import pytest

from benchmarks.gnubg import gnubg
from bot.app.study import review_rows
from bot.engine.grading import Choice, grade, turns_of
from bot.engine.reviews import summarise
from bot.presenter.study.exports import analysed_sgf
from bot.presenter.wording import Wording
from bot.records.reading import read_record
from tests.bot.records.sgf.test_reader import MATCH
from tests.marks import needs_engine, needs_gnubg

FIRST_GAME = MATCH[: MATCH.index("\n(")]
ALERTS = {
    Choice.PLAY: "move",
    Choice.DOUBLE: "wrong double",
    Choice.NO_DOUBLE: "missed double",
    Choice.TAKE: "wrong take",
    Choice.PASS: "wrong pass",
}


def exported(text):
    record = read_record(text.encode())
    review = summarise([grade(turn) for turn in turns_of(record.start, record.events)], None)
    return review, (Wording("en"), record.start, record.events, record.names, review)


@needs_engine
@needs_gnubg
@pytest.mark.parametrize("length", [0, 5])
def test_gnu_backgammon_shows_each_error_at_its_cost(length, tmp_path):
    review, match = exported(FIRST_GAME.replace("length:5", f"length:{length}"))
    (tmp_path / "a.sgf").write_bytes(analysed_sgf(*match))
    gnubg(
        "set output mwc off", f"load match {tmp_path}/a.sgf", f"export match text {tmp_path}/a.txt"
    )
    shown = (tmp_path / "a.txt").read_text()
    alerts = re.findall(r"Alert: ([a-z ]+?) \( *[-+]?([\d.]+)\)", shown)
    errors = [error for error in review.errors if error.loss >= 0.03]
    assert {Choice.PLAY, Choice.DOUBLE, Choice.PASS} <= {error.choice for error in errors}
    for error in errors:
        costs = [float(cost) for kind, cost in alerts if kind.endswith(ALERTS[error.choice])]
        assert pytest.approx(error.loss, abs=0.005) in costs, (error, alerts)
        assert f"cost {error.loss:.3f}." in shown


@needs_engine
def test_a_live_position_gets_no_note_and_an_old_review_only_comments():
    review, match = exported(FIRST_GAME)
    worst = review.errors[0]
    cost = f"cost {worst.loss:.3f}".encode()
    assert cost not in analysed_sgf(*match, held_back={worst.match.position})
    old = replace(review, errors=(replace(worst, values=()),), inaccuracies=())
    content = analysed_sgf(*match[:-1], old)
    assert cost in content
    assert not re.search(rb"\](?:D?A|BM|BC|DO|DC)\[", content)


@needs_engine
def test_the_figures_have_each_players_chance_of_a_backgammon():
    review, match = exported("(;GM[6]PW[Ann]PB[Bo];W[31xwxu])")
    stored = review_rows.split(review)
    again = review_rows.join(stored[0], tuple(row.body for row in stored[1]))
    best = re.search(rb"A\[1\]\[\w+ E ver 3 ((?:\S+ ){5})", analysed_sgf(*match[:-1], again))
    _, _, backgammon, _, lose_backgammon = map(float, best[1].split())
    # After an opening 8/5 6/5, GNU Backgammon gives 0.013 and 0.005.
    assert (backgammon, lose_backgammon) == pytest.approx((0.013, 0.005), abs=0.006)
    assert backgammon > lose_backgammon > 0
