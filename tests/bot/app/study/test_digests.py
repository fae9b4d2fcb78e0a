import pytest

from bot.app.study import digests
from bot.records.mat import syntax
from bot.records.reading import read_record
from bot.rules.errors import Refusal
from tests.bot.records.mat.test_reader import SAMPLE
from tests.long_records import session


@pytest.mark.parametrize("content", [SAMPLE.encode(), session(300)], ids=["cubes", "long"])
def test_the_quick_count_is_the_number_of_turns_reviewed(content):
    assert digests.check_limits(content) == digests.of_record(read_record(content)).turns.total


@pytest.mark.parametrize(
    "line", ["1) 61: 13/7  31: 8/4", "1) Doubles  Takes", "1)", "Game 1\nA : 0 B : 0"]
)
def test_reading_stops_at_the_limit(monkeypatch, line):
    monkeypatch.setattr(digests, "MAX_TURNS", 10)
    content = "0 point match\nGame 1\nA : 0  B : 0\n" + f"{line}\n" * 100 + "never reached"
    with pytest.raises(Refusal, match="too_many_turns"):
        digests.check_limits(content.encode())


def test_a_record_at_both_limits_is_accepted(monkeypatch):
    content = session(300, size=syntax.MAX_BYTES)
    turns = digests.check_limits(content)
    monkeypatch.setattr(digests, "MAX_TURNS", turns)
    assert digests.check_limits(content) == turns
    monkeypatch.setattr(digests, "MAX_TURNS", turns - 1)
    with pytest.raises(Refusal, match="too_many_turns"):
        digests.check_limits(content)
