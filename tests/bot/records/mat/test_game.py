from dataclasses import replace

import pytest

from bot.engine.grading import Choice, grade, turns_of
from bot.records.errors import RecordCause
from bot.records.reading import read_record
from bot.records.record import Remark, RemarkKind
from bot.rules import events
from bot.rules.events import Beavered
from bot.rules.match import Cube, Match, Seat
from bot.rules.notation import write_steps
from tests import cases
from tests.bot.records.mat.test_quirks import quirk
from tests.bot.records.mat.test_reader import SAMPLE, flaw
from tests.bot.records.mat.test_writer import export

ILLEGAL, CUT_SHORT = RemarkKind.ILLEGAL_PLAY, RemarkKind.GAME_CUT_SHORT
MONEY = "0 point match\n Game 1\n Ann : 0    Ben : 0\n  1) 21: 24/23 13/11     Doubles => 2\n"
# Ben's 5-2 was played as 13/8 13/10. Ann is on roll, and the board is from her side.
BOARD = "0;-2;0;0;0;2;4;0;2;0;0;0;-3;5;0;-1;0;-4;0;-5;0;0;0;0;2;0"


def lenient(text):
    return read_record(text.encode(), lenient=True)


def plays(record):
    return [write_steps(each.steps) for each in record.events if isinstance(each, events.Played)]


def test_an_illegal_play_is_named_and_kept_as_written():
    text = quirk("one-illegal-play")
    assert flaw(text) == (RecordCause.ILLEGAL_PLAY, 7)
    record = lenient(text)
    assert record.remarks == (Remark(ILLEGAL, 1, 7, 3, "6-3: 8/2 6/2"),)
    assert (plays(record)[4], len(plays(record)), record.end.score) == ("8/2 6/2", 22, (3, 0))


def test_an_illegal_play_is_not_graded_and_the_next_is():
    record = lenient(quirk("one-illegal-play"))
    graded = [grade(turn).decisions for turn in turns_of(record.start, record.events)[4:6]]
    assert [sum(each.choice is Choice.PLAY for each in turn) for turn in graded] == [0, 1]


@pytest.mark.parametrize(
    ("play", "kinds", "count"),
    [
        ("13/8 13/10", [ILLEGAL], 7),
        ("13/8", [ILLEGAL], 7),
        ("Cannot Move", [ILLEGAL], 7),
        ("13/8 8/13", [ILLEGAL], 7),
        ("13/9 9/6", [], 7),
        ("12/7 12/10", [ILLEGAL, CUT_SHORT], 5),
        ("24/19 13/11", [ILLEGAL, CUT_SHORT], 5),
        ("13/25", [ILLEGAL, CUT_SHORT], 5),
        ("@everyone", [ILLEGAL, CUT_SHORT], 5),
        ("Illegal play", [ILLEGAL, CUT_SHORT], 5),
        ("Illegal play (1;2)", [ILLEGAL, CUT_SHORT], 5),
        ("????", [CUT_SHORT], 5),
    ],
)
def test_the_result_stands_whatever_was_played(play, kinds, count):
    record = lenient(SAMPLE.replace("13/8 13/11", play))
    assert [remark.kind for remark in record.remarks] == kinds
    assert all((r.game, r.move, r.line) == (2, 1, 12) and "@" not in r.text for r in record.remarks)
    assert (len(plays(record)), record.end.score) == (count, (4, 1))
    assert events.replay(Match(7, True), record.events) == record.end


def test_the_games_after_one_cut_short_are_read():
    record = lenient(SAMPLE.replace("13/7* 8/7", "14/8 14/13"))
    assert record.remarks[1] == Remark(CUT_SHORT, 1, 6, 2)
    assert (plays(record), record.end.score) == (
        ["24/18 13/9", *plays(lenient(SAMPLE))[4:]],
        (4, 1),
    )


def test_a_skipped_double_still_bounds_the_result():
    text = SAMPLE.replace("13/8 13/11", "12/7").replace("Wins 4", "Wins 3")
    assert flaw(text, lenient=True)[0] is RecordCause.WRONG_RESIGNATION


def test_the_dice_are_still_checked_after_a_game_is_cut_short():
    match, _, content = export(0, 3, True)
    lines = content.decode().splitlines()
    at = next(number for number, line in enumerate(lines) if line.startswith("  3) "))
    lines[at] = f"{lines[at][:8]} 25/1(4) {lines[at][8:]}"
    record = lenient("\n".join(lines))
    assert record.games > 1 and record.remarks[-1].kind is CUT_SHORT
    assert record.end.score == match.score


def test_a_marked_play_goes_on_from_the_board_that_it_gives():
    mark = f"Illegal play (7;0;1;0;1;Ann Wins;Ben Takes;0;0;1;1;0;{BOARD};6;5;)"
    text = SAMPLE.replace("13/8 13/11", mark)
    assert flaw(text) == (RecordCause.MARKED_ILLEGAL, 12)
    assert lenient(text) == lenient(SAMPLE.replace("13/8 13/11", "13/8 13/10"))


@cases.needs_shared
def test_the_shared_illegal_plays_cost_nothing_else():
    paths = list((cases.SHARED / "matches").glob("illegal*.mat"))
    assert paths
    for path in paths:
        first = read_record(path.read_bytes(), lenient=True).remarks[0]
        assert (first.kind, first.line) == (ILLEGAL, flaw(path.read_bytes().decode())[1])


@pytest.mark.parametrize(
    ("answers", "value", "kinds"),
    [
        ("Beavers => 4", 4, []),
        ("Beavers => 4    Takes", 4, []),
        ("Doubles => 4    Takes", 4, []),
        ("Beavers => 4    Raccoons => 8", 8, ["raccoon"]),
        ("Beavers => 4    Beavers => 8\n 3) Takes", 8, ["raccoon"]),
        ("Doubles => 4    Doubles => 8\n 3) Takes", 8, ["raccoon"]),
    ],
)
def test_a_beaver_leaves_the_cube_with_the_player_who_was_doubled(answers, value, kinds):
    text = f"{MONEY}  2) {answers}\n  3) {' ' * 20}21: 24/23 13/11\n"
    record = read_record(text.encode())
    assert [remark.kind for remark in record.remarks] == kinds
    assert Beavered(Seat.CHALLENGER, 4) in record.events and record.start.beavers
    turn = turns_of(record.start, record.events)[-1]
    assert (turn.doubled, bool(turn.answer), turn.before.cube) == (True, True, Cube())
    assert turn.rolled.cube == Cube(value, Seat.CHALLENGER)


@pytest.mark.parametrize(
    ("answers", "score"),
    [("Beavers => 4    Drops", (2, 0)), ("Beavers => 4    Raccoons => 8\n 3) Drops", (0, 4))],
)
def test_passing_a_beaver_costs_the_cube_before_it(answers, score):
    assert lenient(f"{MONEY}  2) {answers}").end.score == score


def test_a_move_with_no_number_is_counted():
    numbered = lenient(f"{MONEY}  2) Beavers => 4    Drops").remarks[0]
    assert lenient(f"{MONEY}\n Beavers => 4    Drops").remarks[0] == replace(numbered, line=6)


def test_the_cube_has_a_limit():
    assert flaw(MONEY + "  2) Beavers   Raccoons\n" * 10)[0] is RecordCause.CUBE_TOO_HIGH
