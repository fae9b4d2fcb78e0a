import re
from collections import Counter

import pytest

from benchmarks.gnubg import gnubg
from bot.records.mat.writer import write_mat
from bot.records.reading import read_record
from bot.rules.events import Ending, GameWon, Opened, Rolled
from bot.rules.match import Match
from tests.games import random_match, secret_for
from tests.marks import needs_gnubg

NAMES = [("Ann", "Ben"), ("a: 1, b", "Ωμέγα" * 9), ("Game 1", '; [x "y"]'), ("", "Wins 2 points")]


def export(seed, length, has_cube, **habits):
    log = []
    for match, events in random_match(seed, length, has_cube, **habits):  # noqa: B007
        log += events
    return (
        match,
        log,
        write_mat(Match(length, has_cube), log, NAMES[seed % 4], secret_for(seed), "", {}),
    )


def rolls(log):
    drawn = [event for event in log if isinstance(event, Opened | Rolled)]
    return [e.roll.dice for e in drawn if isinstance(e, Rolled) or not e.roll.is_double]


@pytest.fixture(scope="module")
def exported():
    matches = []
    for seed in range(200):
        length = (0, 0, 1, 3, 5, 7, 2, 25, 3)[seed % 9]
        has_cube = length != 1 and seed % 9 != 0
        habits = {"doubling": 0.1, "resigning": 0.01, "forfeiting": 0.01 if length > 5 else 0.002}
        matches.append(export(seed, length, has_cube, **habits))
    endings = Counter(e.ending for _, log, _ in matches for e in log if isinstance(e, GameWon))
    assert all(endings[ending] > 20 for ending in list(Ending)[:4]), endings
    return matches


def test_200_random_matches_read_back_with_their_scores_and_dice(exported):
    for match, log, content in exported:
        record = read_record(content)
        assert record.end.score == match.score
        assert record.start.has_cube == match.has_cube
        assert record.commitment
        assert rolls(record.events)[: len(rolls(log))] == rolls(log)


@needs_gnubg
def test_gnu_backgammon_imports_them_with_the_same_scores_and_no_warning(exported, tmp_path):
    # It ignores a record's Jacoby tag, and applies its own setting to single games.
    commands = ["set jacoby off"]
    for number, (_, _, content) in enumerate(exported):
        (tmp_path / f"{number}.mat").write_bytes(content)
        commands += [f"import mat {tmp_path / f'{number}.mat'}", "show score"]
    printed = gnubg(*commands)
    assert not re.findall(r"(?i).*(?:warning|unrecogni|invalid|error|doesn't|critical).*", printed)
    scores = re.findall(
        r"The score \(after \d+ games?\) is: .* (\d+), .*? (\d+) ?(?:\(|\.|$)", printed, re.M
    )
    assert [tuple(map(int, score)) for score in scores] == [m.score for m, _, _ in exported]
