import json
import random
import re
from types import SimpleNamespace

import pytest

from bot.presenter.wording import Wording
from bot.records.errors import BadRecord, RecordCause
from bot.records.mat import syntax
from bot.records.reading import read_record
from tests import cases
from tests.bot.records.mat.test_writer import export

# Ben wins game 1 by a pass. In game 2 he resigns a gammon at a cube of 2, with his roll unplayed.
SAMPLE = """\
7 point match

 Game 1
 Ann : 0                         Ben : 0
  1)                             64: 24/18 13/9
  2) 61: 13/7* 8/7               21: Bar/23 9/8
  3) 33: 8/5(2) 6/3(2)            Doubles => 2
  4)  Drops                       Wins 1 point

 Game 2
 Ann : 0                         Ben : 1
  1) 31: 8/5 6/5                 52: 13/8 13/11
  2)  Doubles => 2                Takes
  3) 65: 24/13                   43: ????
      Wins 4 points
"""


def summary(content):
    record = read_record(content if isinstance(content, bytes) else content.encode())
    return record.end.length, record.games, record.end.score


def flaw(text, lenient=False):
    with pytest.raises(BadRecord) as error:
        read_record(text.encode(), lenient)
    assert Wording().refusal(error.value)
    return error.value.cause, error.value.line


@cases.needs_shared
def test_the_shared_records():
    folder = cases.SHARED / "matches"
    expected = json.loads((folder / "expected.json").read_text())
    assert len(expected) == 12
    for name, facts in expected.items():
        content = (folder / name).read_bytes()
        if "illegal_play_on_line" in facts:
            assert flaw(content.decode())[1] == facts["illegal_play_on_line"], name
        else:
            assert summary(content) == (facts["length"], facts["games"], tuple(facts["score"])), (
                name
            )


QUIRKS = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "Windows-1252": lambda text: text.replace("Ann", "Añá").encode("cp1252"),
    "Windows-1251": lambda text: text.replace("Ann", "Аня").encode("cp1251"),
    "tabs": lambda text: text.replace(" " * 8, "\t"),
    "every space tripled": lambda text: text.replace(" ", "   "),
    "indented": lambda text: text.replace("\n", "\n" + " " * 14),
    "a footer": lambda text: text + "Transcribed by Ann",
    "a remark on the length": lambda text: text.replace("match", "match (final)"),
    "wide columns": lambda text: re.sub(r"(?<=\S) {4,}", " " * 60, text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "title": lambda text: "Club final, 7 point match: Ann v Ben\n=====\n" + text,
    "comments": lambda text: "; 3 point match\n" + text + "# end",
    "a comment after a move": lambda text: text.replace("13/11", "13/11 ; a slip"),
    "numbered bar": lambda text: text.replace("Bar/", "25/"),
    "no stars": lambda text: text.replace("*", ""),
    "a blank unplayed roll": lambda text: text.replace("????", ""),
    "capitals": str.upper,
    "low die first": lambda text: text.replace("61:", "16:"),
    "ratings in the names": lambda text: text.replace("Ann :", "Ann,1712.5 :"),
    "no final newline": str.rstrip,
}


@pytest.mark.parametrize("quirk", QUIRKS)
def test_ways_of_writing_the_same_match(quirk):
    assert summary(QUIRKS[quirk](SAMPLE)) == (7, 2, (4, 1))


SPACINGS = [(" {2,}", gap) for gap in (" ", "   ", " " * 9, "\t", "\t\t")]
SPACINGS += [(" ", "   "), ("(?m)^", " " * 12), ("(?m)^ +", ""), (" {8}", "\t")]


@cases.needs_shared
@pytest.mark.parametrize(("spaces", "other"), SPACINGS)
def test_respacing_a_shared_record_never_changes_its_winner(spaces, other):
    read = 0
    for path in sorted((cases.SHARED / "matches").glob("[!i]*.mat")):
        games = re.split(r"(?m)^(?= Game )", path.read_text("utf-8-sig"))
        for text in ("".join(games[:2]), "".join(games[:3])):
            try:
                assert summary(re.sub(spaces, other, text)) == summary(text), path.name
                read += 1
            except BadRecord as error:
                assert error.cause is RecordCause.UNCLEAR_WINNER, (path.name, error)
    assert read >= 15


def test_an_unfinished_game_scores_nothing():
    assert summary(SAMPLE.replace("      Wins 4 points\n", "")) == (7, 2, (0, 1))


def test_a_win_goes_to_its_column():
    assert summary(SAMPLE.replace("      Wins 4", " " * 34 + "Wins 4")) == (7, 2, (0, 5))


def test_players_may_change_sides_between_games():
    swapped = re.sub(r"Ann : 0( +)Ben : 1", r"Ben : 1\1Ann : 0", SAMPLE)
    assert summary(swapped) == (7, 2, (0, 5))


def test_house_rules_do_not_bind_a_money_session():
    text = "0 point match\n Game 1\n Ann : 0    Ben : 0\n  1) 21: 24/23 13/11     Doubles => 2\n"
    text += "  2)  Beavers => 4       Takes\n  3)                     21: 24/23 13/11\n"
    turns = ["24/23 13/11", "13/11 11/10", "13/11 11/10"]
    for number, play in enumerate(turns):
        value = 8 * 4**number
        text += f"  4)  Doubles => {value}     Takes\n  5) 21: {play}     Doubles => {2 * value}\n"
        text += f"  6)  Takes              21: {play}\n"
    assert summary(text + "      Wins 256 points") == (0, 1, (256, 0))


def test_the_jacoby_rule_is_accepted_unless_the_record_denies_it():
    gammons = (export(seed, 0, False, resigning=0) for seed in range(20))
    text = next(content for match, _, content in gammons if max(match.score) == 2).decode()
    single = text.replace("Wins 2 points", "Wins 1 point")
    assert flaw(single)[0] is RecordCause.WRONG_RESULT
    assert max(summary(single.replace('[Jacoby "Off"]', ""))[2]) == 1


@pytest.mark.parametrize(
    ("old", "new", "cause", "line"),
    [
        ("13/7* 8/7", "13/7* 8/6", RecordCause.ILLEGAL_PLAY, 6),
        ("13/7* 8/7", "", RecordCause.MISSING_PLAY, 6),
        ("13/7* 8/7", "Illegal play (1;2)", RecordCause.MARKED_ILLEGAL, 6),
        ("61:", "71:", RecordCause.STRAY_TEXT, 6),
        ("64: 24/18 13/9", "44: 24/20(2) 13/9(2)", RecordCause.DOUBLE_OPENING, 5),
        ("21: Bar/23 9/8", "", RecordCause.OUT_OF_TURN, 7),
        ("Doubles => 2", "Doubles => 4", RecordCause.WRONG_CUBE, 7),
        ("Drops  ", "Beavers", RecordCause.ILLEGAL_DOUBLE, 8),
        ("Wins 1 point", "Wins 2 points", RecordCause.WRONG_RESULT, 8),
        ("Wins 4 points", "Wins 3 points", RecordCause.WRONG_RESIGNATION, 15),
        ("      Wins 4", "Wins 4", RecordCause.UNCLEAR_WINNER, 15),
        ("Ben : 1", "Ben : 2", RecordCause.WRONG_SCORE, 11),
        ("Game 2", "Game 3", RecordCause.GAME_NUMBER, 10),
        ("7 point", "1 point", RecordCause.AFTER_THE_END, 10),
        ("7 point", "2 point", RecordCause.ILLEGAL_DOUBLE, 13),
        ("  4)  Drops                       Wins 1 point", "", RecordCause.NO_RESULT, 10),
        ("7 point match", "", RecordCause.NO_LENGTH, 3),
        (
            "7 point match",
            '; [Variation "HyperGammon (3)"]\n7 point match',
            RecordCause.VARIATION,
            1,
        ),
        ("7 point match", '; [DiceSecret "12"]\n7 point match', RecordCause.BAD_SECRET, 1),
        (" Game 2", "5 point match", RecordCause.SECOND_MATCH, 10),
        (" Ann : 0                         Ben : 1\n", "", RecordCause.NO_SCORE_LINE, 11),
        ("Takes", "Takes @everyone", RecordCause.STRAY_TEXT, 13),
        (SAMPLE, "hello", RecordCause.NOT_A_RECORD, 1),
        (SAMPLE, SAMPLE + " " * 1_000_000, RecordCause.FILE_TOO_LARGE, 1),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_flaw_is_reported_with_its_line(old, new, cause, line):
    assert flaw(SAMPLE.replace(old, new, 1)) == (cause, line)


def test_an_altered_roll_is_reported_with_its_line():
    lines = export(0, 3, True)[2].decode().splitlines()
    at = next(number for number, line in enumerate(lines) if line.startswith("  3) "))
    lines[at] = re.sub(r"(\d)(\d):", lambda m: f"{int(m[1]) % 6 + 1}{m[2]}:", lines[at], count=1)
    assert flaw("\n".join(lines)) == (RecordCause.ALTERED_ROLL, at + 1)


@pytest.mark.parametrize("lenient", [False, True])
def test_mangled_files_raise_only_our_own_errors(lenient):
    rng = random.Random(1)
    samples = [SAMPLE.encode(), export(1, 3, True, doubling=0.3, resigning=0.1)[2]]
    pieces = [*re.findall(rb"\S+|\s+", samples[0]), b"\0", b"\xff", b"9" * 5000, b"Beavers", b"-1"]
    refused = 0
    for _ in range(3000):
        parts = re.findall(rb"\S+|\s+", rng.choice(samples))
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(parts))
            parts[at : at + rng.randint(0, 3)] = rng.choices(pieces, k=rng.randint(0, 2))
        try:
            read_record(b"".join(parts), lenient)
        except BadRecord as error:
            refused += bool(Wording().refusal(error))
    assert 1000 < refused < 3000


# These take time in proportion to their text. Any other, a new one too, is taken to backtrack.
LINEAR_PATTERNS = {"_LENGTH", "_GAME", "_NUMBER", "_ENTRY"}
FILLERS = [" ", "1", ":", "a : ", "; [", "13/", "\t", "\r", "\n", " ;"]


@pytest.fixture
def pattern_lengths(monkeypatch):
    """Gives the length of each text that reaches a slow pattern. A long one fails at once."""
    lengths = []

    def guarded(method):
        def call(text):
            lengths.append(len(text))
            assert lengths[-1] <= 500
            return method(text)

        return call

    for name, pattern in vars(syntax).copy().items():
        if isinstance(pattern, re.Pattern) and name not in LINEAR_PATTERNS:
            ways = {how: guarded(getattr(pattern, how)) for how in ("match", "fullmatch", "search")}
            monkeypatch.setattr(syntax, name, SimpleNamespace(**ways))
    return lengths


@pytest.mark.parametrize("filler", FILLERS)
@pytest.mark.parametrize(
    ("after_line", "cause"),
    [
        (0, None),
        (3, RecordCause.NO_SCORE_LINE),
        (5, RecordCause.STRAY_TEXT),
    ],
)
def test_a_megabyte_never_reaches_a_slow_pattern(filler, after_line, cause, pattern_lengths):
    lines = SAMPLE.split("\n")
    lines.insert(after_line, filler * (990_000 // len(filler)) + "x")
    if cause and ";" not in filler:
        assert flaw("\n".join(lines))[0] is cause
    else:
        assert summary("\n".join(lines)) == (7, 2, (4, 1))
    assert pattern_lengths


@pytest.mark.parametrize("filler", FILLERS)
def test_a_megabyte_of_one_thing_after_a_play_is_refused(filler, pattern_lengths):
    longest = SAMPLE.replace("24/18 13/9", f"24/18 13/9 x{filler * (990_000 // len(filler))}x")
    with pytest.raises(BadRecord):
        summary(longest)
    assert pattern_lengths
