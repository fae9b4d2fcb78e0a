import gzip
import json

import pytest
from gvformat import convert_bgf

from bot.records.bgf import smile
from bot.records.errors import BadRecord, RecordCause
from bot.records.reading import read_record
from bot.rules.events import GameWon, Played
from tests.foreign_records import BGF_HEADER, bgf_file, bgf_match, played_match


def test_gvformat_reads_the_generated_files_alike():
    for seed in range(4):
        content = bgf_file(bgf_match(5, played_match(seed, 5)[1], ("Ann", "Bo")))
        theirs, ours = convert_bgf(content)["games"], read_record(content).events
        results = [(e.seat, e.points) for e in ours if isinstance(e, GameWon)]
        assert [(game["winner"], game["points_won"]) for game in theirs] == results
        plies = [ply for game in theirs for ply in game["plies"] if "d1" in ply]
        rolls = [(1 - ply["color"], {ply["d1"], ply["d2"]}, len(ply["moves"])) for ply in plies]
        played = [e for e in ours if isinstance(e, Played)]
        assert rolls == [(e.seat, set(e.roll.dice), len(e.steps)) for e in played]
        assert not any(ply.get("analysis", {}).get("illegal_move") for ply in plies)


def test_plain_json_is_read_packed_or_not():
    match, log = played_match(1, 3)
    body = json.dumps(bgf_match(3, log)).encode()
    for content in (body, gzip.compress(body)):
        assert read_record(BGF_HEADER + content).end.score == match.score


@pytest.mark.parametrize(
    "match",
    [[], {}, {"games": 3}, {"games": [{"moves": [{}]}]}, {"matchlen": -1}, {"nameRed": [1]}],
)
def test_a_wrong_shape_is_damage(match):
    with pytest.raises(BadRecord) as raised:
        read_record(bgf_file(match))
    assert raised.value.cause is RecordCause.DAMAGED_FILE


def test_decoding_stops_at_the_limit_on_values(monkeypatch):
    monkeypatch.setattr(smile, "MAX_VALUES", 100)
    for content in (bgf_file([0] * 101), BGF_HEADER + b'{"a":[' + b"0," * 101):
        with pytest.raises(BadRecord) as raised:
            read_record(content)
        assert raised.value.cause is RecordCause.UNPACKS_TOO_LARGE


@pytest.mark.parametrize(
    ("encoded", "value"),
    [
        (b"\x24\x01\x00\x80", 4096),
        (b"\x67" + b"x" * 40, "x" * 40),
        (b"\xa0" + "é".encode() * 17, "é" * 17),
        (b"\xe4" + "é".encode() * 70 + b"\xfc", "é" * 70),
        (b"\xf8\x41ab\x01\x28\0\0\0\0\0\xc1\xf9", ["ab", "ab", None, -1]),
        (b"\xfa\xc0\xc3\xa9\xfa\x40\x23\xfb\xfb", {"é": {"é": True}}),
    ],
)
def test_smile_values(encoded, value):
    assert smile.decode(b":)\n\x03" + encoded) == value


@pytest.mark.parametrize("encoded", [b"\xf8" * 5000, b"\x24" + bytes(50), b"\xe0abc", b"\x05"])
def test_bad_smile(encoded):
    with pytest.raises(ValueError):
        smile.decode(b":)\n\x03" + encoded)
