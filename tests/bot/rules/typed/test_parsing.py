import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules import (
    AmbiguousPlay,
    IllegalPlay,
    Position,
    Roll,
    UnreadablePlay,
    legal_plays,
    parse_play,
)
from bot.rules.errors import RuleCause
from bot.rules.position import START
from tests import cases
from tests.games import board

ERRORS = {"unreadable": UnreadablePlay, "illegal": IllegalPlay, "ambiguous": AmbiguousPlay}


@pytest.mark.parametrize("case", cases.load("typed-plays.jsonl"), ids=lambda c: repr(c["text"]))
def test_what_people_type(case):
    arguments = Position.from_id(case["position"]), Roll(*case["dice"]), case["text"]
    if "result" in case:
        assert parse_play(*arguments).result.id == case["result"]
    else:
        with pytest.raises(ERRORS[case["error"]]):
            parse_play(*arguments)


@pytest.mark.parametrize(
    "text",
    [
        "13->7 8->7",
        "13→7 and 8→7",
        "１３/７ ８/７",
        "6-1: 13/7 8/7!",
        "/move play:13/7 8/7",
        "13 a 7 y 8 a 7",
        "13\\7\n8\\7",
        '"13/7 8/7"',
        "13/7*8/7",
        "13/7. 8/7",
        "from 13 to 7 and from 8 to 7",
        "6-1 13/7 8/7",
        "16 13/7 8/7",
    ],
)
def test_more_spellings(text):
    assert str(parse_play(START, Roll(6, 1), text)) == "13/7 8/7"


@pytest.mark.parametrize(
    "text",
    [
        "8/5(x2) 6/3 (2x)",
        "8/5 twice 6/3×2",
        "8 5 x2, 6 3 x 2",
        "8/5 2x 6/3 2x",
        "2x8/5 2x6/3",
        "8/5*2 6/3*2",
        "8/5 (2x) 6/3(2 x)",
    ],
)
def test_spellings_of_repeats(text):
    assert str(parse_play(START, Roll(3, 3), text)) == "8/5(2) 6/3(2)"


@pytest.mark.parametrize(
    ("position", "roll", "text", "fault", "facts"),
    [
        (START, Roll(6, 1), "13/7 24/18", RuleCause.DIE_REUSED, {"die": 6}),
        (START, Roll(6, 6), "24/18(3)", RuleCause.TOO_FEW_CHECKERS, {"point": 24, "n": 2}),
        (START, Roll(6, 1), "bar/24 13/7", RuleCause.BAR_EMPTY, {}),
        (START, Roll(6, 1), "7/13 8/7", RuleCause.MISWRITTEN, {}),
        (START, Roll(6, 1), "13-7-8-7", RuleCause.MISWRITTEN, {}),
        (START, Roll(6, 1), "7/15 8/7", RuleCause.BACKWARDS, {}),
        (START, Roll(3, 3), "24/9", RuleCause.NO_SUCH_TOTAL, {"distance": 15}),
        (
            board({25: 1, 13: 2}, {9: 2}),
            Roll(6, 3),
            "bar/3 13/7",
            RuleCause.ENTRY_POINT,
            {"point": 22},
        ),
        (board({4: 3}, {9: 2}), Roll(6, 2), "6/off 4/2", RuleCause.ABOVE_HIGHEST, {"highest": 4}),
        (board({6: 2, 5: 2}, {9: 2}), Roll(6, 5), "6/25 5/25", RuleCause.MISWRITTEN, {}),
        (START, Roll(2, 2), "13/11", RuleCause.DICE_LEFT, {"dice": [2, 2, 2]}),
        (START, Roll(2, 2), "13/5 6/4", RuleCause.TOO_MANY_DICE, {"count": 4}),
        (START, Roll(5, 5), "24/14(2)", RuleCause.BLOCKED, {"points": [19]}),
        (board({25: 2, 6: 2}, {9: 2}), Roll(3, 1), "bar/21", RuleCause.BAR_FIRST, {"n": 2}),
        (board({6: 1, 3: 2}, {9: 2}), Roll(4, 1), "3/off 6/5", RuleCause.HIGHER_FIRST, {"die": 4}),
    ],
)
def test_the_cause_is_named(position, roll, text, fault, facts):
    with pytest.raises(IllegalPlay) as refusal:
        parse_play(position, roll, text)
    assert refusal.value.cause is fault
    assert facts.items() <= refusal.value.facts.items()


def test_a_star_over_nothing_asks_whether_to_hit_on_the_way():
    with pytest.raises(AmbiguousPlay) as refusal:
        parse_play(board({13: 2}, {18: 1}), Roll(6, 2), "13/5*")
    assert {str(play) for play in refusal.value.plays} == {"13/5", "13/7*/5"}


def test_two_checkers_enter_before_either_goes_on():
    play = parse_play(board({25: 2}, {1: 2}), Roll(5, 5), "bar/15(2)")
    assert play.result.mover[15] == 2


def test_long_text_is_refused_unread():
    with pytest.raises(UnreadablePlay) as refusal:
        parse_play(START, Roll(6, 1), "13/7 8/7" + " " * 193)
    assert refusal.value.cause is RuleCause.TOO_LONG


PIECES = [*"0123456789/ *(),-x", "bar", "off", "13", "24", "(2)", "(4)", "13/7", "8/5", "6/0"]


@settings(derandomize=True, max_examples=1500, deadline=None, database=None)
@given(
    st.sampled_from(cases.load("legal-plays.jsonl")),
    st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=60).map("".join),
)
def test_any_text_gives_a_legal_play_or_one_of_our_errors(case, text):
    position, roll = Position.from_id(case["position"]), Roll(*case["dice"])
    try:
        play = parse_play(position, roll, text)
    except tuple(ERRORS.values()):
        return
    assert play.result in {legal.result for legal in legal_plays(position, roll)}
