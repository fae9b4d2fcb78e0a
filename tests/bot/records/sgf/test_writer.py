import re
from collections import Counter
from dataclasses import replace

import pytest

from benchmarks.gnubg import gnubg
from bot.engine.reviews import summarise
from bot.presenter.study.exports import analysed_sgf
from bot.presenter.wording import Wording
from bot.records.reading import read_record
from bot.records.sgf.notes import About, Note
from bot.records.sgf.writer import write_sgf
from bot.rules.events import Ending, GameWon
from bot.rules.match import Match, Seat
from tests.bot.records.sgf.test_reader import CASES
from tests.foreign_records import story
from tests.games import random_match
from tests.marks import needs_gnubg

NAMES = [("Ann", "Ben"), ("a] \\", "Ωμέγα" * 9), ("(;GM[1])", ""), ("x", "x")]
WHITE, BLACK = Seat
NOTES = [
    Note(1, 0, WHITE, About.PLAY, 0.04, "24/18 [13/11] \\ é"),
    Note(1, 2, WHITE, About.CUBE, 0.07, "a missed double"),
    Note(1, 2, WHITE, About.PLAY, 0.2, "and a bad play"),
    Note(1, 3, BLACK, About.PLAY, 0.01, "a slip"),
    Note(1, 4, WHITE, About.CUBE, 0.07, "too early"),
    Note(1, 9, WHITE, About.CUBE, 0.5, "an easy take"),
]


@pytest.fixture(scope="module")
def exported():
    matches, endings = [], Counter()
    for seed in range(72):
        length = (0, 0, 1, 3, 5, 7, 2, 25, 3)[seed % 9]
        start, log = Match(length, length != 1 and seed % 9 != 0), []
        habits = {"doubling": 0.1, "resigning": 0.01, "forfeiting": 0.01 if length > 5 else 0.002}
        for match, events in random_match(seed, length, start.has_cube, **habits):  # noqa: B007
            log += events
        endings.update(e.ending for e in log if isinstance(e, GameWon))
        matches.append((match, write_sgf(start, log, NAMES[seed % 4], [], {})))
    assert all(endings[ending] > 5 for ending in list(Ending)[:4]), endings
    return matches


def rewritten(name, notes=()):
    record = read_record((CASES / f"{name}.sgf").read_bytes())
    start = replace(record.start, jacoby=record.jacoby)
    return record, write_sgf(start, record.events, record.names, notes, {"GC": "PR [4.2]"})


def test_random_matches_read_back_with_their_scores(exported):
    for match, content in exported:
        end = read_record(content).end
        assert (end.score, end.has_cube) == (match.score, match.has_cube)


@pytest.mark.parametrize("name", ["match", "money-session", "analysed"])
def test_its_moves_and_results_are_those_that_gnu_backgammon_wrote(name):
    record, content = rewritten(name)
    pattern = r";[WB]\[(?:double|take|drop)|RE\[.*?\]|RU\[.*?\]|MI\S*?(?=PW)"
    theirs = (CASES / f"{name}.sgf").read_text()
    assert re.findall(pattern, content.decode()) == re.findall(pattern, theirs)
    assert story(read_record(content).events) == story(record.events)


@needs_gnubg
def test_gnu_backgammon_loads_them_with_the_same_games_and_score(exported, tmp_path):
    beavered, content = rewritten("money-session")
    exported, commands = [*exported, (beavered.end, content)], []
    for number, (_, content) in enumerate(exported):
        (tmp_path / f"{number}.sgf").write_bytes(content)
        commands += [f"load match {tmp_path / f'{number}.sgf'}", "show score"]
    printed = gnubg(*commands)
    assert not re.findall(r"(?i).*(?:warning|unrecogni|invalid|error|illegal|critical).*", printed)
    scores = re.findall(
        r"The score \(after (\d+) games?\) is: .* (\d+), .*? (\d+) ?(?:\(|\.|$)", printed, re.M
    )
    expected = [(content.count(b"]RE["), *match.score) for match, content in exported]
    assert [tuple(map(int, score)) for score in scores] == expected


@needs_gnubg
def test_notes_without_figures_are_comments_on_their_moves_and_crash_nothing(tmp_path):
    (tmp_path / "ours.sgf").write_bytes(rewritten("match", NOTES)[1])
    gnubg(
        f"load match {tmp_path / 'ours.sgf'}",
        f"save match {tmp_path / 'theirs.sgf'}",
        f"export match text {tmp_path / 'match.txt'}",
    )
    nodes = (tmp_path / "theirs.sgf").read_text().split("\n;")
    assert r"GC[PR [4.2\]]" in nodes[0]
    comments = [re.search(r"\]C\[((?:[^\\\]]|\\.)*)\]", node) for node in nodes[1:14]]
    assert {at: found[1] for at, found in enumerate(comments) if found} == {
        0: r"24/18 [13/11\] \\ é",
        2: "a missed double\nand a bad play",
        3: "a slip",
        4: "too early",
        12: "an easy take",
    }


@needs_gnubg
@pytest.mark.parametrize(
    ("moves", "points"),
    [
        (";W[double];B[double];W[double];B[take];W[21mkfe]", 8),
        (";W[63mgmi];B[21lnst]", 2),
    ],
    ids=["raccoon", "illegal play"],
)
def test_what_a_review_reads_leniently_keeps_its_score(moves, points, tmp_path):
    text = f"(;GM[6]PW[Ann]PB[Bo]RE[W+{points}R];B[42qusu]{moves})"
    record = read_record(text.encode(), lenient=True)
    assert record.remarks
    content = write_sgf(record.start, record.events, record.names, [], {})
    assert read_record(content, lenient=True).end.score == (points, 0)
    (tmp_path / "a.sgf").write_bytes(content)
    assert f"Ann {points}, Bo 0" in gnubg(f"load match {tmp_path / 'a.sgf'}", "show score")


UNFOLLOWED = {
    "five steps": ";W[21mkxw];B[21lnst];W[11fefefehghg]",
    "a play from an empty point": ";W[21cbca];B[21lnst];W[21mkxw]",
}


def exported_unfollowed(moves, later=""):
    """White wins a gammon at a cube of 2, after a play that the export cannot follow."""
    text = f"(;GM[6]MI[length:9]PW[Ann]PB[Bo]RE[W+4R];B[42qusu]{moves};B[double];W[take]){later}"
    record = read_record(text.encode(), lenient=True)
    review = summarise([], None)
    return analysed_sgf(
        Wording(), record.start, record.events, record.names, review, record.remarks
    )


@pytest.mark.parametrize("kind", UNFOLLOWED)
def test_an_unfollowed_game_is_one_game_with_its_result_and_no_resignation(kind):
    content = exported_unfollowed(UNFOLLOWED[kind])
    assert re.findall(rb"RE\[.*?\]", content) == [b"RE[W+4]"]
    assert read_record(content).end.score == (4, 0)


@needs_gnubg
def test_gnu_backgammon_goes_on_from_an_unfollowed_game_at_the_right_score(tmp_path):
    later = "(;GM[6]MI[length:9][game:1][ws:4][bs:0]RE[B+1R];B[42qusu])"
    (tmp_path / "a.sgf").write_bytes(exported_unfollowed(UNFOLLOWED["five steps"], later))
    assert "Ann 4, Bo 1" in gnubg(f"load match {tmp_path / 'a.sgf'}", "show score")
