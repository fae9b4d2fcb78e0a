"""When a repeating event next starts."""

from datetime import UTC, datetime
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta


class Repeat(StrEnum):
    WEEKLY = auto()
    MONTHLY = auto()


_STEP = {Repeat.WEEKLY: relativedelta(weeks=1), Repeat.MONTHLY: relativedelta(months=1)}


def next_start(first: datetime, repeat: Repeat, zone: ZoneInfo, after: datetime) -> datetime:
    """The series' earliest start later than `after`, in UTC.

    Each is counted from `first`, so the 31st comes back after February. A time that a clock change
    skips moves later by the change, and one that it repeats is taken the first time.
    """
    local, start, steps = first.astimezone(zone), first.astimezone(UTC), 0
    while start <= after.astimezone(UTC):
        steps += 1
        start = (local + _STEP[repeat] * steps).replace(fold=0).astimezone(UTC)
    return start
