import json
import random
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.app.times.durations import read_duration
from bot.app.times.errors import BadTime
from bot.app.times.reading import read_time, read_time_of_day, read_times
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
    "2027-01-07 08:00": "08:00|8:00h|8am|8h|mañana a las 8 de la mañana|mañá ás 8 da mañá",
    "2027-01-07 12:00": "noon|12pm|tomorrow at noon",
    "2027-01-07 15:00": "15:00|١٥:٠٠|۱۵:۰۰|१५:००|\u200f１５：００",
    "2027-01-09 20:00": "sat 2pm ET|2pm EST on sat|sat 2pm (eastern time)|sat 11am PT|sat 20:00 CET"
    "|sat 19:00 Europe/London|sat 2pm america/new_york|sat 2pm New York time|sat 8pm Madrid"
    "|sábado 19:00 hora canaria|sábado ás 19:00 hora de Lisboa|sun 00:30 UTC+5:30|sun 4am Japan"
    "|sun 00:30 Delhi|sat 15:30 GMT-3:30|sat 21:00 utc + 2|sat 19:00Z|sat 21:00 +02:00",
    "2027-01-09 10:30": "sat 10:30am|2027-01-09 10:30|2027-01-09T10:30|sábado 10:30h",
    "2027-01-09 12:30": "sat 12:30",
    "2027-07-10 20:00": "10 jul 2pm EST|10 xullo 20:00 CET",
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
    BadTime.TIME_BARE_HOUR: "8|fri 8|at 8|a las 8|8 jan 8|fri 7:30|7.30|fri 10:30|fri 7:30 ET"
    "|viernes a las 7 y media|venres ás 7:30|٧:٣٠",
    BadTime.ZONE_ABBREVIATION: "8pm CST|8pm IST",
    BadTime.ZONE_AMBIGUOUS: "20:00 Barcelona|20:00 hora de España",
    BadTime.ZONE_UNKNOWN: "8pm Europe/Narnia",
    BadTime.TIME_MISSING: "friday|8 jan|jan 8|2027-01-08|tomorrow|tonight|25/1",
    BadTime.TIME_PAST: "today 09:00|6 jan 9am|2026-01-08 20:00|0001-01-01 0:00|<t:5:F>|in 0m",
    BadTime.TIME_TOO_FAR: f"2028-01-07 20:00|9999-12-31 24:00|<t:{'9' * 90}>|in 99999999999 weeks",
    BadTime.TIME_WRONG_WEEKDAY: "sat 8 jan 20:00|tomorrow friday 20:00",
    BadTime.TIME_SKIPPED: "2027-03-28 02:30",
    BadTime.TIME_REPEATED: "2027-10-31 02:30",
    BadTime.TIME_NO_SUCH_HOUR: "25:00|20:60|20am|24:30",
    BadTime.TIME_NO_SUCH_DATE: "30 feb 20:00|13/13 20:00|2027-02-29 20:00",
    BadTime.TIME_UNREADABLE: "|sat 6-8pm|soon|20|20:00 21:00|fri sat 8pm|8pm sharp"
    "|last friday 8pm|20:00-22:00",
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


LISTS = {
    "09 18:00, 09 20:00": "Sat 6pm or 8pm|sat 6 or 8pm|sat 6pm, 8pm|6pm or 8pm on Saturday"
    "|sat 6pm or 8|sábado 18:00 o 20:00|el sábado a las 6 o a las 8 de la tarde|SAT 18h OR 20h"
    "|o sábado ás 18:00 ou ás 20:00|Saturday, 6pm, or 8pm,|sat 12pm or 2pm ET|sat 6pm / 8pm"
    "|sat 12pm ET and 2pm|9 jan ١٨:٠٠، ٢٠:٠٠|in 3 days at 6pm or 8pm|18:00 y 20:00 del sábado",
    "09 20:00, 10 20:00": "sat or sun 8pm|sat, sun at 8pm|8pm sat or sun|sábado o domingo 20:00"
    "|sat 8pm or sun|Sat, January 9th, 2027, 8pm; Sunday, 8pm",
    "09 18:00, 09 20:00, 10 15:00, 10 17:00": "sat 6pm or 8pm, sun 3 or 5pm"
    "|6pm, 8pm sat, 3pm, 5pm sun",
    "09 23:00, 10 01:00": "sat 11pm or 1am|sábado 23:00 o 01:00",
    "06 20:00, 09 18:00": "8pm or sat 6pm",
    "06 20:00, 06 21:30": "tonight 8 or 9:30|esta noche a las 8 o a las 9 y media",
    "09 10:00, 09 18:00": "sat 10:00 or 18:00|sat 10am, 6pm",
    "13 14:00, 13 20:00": "wed 2pm or 8pm",
    "07 20:00, 06 17:00": "tomorrow, 8pm or in 2 hours",
    "06 16:30": "in 1 hour and 30 minutes|en 1,5 horas|16:30 or 4:30pm",
    "08 20:00": "Friday, 8pm|8pm, Friday|ás 20:00 o venres",
}
BAD_LISTS = {
    BadTime.TIME_BARE_HOUR: "sat 11 or 1pm|sat 6 or 8|sat 7:30 or sun 8pm|8 or 9 jan 8pm",
    BadTime.TIME_WRONG_WEEKDAY: "sat, 8 jan 20:00",
    BadTime.TIME_MISSING: "sat or sun",
    BadTime.TIME_UNREADABLE: "|,|sat 8pm or whenever|in 2 days, 3 days",
    BadTime.TIME_TOO_LONG: "8pm, " * 101,
}


@pytest.mark.parametrize(("text", "local"), cases(LISTS))
def test_the_items_of_a_list_share_what_is_said_once(text, local):
    moments = read_times(text, MADRID, NOW)
    assert ", ".join(f"{each.astimezone(MADRID):%d %H:%M}" for each in moments) == local


@pytest.mark.parametrize(("text", "cause"), cases(BAD_LISTS))
def test_a_list_with_a_doubtful_item_is_refused(text, cause):
    assert refusal(read_times, text, MADRID, NOW).cause is cause


@pytest.mark.parametrize(
    "line", (Path(__file__).parent / "typed-times.jsonl").read_text().splitlines()
)
def test_the_model_written_cases(line):
    case = json.loads(line)
    asked = case["text"], ZoneInfo(case["server_zone"]), datetime.fromisoformat(case["now"])
    if "error" in case:
        assert "`19:30` or `7:30am`" in Wording().refusal(refusal(read_times, *asked))
    else:
        meant = case.get("offers_utc") or [case["utc"]]
        assert [each.isoformat() for each in read_times(*asked)] == meant


@pytest.mark.parametrize(
    ("text", "home", "utc"),
    [
        ("10 jul 8pm IST", "Asia/Kolkata", "14:30"),
        ("10 jul 8pm CST", "America/New_York", "01:00"),
        ("10 jul 8pm MST", "America/Phoenix", "03:00"),
    ],
)
def test_the_servers_zone_settles_a_short_name(text, home, utc):
    assert f"{read_time(text, ZoneInfo(home), NOW):%H:%M}" == utc


def test_today_is_the_servers_and_not_utcs():
    auckland = ZoneInfo("Pacific/Auckland")
    assert read_time("today 20:00", auckland, NOW) == datetime(2027, 1, 7, 7, tzinfo=UTC)


def test_a_clock_change_that_has_passed_is_no_obstacle():
    now = datetime(2027, 3, 28, 12, tzinfo=UTC)
    assert read_time("02:30", MADRID, now) == datetime(2027, 3, 29, 0, 30, tzinfo=UTC)


def test_both_readings_of_a_date_are_named():
    refused = refusal(read_time, "3/4 20:00", MADRID, NOW)
    assert all(day in Wording().refusal(refused) for day in ("April 3", "March 4"))
    assert all(day in Wording("gl").refusal(refused) for day in ("3 de abril", "4 de marzo"))


def test_typed_text_is_escaped():
    said = Wording().refusal(refusal(read_time, "@everyone **x**", MADRID, NOW))
    assert "@everyone" not in said and "**x**" not in said


def test_any_jumble_is_refused_or_falls_in_the_coming_year():
    pieces = [word for text, _ in cases(TIMES | REFUSED | LISTS) for word in text.split()]
    rng, read = random.Random(12), 0
    for _ in range(3000):
        text = rng.choice([" ", ""]).join(rng.sample([*pieces, "^", "٣", "²"], rng.randint(1, 4)))
        try:
            for moment in read_times(text, MADRID, NOW):
                assert timedelta() < moment - NOW <= timedelta(days=365), text
                read += 1
        except Refusal as refused:
            assert Wording().refusal(refused)
    assert 100 < read < 2000


def test_times_of_day():
    assert {read_time_of_day(text) for text in ("20:00", "8pm", "20", "ás 20h")} == {time(20)}
    assert read_time_of_day("midnight") == time(0)
    assert refusal(read_time_of_day, "8").cause is BadTime.TIME_BARE_HOUR
    assert refusal(read_time_of_day, "7:30").cause is BadTime.TIME_BARE_HOUR
    assert refusal(read_time_of_day, "fri 8pm").cause is BadTime.TIME_OF_DAY_UNREADABLE


MINUTES = {
    10: "10m|١٠m|10 min|10 minutos",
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
