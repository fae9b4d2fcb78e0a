"""Finds the time of day in simplified text, and the days that the rest of it could mean."""

import re
from contextlib import suppress
from datetime import date, time, timedelta
from typing import NamedTuple

from bot.app.times.errors import BadTime
from bot.app.times.words import DAYS_AHEAD, FILLERS, NEXT, UNITS, months, weekdays
from bot.rules.errors import Refusal

_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|o)?"
_YEAR = r"(?:[ /-](?P<year>[0-9]{4}))?"
_EITHER_ORDER = r"([0-9]{1,2})[/.-]([0-9]{1,2})(?:[/.-]([0-9]{4}|[0-9]{2}))?"
_DAY_AFTER_TOMORROW = r"\b(?:day after tomorrow|pasado (?:manana|mana))\b"
_LEAP_YEAR_GAP = 8

_OF = r"(?:in the|at|this|tomorrow|de la|por la|da|pola|esta)"
_PERIODS = {
    "am": rf"(?<![a-z])a\.? ?m\b\.?|\b(?:{_OF} )?(?:morning|madrugada)\b"
    r"|\b(?:de la|por la|da|pola|esta) (?:manana|mana)\b",
    "pm": rf"(?<![a-z])p\.? ?m\b\.?|\b(?:{_OF} )?(?:afternoon|evening|tarde)\b",
    "night": rf"\btonight\b|\b(?:{_OF} )?(?:night|noche|noite)\b",
}
_NAMED = (
    (r"\b(?:12 |al |a |ao )?(?:noon|midday|mediodia)\b", "12:00"),
    (r"\b(?:12 |a la |a )?(?:midnight|medianoche|medianoite)\b", "24:00"),
    (r"(?<=[0-9]) [ye] media\b", ":30"),
    (r"(?<=[0-9]) [ye] cuarto\b", ":15"),
)
_AT = r"(?:\b(?:at|a las?|as?) |@ ?)"
_HOUR = r"(?<![0-9/.:-])(?P<hour>[0-9]{1,2})"
_MINUTE = r"(?P<minute>[0-9]{2})"
_UNIT = r"(?: ?(?:h|hs|hrs|horas)\b)"
_END = r"(?![0-9a-z/:-]|\.[0-9])"
_SPAN_OF_HOURS = re.compile(rf"{_HOUR}-[0-9]{{1,2}} ?\^")
# The surest comes first, since 8.01 and 8 may be parts of a date.
_CLOCKS = [
    re.compile(pattern + _END)
    for pattern in (
        rf"{_AT}?{_HOUR}[:h]{_MINUTE}(?::00)?{_UNIT}?",
        rf"{_AT}?{_HOUR}(?:\.{_MINUTE})?(?:{_UNIT}|(?= ?\^))",
        rf"{_AT}{_HOUR}(?:\.{_MINUTE})?",
        rf"{_HOUR}\.{_MINUTE}(?!.*[0-9]\.[0-9])",
        rf"(?<=\^ ){_HOUR}$",
    )
]


class Hour(NamedTuple):
    """A time of day as it was typed, which may not yet say whether it is morning or evening."""

    hour: int
    minute: int | None = None
    periods: frozenset[str] = frozenset()
    by_24: bool = False
    """Whether it is written as only the 24-hour clock writes it, like 07:30 or 8h."""
    day_comes_first: bool = False

    def beside(self, other: "Hour", earlier: bool) -> "Hour":
        """Reads this hour in the light of its neighbour: in "6 or 8pm" both are in the evening, but
        nothing says so of "11 or 1pm".

        In "11pm or 1am" the second time is later that night.
        """
        in_the_evening = "pm" in other.periods or other.hour > 12
        by_24 = self.by_24 and not self.periods and self.hour < 5
        in_the_small_hours = by_24 or ("am" in self.periods and self.hour % 12 < 5)
        if in_the_evening and in_the_small_hours and not earlier:
            return self._replace(periods=frozenset({"am", "night"}))
        if self.periods or self.by_24 or max(self.hour, other.hour) > 12:
            return self
        own, others = ((each.hour % 12, each.minute or 0) for each in (self, other))
        return self._replace(periods=other.periods) if (own < others) == earlier else self

    def on_the_clock(self, text: str, by_24: bool = False) -> tuple[time, int]:
        """Returns the time, and 1 if it falls on the next day, as one o'clock at night does.

        `by_24` says that the rest of the text uses the 24-hour clock, which settles 10:00.
        """
        hour, minute, periods = self.hour, self.minute or 0, self.periods
        if minute > 59 or (hour, minute) > (24, 0) or {"am", "pm"} <= periods:
            raise Refusal(BadTime.TIME_NO_SUCH_HOUR, text=text)
        if ("am" in periods and hour > 12) or ("pm" in periods and hour == 0):
            raise Refusal(BadTime.TIME_NO_SUCH_HOUR, text=text)
        settled = self.minute is not None and (hour == 12 or (by_24 and hour >= 10))
        if 1 <= hour <= 12 and not (periods or self.by_24 or settled):
            typed = str(hour) if self.minute is None else f"{hour}:{minute:02}"
            raise Refusal(BadTime.TIME_BARE_HOUR, hour=typed, late=f"{hour % 12 + 12}:{minute:02}")
        if hour <= 12 and periods:
            hour %= 12
            if "pm" in periods:
                hour += 12
            elif "night" in periods:
                hour += 24 if "am" in periods or hour < 5 else 12
        return time(hour % 24, minute), hour // 24


def take_hour(words: str) -> tuple[Hour | None, str]:
    """Returns the time of day, and the remaining words."""
    if "^" in words:
        return None, words
    for pattern, clock in _NAMED:
        words = re.sub(pattern, clock, words)
    periods = frozenset(name for name, pattern in _PERIODS.items() if re.search(pattern, words))
    # A caret marks where a word such as "pm" stood, and a day that it implied is kept.
    words = re.sub("|".join(_PERIODS.values()), _mark, words)
    found = next(filter(None, (clock.search(words) for clock in _CLOCKS)), None)
    if found is None:
        # The 6-8 of "sat 6-8pm" keeps its mark, so that it is refused and not taken for a date.
        return None, words if _SPAN_OF_HOURS.search(words) else _without_marks(words)
    before, after = _without_marks(words[: found.start()]), _without_marks(words[found.end() :])
    minute = found.groupdict().get("minute")
    by_24 = found["hour"].startswith("0") or bool(re.search(r"[0-9] ?h", found[0]))
    hour = Hour(int(found["hour"]), int(minute) if minute else None, periods, by_24, bool(before))
    return hour, f"{before} {after}".strip()


def _without_marks(words: str) -> str:
    return " ".join(word for word in words.replace("^", " ").split() if word not in FILLERS).strip(
        " ,."
    )


def _mark(period: re.Match[str]) -> str:
    if period[0].startswith("tomorrow"):
        return "^ tomorrow ^"
    return "^ today ^" if period[0].startswith(("tonight", "this", "esta")) else "^"


def possible_days(words: str, today: date, text: str) -> list[date]:
    """Returns the days, the earliest first. `text` is what was typed, for a refusal."""
    words = re.sub(_DAY_AFTER_TOMORROW, "in 2 days", re.sub(r",|\.(?![0-9])", " ", words))
    words = " ".join(word for word in words.split() if word not in FILLERS)
    words = re.sub(r"\bque (?:viene|ven)\b", "next", words)
    if not words:
        return [today, today + timedelta(days=1)]
    # This comes before looking for a weekday, since "mar" is both March and martes.
    if day := _date(words, today, text):
        return [day]

    tokens = words.split()
    if name := next((token for token in tokens if token in weekdays()), None):
        tokens.remove(name)
        if NEXT.issuperset(tokens):
            ahead = [today + timedelta(days=n) for n in range(bool(tokens), 8)]
            return [day for day in ahead if day.weekday() == weekdays()[name]]
        if day := _date(" ".join(tokens), today, text):
            if day.weekday() != weekdays()[name]:
                raise Refusal(BadTime.TIME_WRONG_WEEKDAY, day=day)
            return [day]
    raise Refusal(BadTime.TIME_UNREADABLE, text=text)


def _date(words: str, today: date, text: str) -> date | None:
    if words in DAYS_AHEAD:
        return today + timedelta(days=DAYS_AHEAD[words])
    ahead = re.fullmatch(r"(?:in|en|dentro) ([0-9]{1,3}) ?([a-z]+)", words)
    if ahead and UNITS.get(ahead[2]) in (timedelta(days=1), timedelta(weeks=1)):
        return today + int(ahead[1]) * UNITS[ahead[2]]
    dates = written_dates(words, today, text)
    if len(dates) > 1:
        first, second = dates
        raise Refusal(
            BadTime.TIME_TWO_DATES,
            first=first,
            second=second,
            first_typed=first.isoformat(),
            second_typed=second.isoformat(),
        )
    return next(iter(dates), None)


def written_dates(words: str, earliest: date, text: str) -> list[date]:
    """Returns each reading of a date. One with no year is the next from `earliest` on."""
    if plain := next(filter(None, (re.fullmatch(form, words) for form in _plain_dates())), None):
        year = plain["year"]
        readings = [(int(plain["day"]), months().get(plain["month"]) or int(plain["month"]))]
    elif numbers := re.fullmatch(_EITHER_ORDER, words):
        first, second, year = numbers.groups()
        readings = [(int(first), int(second)), (int(second), int(first))]
    else:
        return []
    found = (_next_date(day, month, year, earliest) for day, month in readings)
    dates = list(dict.fromkeys(filter(None, found)))
    if not dates:
        raise Refusal(BadTime.TIME_NO_SUCH_DATE, text=text)
    return dates


def _next_date(day: int, month: int, year: str | None, today: date) -> date | None:
    if year:
        years = [int(year if len(year) == 4 else f"20{year}")]
    else:
        years = list(range(today.year, today.year + _LEAP_YEAR_GAP + 1))
    for each in years:
        with suppress(ValueError):
            if (found := date(each, month, day)) >= today or year:
                return found
    return None


def _plain_dates() -> tuple[str, ...]:
    """Returns the patterns of the dates whose day and month cannot be confused."""
    month = f"(?P<month>{'|'.join(months())})"
    return (
        r"(?P<year>[0-9]{4})[/.-](?P<month>[0-9]{1,2})[/.-](?P<day>[0-9]{1,2})",
        rf"{_DAY}[ /-]?{month}{_YEAR}",
        rf"{month} ?{_DAY}{_YEAR}",
    )
