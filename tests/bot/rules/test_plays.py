import pytest

from bot.rules import Position, Roll, legal_plays, parse_play
from bot.rules.position import START
from tests import cases
from tests.games import board


def check_case(case):
    position, roll = Position.from_id(case["position"]), Roll(*case["dice"])
    plays = legal_plays(position, roll)
    assert sorted(play.result.id for play in plays) == sorted(case["plays"].values()), case
    for play in plays:
        assert position.after(*play.steps) == play.result
        assert parse_play(position, roll, str(play)).result == play.result
    for notation, result in case["plays"].items():
        assert parse_play(position, roll, notation).result.id == result, (case, notation)


@pytest.mark.parametrize("case", cases.load("legal-plays.jsonl"), ids=lambda c: c["position"])
def test_sample_agrees_with_gnu_backgammon(case):
    check_case(case)


@cases.needs_shared
def test_all_shared_cases_agree_with_gnu_backgammon():
    shared = cases.load("legal-plays.jsonl", cases.SHARED)
    assert len(shared) == 1500
    for case in shared:
        check_case(case)


@pytest.mark.parametrize(("roll", "count"), [(Roll(3, 1), 16), (Roll(4, 4), 52)])
def test_opening_counts(roll, count):
    assert len(legal_plays(START, roll)) == count


def test_larger_die_is_forced_when_only_one_can_be_played():
    position = board({13: 1, 1: 14}, {23: 2})
    assert [str(play) for play in legal_plays(position, Roll(5, 6))] == ["13/7"]


def test_closed_board_loses_the_turn():
    position = board({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    assert legal_plays(position, Roll(6, 1)) == []


@pytest.mark.parametrize(
    ("mover", "opponent", "roll", "text"),
    [
        ({13: 5}, {1: 2}, Roll(3, 3), "13/7(2)"),
        ({13: 5}, {18: 1}, Roll(6, 2), "13/7*/5"),
        ({13: 5}, {15: 1}, Roll(3, 3), "13/7 13/10*(2)"),
        ({25: 1, 6: 2}, {5: 1}, Roll(5, 1), "bar/20* 6/5"),
        ({6: 2, 5: 1}, {1: 2}, Roll(6, 5), "6/off 5/off"),
    ],
)
def test_standard_notation(mover, opponent, roll, text):
    assert str(parse_play(board(mover, opponent), roll, text)) == text


@pytest.mark.parametrize("bad", ["", "4HPwATDgc/ABM", "//////////////", "4HPwATDgc/AB!A"])
def test_impossible_position_ids_are_refused(bad):
    with pytest.raises(ValueError, match="id_"):
        Position.from_id(bad)


def test_impossible_dice_are_refused():
    with pytest.raises(ValueError, match="1 to 6"):
        Roll(0, 7)
