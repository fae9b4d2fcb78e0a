import pytest

from bot.app.times.errors import BadTime
from bot.app.times.zones import read_zone, suggest_zones, zone_name
from bot.presenter.wording import Wording

from .test_reading import NOW, cases, refusal

ZONES = {
    "Europe/Madrid": "Europe/Madrid|EUROPE/madrid| madrid |Vigo|A Coruña|Seville|Barcelona, Spain"
    "|barcelona españa",
    "Asia/Kolkata": "Delhi|New Delhi|Mumbai|Bombay|India|kolkata",
    "Europe/Berlin": "Germany|Alemania|Alemaña|Munich|München",
    "Europe/London": "London|Londres|UK|England",
    "America/Port_of_Spain": "Port of Spain",
    "America/Los_Angeles": "San Francisco|Seattle|Los Angeles",
    "America/New_York": "new york|america/new york|Nueva York|Nova York",
    "America/Sao_Paulo": "São Paulo",
    "Atlantic/Canary": "canarias",
    "UTC": "utc|GMT|UTC+0",
    "UTC+2": "UTC+2|gmt +02:00|+0200|Etc/GMT-2",
    "UTC-11": "utc-11",
}
REFUSED = {
    BadTime.ZONE_ABBREVIATION: "CST|ist|EST|PDT|BST",
    BadTime.ZONE_AMBIGUOUS: "Spain|España|USA|Portugal|México|Barcelona|Córdoba|Granada",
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
    [
        ("", "UTC"),
        ("madr", "Europe/Madrid"),
        ("londres", "Europe/London"),
        ("utc+1", "UTC+1"),
        ("Spain", "Europe/Madrid"),
        ("barcel", "Europe/Madrid"),
        ("mumb", "Asia/Kolkata"),
        ("europe/ma", "Europe/Madrid"),
        ("united states", "America/New_York"),
    ],
)
def test_the_closest_suggestion_is_first_and_all_can_be_read(text, best):
    choices = suggest_zones(text)
    assert choices[0][1] == best
    for name, value in choices:
        assert zone_name(read_zone(name)) == zone_name(read_zone(value)) == value


def test_each_clock_of_a_country_and_each_namesake_is_offered():
    assert [name for name, _ in suggest_zones("España", "es")[:2]] == [
        "España (Europe/Madrid)",
        "España (Atlantic/Canary)",
    ]
    assert [name for name, _ in suggest_zones("barcelona")[:2]] == [
        "Barcelona, Spain (Europe/Madrid)",
        "Barcelona, Venezuela (America/Caracas)",
    ]
    assert "`Europe/Madrid`, `Atlantic/Canary`" in Wording().refusal(refusal(read_zone, "Spain"))


def test_suggestions_are_bounded():
    assert len(suggest_zones("a")) == 25
    assert suggest_zones("a" * 6000) == suggest_zones("narnia") == []
