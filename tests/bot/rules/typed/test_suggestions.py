import pytest

from bot.rules import Roll, legal_plays
from bot.rules.position import START
from bot.rules.typed.suggestions import suggest


def suggested(text, roll):
    return [str(play) for play in suggest(START, roll, text)]


def test_nothing_typed_gives_every_play_in_the_order_of_the_board():
    assert suggest(START, Roll(6, 1), " ") == legal_plays(START, Roll(6, 1))


@pytest.mark.parametrize(
    ("text", "plays"),
    [
        ("13/7", ["13/7 8/7", "13/6", "13/7 6/5", "24/23 13/7"]),
        ("13-7 8", ["13/7 8/7"]),
        ("8/7 13/", ["13/7 8/7"]),
        ("8/7 13/7", ["13/7 8/7"]),
        ("14", []),
        ("((((", []),
    ],
)
def test_plays_that_match_the_text_so_far(text, plays):
    assert sorted(suggested(text, Roll(6, 1))) == sorted(plays)


def test_a_repeat_needs_that_many_checkers():
    assert suggested("8/5(2) 6/", Roll(3, 3))
    assert all("8/5(" in play for play in suggested("8/5(2) 6/", Roll(3, 3)))
