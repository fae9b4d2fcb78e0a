from datetime import UTC, datetime, timedelta

import pytest

from bot.app.tournaments.options import Repeat, next_start
from tests.bot.app.times.test_reading import MADRID


@pytest.mark.parametrize(
    ("repeat", "first", "following"),
    [
        (Repeat.WEEKLY, "2027-03-26 20:00", ["04-02 20:00+0200", "04-09 20:00+0200"]),
        (Repeat.WEEKLY, "2027-03-21 02:30", ["03-28 03:30+0200", "04-04 02:30+0200"]),
        (Repeat.WEEKLY, "2027-10-24 02:30", ["10-31 02:30+0200", "11-07 02:30+0100"]),
        (Repeat.MONTHLY, "2027-01-31 00:30", ["02-28 00:30+0100", "03-31 00:30+0200"]),
    ],
)
def test_a_series_keeps_its_local_time_and_day(repeat, first, following):
    start = first = datetime.fromisoformat(first).replace(tzinfo=MADRID).astimezone(UTC)
    for expected in following:
        start = next_start(first, repeat, MADRID, start)
        assert f"{start.astimezone(MADRID):%m-%d %H:%M%z}" == expected


def test_missed_starts_are_passed_over_and_a_coming_first_one_is_not():
    first, day = datetime(2027, 1, 8, 19, tzinfo=UTC), timedelta(days=1)
    assert next_start(first, Repeat.WEEKLY, MADRID, first - 30 * day) == first
    assert next_start(first, Repeat.WEEKLY, MADRID, first + 30 * day) == first + 35 * day
