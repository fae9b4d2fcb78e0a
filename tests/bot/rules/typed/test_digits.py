import pytest

from bot.app.matches.terms import Terms
from bot.discord_ui.commands.match_numbers import match_number
from bot.rules import Roll, parse_play
from bot.rules.position import START
from bot.rules.typed.suggestions import suggest
from bot.terminal.options import read_terms


@pytest.fixture(params=[0x660, 0x6F0, 0x966, 0xE50, 0xFF10], ids=hex)
def typed(request):
    """Writes a text in Arabic, Persian, Devanagari, Thai or full-width digits."""
    return lambda text: text.translate({ord("0") + n: request.param + n for n in range(10)})


@pytest.mark.parametrize(
    ("roll", "text", "meant"),
    [
        (Roll(6, 1), "13/7 8/7", "13/7 8/7"),
        (Roll(6, 1), "6-1 13/7 8/7", "13/7 8/7"),
        (Roll(6, 1), "**13/7 8/7**", "13/7 8/7"),
        (Roll(6, 1), "\u202b13/7\u060c \u061c8/7\u202c", "13/7 8/7"),
        (Roll(3, 3), "13/10(2) 8/5x2", "13/10(2) 8/5(2)"),
    ],
)
def test_a_play_is_read_in_any_digits(typed, roll, text, meant):
    assert str(parse_play(START, roll, typed(text))) == meant


def test_plays_are_suggested_in_any_digits(typed):
    assert suggest(START, Roll(6, 1), typed("13/")) == suggest(START, Roll(6, 1), "13/") != []


def test_other_numbers_are_read_in_any_digits(typed):
    assert match_number(typed("#120")) == 120
    assert read_terms(typed("length:11"), Terms()).length == 11
