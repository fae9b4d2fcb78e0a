from datetime import UTC, datetime

import pytest

from bot.app.tournaments.options import DAY, EventPace, Options, Repeat, next_start
from bot.tournaments.competition import Format
from tests.bot.app.times.test_reading import MADRID

WEEKLY, MONTHLY = {"repeat": Repeat.WEEKLY}, {"repeat": Repeat.MONTHLY}
BY_DATE = MONTHLY | {"keeps_date": True}


@pytest.mark.parametrize(
    ("repeat", "first", "following"),
    [
        (WEEKLY, "2027-03-26 20:00", ["04-02 20:00+0200", "04-09 20:00+0200"]),
        (WEEKLY, "2027-03-21 02:30", ["03-28 03:30+0200", "04-04 02:30+0200"]),
        (WEEKLY, "2027-10-24 02:30", ["10-31 02:30+0200", "11-07 02:30+0100"]),
        (BY_DATE, "2027-01-31 00:30", ["02-28 00:30+0100", "03-31 00:30+0200"]),
        # The first Tuesday, the fourth Friday, and the last Friday.
        (MONTHLY, "2027-03-02 20:00", ["04-06 20:00+0200", "05-04 20:00+0200", "06-01 20:00+0200"]),
        (MONTHLY, "2027-02-26 20:00", ["03-26 20:00+0100", "04-23 20:00+0200"]),
        (MONTHLY, "2027-01-29 20:00", ["02-26 20:00+0100", "03-26 20:00+0100", "04-30 20:00+0200"]),
    ],
)
def test_a_series_keeps_its_local_time_and_day(repeat, first, following):
    start = datetime.fromisoformat(first).replace(tzinfo=MADRID).timestamp()
    options = Options(first_start=start, **repeat)
    for expected in following:
        start = next_start(options, MADRID, start)
        assert f"{datetime.fromtimestamp(start, MADRID):%m-%d %H:%M%z}" == expected


def test_missed_starts_are_passed_over_and_a_coming_first_one_is_not():
    first = datetime(2027, 1, 8, 19, tzinfo=UTC).timestamp()
    options = Options(first_start=first, **WEEKLY)
    assert next_start(options, MADRID, first - 30 * DAY) == first
    assert next_start(options, MADRID, first + 30 * DAY) == first + 35 * DAY


def test_a_new_format_or_pace_drops_the_options_of_the_old_one():
    cup = Options(final_length=7, wait=300)
    assert cup.edited({"format": Format.SWISS}) == Options(Format.SWISS, wait=300)
    assert cup.edited({"format": Format.LEAGUE}) == Options(Format.LEAGUE, EventPace.APPOINTMENT)
    assert cup.edited({"pace": EventPace.APPOINTMENT}).time_allowed == 7 * DAY
