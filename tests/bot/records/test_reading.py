"""What holds for every format that is converted."""

import json
import random
import subprocess
import sys
import tracemalloc

import pytest

from bot.cli.records import verify
from bot.presenter.wording import Wording
from bot.presenter.wording.catalogue import template
from bot.records.errors import BadRecord, Location, RecordCause
from bot.records.mat.syntax import TooManyTurns
from bot.records.reading import MAX_FILE_BYTES, read_record, survey
from bot.records.sgf.writer import write_sgf
from bot.records.unpacking import MAX_UNPACKED_BYTES
from bot.rules.events import Played
from bot.rules.match import Match
from bot.rules.position import Step
from tests.foreign_records import (
    bgf_file,
    bgf_match,
    played_match,
    story,
    xg_file,
    xg_record,
    xg_records,
)

WRITERS = {
    "xg": lambda length, log: xg_file(xg_records(length, log)),
    "bgf": lambda length, log: bgf_file(bgf_match(length, log)),
    "sgf": lambda length, log: write_sgf(Match(length, True), log, ("Zoë", "Ann"), [], {}),
}


@pytest.fixture(params=WRITERS)
def write(request):
    return WRITERS[request.param]


@pytest.fixture(scope="module")
def matches():
    return [(length, *played_match(seed, length)) for seed, length in enumerate((0, 1, 3, 5) * 3)]


def flaw_of(content):
    with pytest.raises(BadRecord) as raised:
        read_record(content)
    return raised.value


def with_illegal_third_play(log):
    at = [at for at, event in enumerate(log) if isinstance(event, Played)][2]
    return [*log[:at], Played(log[at].seat, log[at].roll, (Step(24, 1, 23),), forced=False)]


def test_random_matches_are_read_play_for_play_with_the_players_in_order(write, matches):
    for length, match, log in matches:
        record = read_record(write(length, log))
        assert (record.names, record.end.length) == (("Zoë", "Ann"), length)
        assert (record.end.score, story(record.events)) == (match.score, story(log))


def test_a_flaw_is_placed_by_game_and_move(write, matches, tmp_path, capsys):
    length, _, log = matches[2]
    (path := tmp_path / "misnamed.mat").write_bytes(write(length, with_illegal_third_play(log)))
    with pytest.raises(SystemExit, match=r"^Game 1, move 2: .*24/1.* is an illegal play"):
        verify(path, Wording("en"), as_json=True)
    printed = json.loads(capsys.readouterr().out)
    assert (printed["line"], printed["game"], printed["move"]) == (None, 1, 2)


def test_the_limit_on_turns_applies(write, matches):
    length, _, log = matches[3]
    with pytest.raises(TooManyTurns):
        survey(write(length, log), 10)


def test_a_file_that_is_cut_short_says_so(write, matches):
    content = write(0, matches[0][2])
    for kept in (100, len(content) // 2, len(content) - 40):
        assert flaw_of(content[:kept]).cause is RecordCause.DAMAGED_FILE


def test_a_file_over_the_limit_is_refused(write, matches):
    assert (
        flaw_of(write(0, matches[0][2]) + bytes(MAX_FILE_BYTES)).cause is RecordCause.FILE_TOO_LARGE
    )


def test_damage_is_never_a_crash_and_always_has_words(write, matches):
    chance, refused = random.Random(1), 0
    clean = write(0, matches[0][2][:30])
    for _ in range(150):
        content = bytearray(clean)
        content[-chance.randrange(1, min(len(clean), 400))] = chance.randrange(256)
        try:
            read_record(bytes(content))
        except BadRecord as flaw:
            refused += bool(Wording("gl").refusal(flaw))
    assert refused > 50


def test_an_xg_with_nonsense_in_its_records_is_never_a_crash(matches):
    chance, refused = random.Random(2), 0
    for _ in range(300):
        records = xg_records(3, matches[2][2][:12])
        chance.choice(records)[chance.randrange(8, 124)] = chance.randrange(256)
        try:
            read_record(xg_file(records))
        except BadRecord as flaw:
            refused += bool(Wording("es").refusal(flaw))
    assert refused > 20


def test_unpacking_stops_at_the_limit():
    bomb = xg_file([bytes(4 * MAX_UNPACKED_BYTES)])
    tracemalloc.start()
    try:
        assert flaw_of(bomb).cause is RecordCause.UNPACKS_TOO_LARGE
        assert tracemalloc.get_traced_memory()[1] < 3 * MAX_UNPACKED_BYTES
    finally:
        tracemalloc.stop()


def test_an_xg_beaver_turns_the_cube_twice(matches):
    opening = xg_records(0, matches[0][2][: [type(e) for e in matches[0][2]].index(Played) + 1])
    doubler = -int.from_bytes(opening[-1][64:68], "little", signed=True)
    record = read_record(xg_file([*opening, xg_record(2, (12, "3i", doubler, 1, 2))]))
    assert record.end.cube.value == 4


def test_an_xg_from_a_set_up_position_or_with_no_game_is_refused(matches):
    records = xg_records(3, matches[2][2])
    assert flaw_of(xg_file(records[:1])).cause is RecordCause.NO_GAMES
    records[3][12] = 1
    flaw = flaw_of(xg_file(records))
    assert (flaw.cause, flaw.line) == (RecordCause.SET_POSITION, Location(1))


@pytest.mark.parametrize("library", ["gvformat", "charset_normalizer", "pebble"])
def test_a_library_is_imported_only_for_a_file_that_needs_it(library):
    code = f"import sys, bot.cli.app, bot.cli.hosting.serve; sys.exit({library!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_no_flaw_is_worded_as_if_every_file_had_lines():
    assert [flaw for flaw in RecordCause if "{line}" in template("en", f"refusal.{flaw}", 1)] == []
