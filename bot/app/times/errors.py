"""What can be wrong with a typed time, duration or time zone."""

from enum import StrEnum, auto


class BadTime(StrEnum):
    TIME_TOO_LONG = auto()
    TIME_UNREADABLE = auto()
    TIME_OF_DAY_UNREADABLE = auto()
    TIME_BARE_HOUR = auto()
    TIME_MISSING = auto()
    TIME_NO_SUCH_HOUR = auto()
    TIME_NO_SUCH_DATE = auto()
    TIME_TWO_DATES = auto()
    TIME_WRONG_WEEKDAY = auto()
    TIME_PAST = auto()
    TIME_TOO_FAR = auto()
    TIME_SKIPPED = auto()
    TIME_REPEATED = auto()

    DAY_UNREADABLE = auto()
    DAY_NOT_PAST = auto()
    DAY_AMBIGUOUS = auto()

    DURATION_UNREADABLE = auto()
    DURATION_OUT_OF_RANGE = auto()

    ZONE_UNKNOWN = auto()
    ZONE_AMBIGUOUS = auto()
    ZONE_ABBREVIATION = auto()
    ZONE_OFFSET = auto()
