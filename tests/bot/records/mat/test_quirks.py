import re

import pytest

from bot.app.study import digests
from bot.records.errors import RecordCause
from bot.records.reading import read_record
from bot.rules import events
from tests import cases
from tests.bot.records.mat.test_reader import SAMPLE, flaw, summary

EXPECTED = {
    "win-as-match-length": (3, 2, (0, 4)),
    "jacoby-single-game": (16, 1, (1, 0)),
    "last-play-repeated": (3, 2, (0, 3)),
    "result-joined-to-play": (3, 2, (0, 3)),
    "starts-after-crawford": (5, 2, (5, 4)),
    "rating-after-name": (3, 2, (3, 0)),
}

VARIATIONS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 9),
    "no final newline": str.rstrip,
    "blank lines at the end": lambda text: text + "\n \n\n",
    "a line of spaces": lambda text: text.replace("  3)", "   \n  3)"),
    "trailing spaces": lambda text: text.replace("\n", " \n"),
    "tabs": lambda text: text.replace(" " * 8, "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "a title": lambda text: "Club night\n\n" + text,
}


def quirk(name):
    return (cases.HERE / "quirks" / f"{name}.mat").read_text()


@pytest.mark.parametrize("name", EXPECTED)
def test_a_quirk_is_read_rightly(name):
    record = read_record(quirk(name).encode())
    assert summary(quirk(name)) == EXPECTED[name]
    assert (record.names, record.remarks) == (("Ann", "Bo"), ())


@pytest.mark.parametrize("variation", VARIATIONS)
def test_a_variation_reads_as_the_clean_file(variation):
    for name in EXPECTED:
        varied = VARIATIONS[variation](quirk(name))
        assert read_record(varied.encode()) == read_record(quirk(name).encode()), name


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252"])
def test_an_encoding_reads_as_the_clean_file(encoding):
    text = quirk("rating-after-name").replace("Ann", "Añá")
    assert read_record(text.encode(encoding)) == read_record(text.encode())


@pytest.mark.parametrize(
    "rating", [",1749", ", 1749.52", ",0", ",1749/230", " (1749)", " [1749.5]"]
)
def test_a_rating_is_no_part_of_a_name(rating):
    assert read_record(SAMPLE.replace("Ann :", f"Ann{rating} :").encode()).names == ("Ann", "Ben")


@pytest.mark.parametrize("name", ["Smith, Ann", "Ann 1985", "Ann (2)", "(1985)", "Ann (1985)"])
def test_a_name_keeps_what_is_no_rating(name):
    text = '; [Player 1 "Ann (1985)"]\n' + SAMPLE.replace("Ann", name)
    assert read_record(text.encode()).names[0] == name


def test_players_who_change_sides_are_known_though_their_ratings_change():
    text = SAMPLE.replace("Ann : 0", "Ann,1500 : 0", 1)
    assert summary(re.sub(r"Ann : 0( +)Ben : 1", r"Ben : 1\1Ann,1496 : 0", text))[2] == (0, 5)


def test_a_repeated_play_is_no_turn_of_the_player_who_resigned():
    log = read_record(quirk("last-play-repeated").encode()).events
    last = log[next(at for at, event in enumerate(log) if isinstance(event, events.GameWon)) - 1]
    assert (type(last), last.seat) == (events.Played, 1)


def test_a_legal_play_that_equals_the_one_before_is_kept():
    text = "1 point match\nGame 1\nA : 0   B : 0\n1) 31: 8/5 6/5    31: 8/5 6/5\n     Wins 1 point"
    assert read_record(text.encode()).end.turns_played == 2


def test_a_result_may_be_joined_to_a_full_line():
    text = SAMPLE.replace("????\n      Wins", "????   4)  Losses 4 point     Wins")
    assert summary(text) == (7, 2, (0, 5))


def test_a_code_for_a_conceded_match_wins_the_points_needed():
    assert summary(SAMPLE.replace("Wins 4 ", "Wins 2008 ")) == (7, 2, (7, 1))


def test_a_trailer_with_no_points_is_not_past_the_crawford_game():
    text = quirk("starts-after-crawford").replace("Bo : 2", "Bo : 0")
    assert flaw(text) == (RecordCause.ILLEGAL_DOUBLE, 5)


@pytest.mark.parametrize(
    ("old", "new"), [("16 point", "7 point"), ('Crawford "On"', 'Jacoby "Off"')]
)
def test_a_true_match_has_no_jacoby_rule(old, new):
    assert flaw(quirk("jacoby-single-game").replace(old, new))[0] is RecordCause.WRONG_RESULT


def test_a_money_game_headed_as_a_match_is_graded_for_money(monkeypatch):
    monkeypatch.setattr(digests.Batches, "of", list)
    whole = quirk("jacoby-single-game")
    for text in (whole, whole[: whole.index("  5)")]):
        before = digests.of_record(read_record(text.encode())).turns[0].before
        assert (before.length, before.jacoby) == (0, True)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Wins 4 ", "Wins 5 ", RecordCause.WRONG_RESIGNATION),
        ("Wins 4 ", "Wins 0 ", RecordCause.WRONG_RESIGNATION),
        ("Wins 4 ", "Wins 99999999999 ", RecordCause.STRAY_TEXT),
        ("Wins 1 ", "Wins 7 ", RecordCause.WRONG_RESULT),
        ("Ann : 0", "Ann : 999999", RecordCause.AFTER_THE_END),
        ("Ann : 0", "Ann : -1", RecordCause.WRONG_SCORE),
        ("Game 1", "Game 99999", RecordCause.GAME_NUMBER),
        ("=> 2", "=> 999999999", RecordCause.WRONG_CUBE),
    ],
)
@pytest.mark.parametrize("lenient", [False, True])
def test_an_impossible_number_is_refused(old, new, cause, lenient):
    assert flaw(SAMPLE.replace(old, new, 1), lenient)[0] is cause
