import random
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.app.times.errors import BadTime
from bot.app.times.reading import read_duration, read_time, read_time_of_day
from bot.presenter.wording import Wording
from bot.rules.errors import Refusal

MADRID = ZoneInfo("Europe/Madrid")
NOW = datetime(2027, 1, 6, 15, tzinfo=MADRID)  # A Wednesday.


def cases(table):
    return [(text, answer) for answer, texts in table.items() for text in texts.split("|")]


def refusal(read, *arguments):
    with pytest.raises(Refusal) as caught:
        read(*arguments)
    return caught.value


TIMES = {
    "2027-01-06 20:00": "20:00|8pm|8 P.M.|20h|20.00|20h00|tonight 8pm|tonight 8|8 tonight|at 20"
    "|a las 20:00|ás 20:00|esta noche a las 8|hoxe ás 8 da tarde|wed 20:00|19:00 UTC|in 5h",
    "2027-01-06 20:30": "8:30 pm|8.30pm|tonight 8:30|a las 8 y media de la tarde|20:30 h",
    "2027-01-06 15:30": "in 30 minutes|en 30 minutos|dentro de media hora|in half an hour",
    "2027-01-06 16:00": "in an hour|dentro dunha hora",
    "2027-01-07 00:00": "midnight|12am|24:00|tonight at 12|a medianoche",
    "2027-01-07 01:00": "tonight 1am",
    "2027-01-07 08:00": "8:00|8am|8h|mañana a las 8 de la mañana|mañá ás 8 da mañá",
    "2027-01-07 12:00": "noon|12pm|tomorrow at noon",
    "2027-01-07 15:00": "15:00",
    "2027-01-07 20:00": "tomorrow 20:00|mañana a las 20:00|mañá ás 20h|tomorrow night at 8",
    "2027-01-08 20:00": "fri 8pm|Friday at 20:00|8pm on friday|2027-01-08 20:00|2027-01-08T20:00"
    "|8 jan 20:00|jan 8 8pm|Fri, January 8th, 2027 at 8pm|el viernes a las 20:00|venres ás 20.00"
    "|8 de enero a las 20:00|venres 8 de xaneiro de 2027 ás 20:00|pasado mañana 20:00"
    "|in 2 days at 20:00|<t:1799434800:F>|<t:1799434800>|2027-01-08T19:00:00Z|friday evening 8"
    "|2027-01-08T21:00+02:00|fri 2pm UTC-5|2027-01-08T14:00-05:00|el viernes que viene 20h",
    "2027-01-12 20:00": "mar 20:00|mar 12 ene 20:00",
    "2027-01-13 14:00": "wed 14:00",
    "2027-01-13 20:00": "next wed 20:00",
    "2027-01-25 20:00": "25/1 20:00|1/25 8pm|25.1.2027 20.00|25.01 20.00|25-1-27 20h",
    "2027-03-08 20:00": "8 mar 20:00|mar 8 8pm",
    "2027-07-07 20:00": "7/7 20:00",
    "2028-01-05 20:00": "5 jan 20:00",
}
REFUSED = {
    BadTime.TIME_TWO_DATES: "3/4 20:00|3/4|3.4.2027 8pm",
    BadTime.TIME_BARE_HOUR: "8|fri 8|at 8|a las 8|8 jan 8",
    BadTime.TIME_MISSING: "friday|8 jan|jan 8|2027-01-08|tomorrow|tonight|25/1",
    BadTime.TIME_PAST: "today 9:00|6 jan 9:00|2026-01-08 20:00|0001-01-01 0:00|<t:5:F>|in 0m",
    BadTime.TIME_TOO_FAR: f"2028-01-07 20:00|9999-12-31 24:00|<t:{'9' * 90}>|in 99999999999 weeks",
    BadTime.TIME_WRONG_WEEKDAY: "sat 8 jan 20:00|tomorrow friday 20:00",
    BadTime.TIME_SKIPPED: "2027-03-28 2:30",
    BadTime.TIME_REPEATED: "2027-10-31 2:30",
    BadTime.TIME_NO_SUCH_HOUR: "25:00|20:60|20am|24:30",
    BadTime.TIME_NO_SUCH_DATE: "30 feb 20:00|13/13 20:00|2027-02-29 20:00",
    BadTime.TIME_UNREADABLE: "|soon|20|20:00 21:00|fri sat 8pm|8pm EST|last friday 8pm|20:00-22:00",
    BadTime.TIME_TOO_LONG: "20:00" + " " * 96,
}


@pytest.mark.parametrize(("text", "local"), cases(TIMES))
def test_the_next_such_time(text, local):
    moment = read_time(text, MADRID, NOW)
    assert moment.tzinfo is UTC
    assert f"{moment.astimezone(MADRID):%Y-%m-%d %H:%M}" == local


@pytest.mark.parametrize(("text", "cause"), cases(REFUSED))
def test_a_refusal_gives_its_reason_in_each_language(text, cause):
    refused = refusal(read_time, text, MADRID, NOW)
    assert refused.cause is cause
    assert len({Wording(language).refusal(refused) for language in ("en", "es", "gl")}) == 3


def test_today_is_the_servers_and_not_utcs():
    auckland = ZoneInfo("Pacific/Auckland")
    assert read_time("today 20:00", auckland, NOW) == datetime(2027, 1, 7, 7, tzinfo=UTC)


def test_a_clock_change_that_has_passed_is_no_obstacle():
    now = datetime(2027, 3, 28, 12, tzinfo=UTC)
    assert read_time("2:30", MADRID, now) == datetime(2027, 3, 29, 0, 30, tzinfo=UTC)


def test_both_readings_of_a_date_are_named():
    refused = refusal(read_time, "3/4 20:00", MADRID, NOW)
    assert all(day in Wording().refusal(refused) for day in ("April 3", "March 4"))
    assert all(day in Wording("gl").refusal(refused) for day in ("3 de abril", "4 de marzo"))


def test_typed_text_is_escaped():
    said = Wording().refusal(refusal(read_time, "@everyone **x**", MADRID, NOW))
    assert "@everyone" not in said and "**x**" not in said


def test_any_jumble_is_refused_or_falls_in_the_coming_year():
    pieces = [word for text, _ in cases(TIMES) + cases(REFUSED) for word in text.split()]
    rng = random.Random(12)
    for _ in range(3000):
        text = rng.choice([" ", ""]).join(rng.sample([*pieces, "^", "٣", "²"], rng.randint(1, 4)))
        try:
            assert timedelta() < read_time(text, MADRID, NOW) - NOW <= timedelta(days=365), text
        except Refusal as refused:
            assert Wording().refusal(refused)


def test_times_of_day():
    assert {read_time_of_day(text) for text in ("20:00", "8pm", "20", "ás 20h")} == {time(20)}
    assert read_time_of_day("midnight") == time(0)
    assert refusal(read_time_of_day, "8").cause is BadTime.TIME_BARE_HOUR
    assert refusal(read_time_of_day, "fri 8pm").cause is BadTime.TIME_OF_DAY_UNREADABLE


MINUTES = {
    10: "10m|10 min|10 minutos",
    90: "1h30|1h 30m|1.5h|1,5 horas|1 hour and 30 minutes|hora y media|unha hora e media",
    120: "2 hours|2H|2 horas",
    3 * 1440: "3d|3 días",
    56 * 1440: "8 weeks|8 semanas",
    365 * 1440: "1 year|un año",
}
BAD_DURATIONS = {
    BadTime.DURATION_UNREADABLE: "|10|-5m|3 parsecs|1,000 minutes|1h30x",
    BadTime.DURATION_OUT_OF_RANGE: f"0m|366d|{'9' * 99}w",
}


@pytest.mark.parametrize(("text", "minutes"), cases(MINUTES))
def test_durations(text, minutes):
    assert read_duration(text) == timedelta(minutes=minutes)


@pytest.mark.parametrize(("text", "cause"), cases(BAD_DURATIONS))
def test_bad_durations(text, cause):
    assert refusal(read_duration, text).cause is cause
