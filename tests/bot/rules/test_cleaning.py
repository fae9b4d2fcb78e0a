import pytest

from bot.app.matches.terms import Terms
from bot.discord_ui.commands.match_numbers import match_number
from bot.records.ids.pasted_ids import read_id
from bot.rules import Roll, parse_play
from bot.rules.notation import read_legs
from bot.rules.position import START
from bot.rules.typed.suggestions import suggest
from bot.terminal.session import read_terms

WRAPPERS = ["||", "**", "*", "***", "_", "__", "~~", "`", "``", "```", "||**", "**__", "__*"]
FORMS = [f"{marks}{{}}{marks[::-1]}" for marks in WRAPPERS]
FORMS += ["> {}", ">>> {}", "# {}", "### {}", "-# {}", "- {}", "* {}", "> ## **{}**"]
FORMS += ["```\n{}\n```", "```text\n{}\n```", "```yaml {} ```", "|| {} ||"]
PLAYS = ["13/7 8/7", "13/7* 8/7", "13/7 8/7*", "bar/20*/14", "bar 20", "8/5*(2)", "8/5*2 6/off"]


@pytest.mark.parametrize("form", FORMS)
def test_formatting_changes_neither_the_moves_nor_the_hits(form):
    for play in PLAYS:
        assert read_legs(play)
        # Discord itself ends italics at the first star, which moves the hit to the last point.
        if play == "13/7* 8/7" and form.count("*") == 2:
            assert [leg[:2] for leg in read_legs(form.format(play))] == [(13, 7), (8, 7)]
        else:
            assert read_legs(form.format(play)) == read_legs(play), play
    for play in ("13/7 8/7", "6-1 13/7 8/7", "61: 13/7 8/7"):
        assert str(parse_play(START, Roll(6, 1), form.format(play))) == "13/7 8/7"


@pytest.mark.parametrize(
    ("text", "bare"),
    [
        ("**13/7** **8/7**", "13/7 8/7"),
        ("*13/7** *8/7*", "13/7* 8/7"),
        ("**13/7 *8/7***", "13/7 8/7"),
        ("||13/7||||8/7||", "13/7 8/7"),
        ("> 13/7\n> 8/7", "13/7 8/7"),
        ("13/7\\* 8/7", "13/7* 8/7"),
        ("13/7 * 8/7", "13/7* 8/7"),
        ("13 > 7 8 > 7", "13/7 8/7"),
        ("8/5 *2 6/3*", "8/5(2) 6/3*"),
        ("/move play:**13/7 8/7**", "13/7 8/7"),
    ],
)
def test_formatting_on_part_of_a_play(text, bare):
    assert read_legs(bare)
    assert read_legs(text) == read_legs(bare)


def test_suggestions_follow_formatting_that_is_not_closed_yet():
    assert suggest(START, Roll(6, 1), "**13/7") == suggest(START, Roll(6, 1), "13/7") != []


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("label", "position"),
    [
        ("XGID=", "-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:5:10"),
        ("XGID: ", "-b----E-C---eE---c-e----B-:0:0:1:61:0:0:0:5:10"),
        ("GNUBGID ", "4HPwATDgc/ABMA:cAkAAAAAAAAA"),
    ],
)
def test_position_ids(form, label, position):
    texts = [form.format(label + position), form.format(position), form.format(label) + position]
    if form.strip("{}*_~|`") == "":
        texts.append(label + form.format(position))
    for text in texts:
        assert read_id(text) == read_id(position), text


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
