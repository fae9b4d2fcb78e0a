from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.app.times.errors import BadTime
from bot.app.times.past_days import read_past_day
from bot.app.tournaments.reports.claims import read_score
from bot.rules.errors import Refusal

NOW = datetime(2027, 1, 5, 23, 30, tzinfo=UTC).timestamp()
"""In Madrid it is already Wednesday the 6th."""


def read(text):
    return read_past_day(text, ZoneInfo("Europe/Madrid"), NOW)


@pytest.mark.parametrize(
    ("day", "texts"),
    [
        (date(2027, 1, 6), "today|Hoxe|wednesday|6 jan"),
        (date(2027, 1, 5), "Yesterday.|last night|ayer|onte|tue|el martes pasado|yesterday at 8pm"),
        (date(2027, 1, 4), "antes de ayer|2 days ago|hace 2 días|2027-01-04T20:00|4/1/27"),
        (date(2026, 12, 30), "last wednesday|a week ago|30/12|12/30|30.12.2026|2026.12.30"),
        (date(2026, 12, 28), "28.12|Dec 28th|28 de diciembre de 2026|Mon, 28 Dec|２８/１２"),
    ],
)
def test_days_as_people_type_them(day, texts):
    assert {text: read(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), day)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/4", BadTime.DAY_AMBIGUOUS),
        ("2027-01-07", BadTime.DAY_NOT_PAST),
        ("0001-01-01", BadTime.DAY_NOT_PAST),
        ("tomorrow", BadTime.DAY_UNREADABLE),
        ("31 feb", BadTime.TIME_NO_SUCH_DATE),
        ("friday 28 dec", BadTime.TIME_WRONG_WEEKDAY),
    ],
)
def test_a_doubtful_day_is_refused(text, cause):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert refused.value.cause is cause


@pytest.mark.parametrize(
    "text", ["5-3", "3:5", " 5 – 3 ", "5 to 3", "5 a 3", "5/3", "(8-3)", "5 3"]
)
def test_scores_as_people_type_them(text):
    assert read_score(text, 5) == (5, 3)
