from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.app.puzzles.days import DAY, Days


@pytest.mark.parametrize("zone", ["Europe/Madrid", "America/Santiago", "America/Nuuk", "UTC"])
@pytest.mark.parametrize("begin", [time(0), time(2, 30), time(23, 30)])
def test_every_moment_of_a_year_is_in_one_day(zone, begin):
    days = Days(ZoneInfo(zone), begin)
    for day in (date(2027, 1, 1) + DAY * n for n in range(365)):
        assert days.at(days.start_of(day)) == days.at(days.end_of(day) - 1) == day
        assert 23 <= (days.end_of(day) - days.start_of(day)) / 3600 <= 25


def test_a_skipped_time_comes_later_and_a_repeated_one_the_first_time():
    days = Days(ZoneInfo("Europe/Madrid"), time(2, 30))
    for day, moment in {(3, 28): "03-28T03:30+02:00", (10, 31): "10-31T02:30+02:00"}.items():
        expected = datetime.fromisoformat(f"2027-{moment}")
        assert days.start_of(date(2027, *day)) == expected.timestamp()
