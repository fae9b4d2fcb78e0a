import pytest

from bot.app.times.errors import BadTime
from bot.app.times.zones import read_zone, suggest_zones, zone_name

from .test_reading import NOW, cases, refusal

ZONES = {
    "Europe/Madrid": "Europe/Madrid|EUROPE/madrid| madrid ",
    "America/New_York": "new york|america/new york|Nueva York|Nova York",
    "America/Sao_Paulo": "São Paulo",
    "Atlantic/Canary": "canarias",
    "UTC": "utc|GMT|UTC+0",
    "UTC+2": "UTC+2|gmt +02:00|+0200|Etc/GMT-2",
    "UTC-11": "utc-11",
}
REFUSED = {
    BadTime.ZONE_ABBREVIATION: "CST|ist|EST|PDT|BST",
    BadTime.ZONE_OFFSET: "UTC+5:30|UTC+15|UTC-13",
    BadTime.ZONE_UNKNOWN: "|Narnia|Europe|../UTC|Europe/../UTC|/UTC|zone.tab|localtime|UTC\0",
}


@pytest.mark.parametrize(("text", "name"), cases(ZONES))
def test_zones(text, name):
    assert zone_name(read_zone(text)) == name


@pytest.mark.parametrize(("text", "cause"), cases(REFUSED))
def test_refusals(text, cause):
    assert refusal(read_zone, text).cause is cause


def test_a_positive_offset_is_east():
    assert NOW.astimezone(read_zone("UTC+2")).utcoffset().total_seconds() == 7200


@pytest.mark.parametrize(
    ("text", "best"),
    [("", "UTC"), ("mad", "Europe/Madrid"), ("londres", "Europe/London"), ("utc+1", "UTC+1")],
)
def test_the_closest_suggestion_is_first_and_all_can_be_read(text, best):
    names = suggest_zones(text)
    assert names[0] == best
    assert [zone_name(read_zone(name)) for name in names] == names


def test_suggestions_are_bounded():
    assert len(suggest_zones("a")) == 25
    assert suggest_zones("a" * 6000) == suggest_zones("narnia") == []
