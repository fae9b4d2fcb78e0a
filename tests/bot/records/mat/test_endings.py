"""The unusual ways in which sites write a double, or the end of a game."""

import json

import pytest

from bot.records.errors import RecordCause
from bot.records.reading import read_record
from bot.rules import events
from tests import cases
from tests.bot.records.mat.test_reader import SAMPLE, flaw, summary

FOLDER = cases.HERE / "endings"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
GIBBON = (FOLDER / "resign-and-accept.sgf").read_text()

# The cells that follow two opening plays, whether the starter wins, and the points.
ENDINGS = {
    "resigned game": (["Resigned Game", "", "Wins 1 points"], True, 1),
    "resigned after a play": (
        ["61: 13/7 8/7", "Resigned Game", "", "Wins 2 points"],
        False,
        2,
    ),
    "no roll": (["00: ????", "Wins 1 point"], False, 1),
    "no roll after a play": (["61: 13/7 8/7", "00:", "Wins 1 point"], True, 1),
    "long arrow": (["Doubles ==> 2", "Takes", "Wins 2 point"], True, 2),
    "other arrow": (["Doubles --> 2", "Drops", "Wins 1 point"], True, 1),
    "above a backgammon": (["65: ????", "Wins 4 point"], False, 3),
    "half a play": (["61: 13/7", "", "", "Wins 1 point"], False, 1),
    "half a play, then a query": (["61: 13/7 ????", "Wins 1 point"], False, 1),
    "three of a double": (["22: 13/11(3)", "Wins 2 points"], False, 2),
}


def game(number, score, cells, starter):
    cells = [""] * starter + ["31: 8/5 6/5", "42: 8/4 6/4", *cells, ""]
    pairs = enumerate(zip(cells[::2], cells[1::2], strict=False), start=1)
    rows = "".join(f"{move:3}) {left:30}{right}\n" for move, (left, right) in pairs)
    return f"\n Game {number}\n Ann : {score[0]:<27} Bo : {score[1]}\n{rows}"


@pytest.mark.parametrize("lenient", [False, True])
@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_records(name, lenient):
    record, facts = read_record((FOLDER / name).read_bytes(), lenient), EXPECTED[name]
    assert (record.end.length, record.games) == (facts["length"], facts["games"])
    assert (list(record.names), list(record.end.score)) == (facts["players"], facts["score"])
    assert record.remarks == ()


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("ending", ENDINGS)
def test_an_ending_is_read_in_either_column_and_in_every_game(ending, first):
    cells, starter_wins, points = ENDINGS[ending]
    text, score = "15 point match\n", [0, 0]
    for number, starter in enumerate([first, 1 - first, first], start=1):
        text += game(number, score, cells, starter)
        score[starter if starter_wins else 1 - starter] += points
        assert summary(text) == (15, number, tuple(score))
    assert read_record(text.encode(), lenient=True).remarks == ()


@pytest.mark.parametrize("starter", [0, 1])
@pytest.mark.parametrize(("length", "points"), [(2, 3), (5, 5), (25, 25)])
def test_a_match_that_is_given_up_goes_to_the_winner(length, points, starter):
    text = f"{length} point match\n" + game(1, (0, 0), ["Wins 100 points"], starter)
    assert summary(text)[2] == ((0, points) if starter else (points, 0))


@pytest.mark.parametrize(("length", "counted"), [(7, 3), (7, 4), (4, 3)])
def test_the_next_score_says_what_more_than_a_backgammon_counted_for(length, counted):
    text = f"{length} point match\n" + game(1, (0, 0), ["Wins 4 point"], 0)
    assert summary(text + game(2, (counted, 0), [], 0))[2] == (counted, 0)


def test_half_a_play_leaves_its_roll_unplayed():
    log = read_record((FOLDER / "half-play-one-die.mat").read_bytes()).events
    assert [type(event) for event in log[-2:]] == [events.Rolled, events.GameWon]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("24/13", "24/18", RecordCause.ILLEGAL_PLAY),
        ("43: ????", "43: 13/11", RecordCause.ILLEGAL_PLAY),
        ("43: ????\n      Wins 4 points", "43: 13/9", RecordCause.ILLEGAL_PLAY),
        ("43: ????", "00: 13/9", RecordCause.STRAY_TEXT),
    ],
)
def test_what_only_resembles_an_ending_is_still_a_flaw(old, new, cause):
    assert flaw(SAMPLE.replace(old, new))[0] is cause


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("RE[W+2]", ""),
        (";W[42", ";W[resign:1];B[reject];W[42"),
        ("resign:2", "resign"),
        (";W[accept]", ""),
    ],
)
def test_resignations_written_as_nodes(old, new):
    assert read_record(GIBBON.replace(old, new).encode()) == read_record(GIBBON.encode())


def test_a_rejected_resignation_ends_nothing():
    assert summary(GIBBON.replace("RE[W+2]", "").replace("accept", "reject"))[2] == (0, 0)
