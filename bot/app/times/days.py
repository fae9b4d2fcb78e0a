"""Works out which days simplified text could mean."""

import re
from contextlib import suppress
from datetime import date, timedelta

from bot.app.times.errors import BadTime
from bot.app.times.words import DAYS_AHEAD, FILLERS, MONTHS, NEXT, UNITS, WEEKDAYS
from bot.rules.errors import Refusal

_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|o)?"
_MONTH = f"(?P<month>{'|'.join(MONTHS)})"
_YEAR = r"(?:[ /-](?P<year>[0-9]{4}))?"
_PLAIN_DATES = (
    r"(?P<year>[0-9]{4})[/.-](?P<month>[0-9]{1,2})[/.-](?P<day>[0-9]{1,2})",
    rf"{_DAY}[ /-]?{_MONTH}{_YEAR}",
    rf"{_MONTH} ?{_DAY}{_YEAR}",
)
_EITHER_ORDER = r"([0-9]{1,2})[/.-]([0-9]{1,2})(?:[/.-]([0-9]{4}|[0-9]{2}))?"
_DAY_AFTER_TOMORROW = r"\b(?:day after tomorrow|pasado (?:manana|mana))\b"
_LEAP_YEAR_GAP = 8


def possible_days(words: str, today: date, text: str) -> list[date]:
    """Earliest first. `text` is what was typed, for a refusal."""
    words = re.sub(_DAY_AFTER_TOMORROW, "in 2 days", re.sub(r",|\.(?![0-9])", " ", words))
    words = " ".join(word for word in words.split() if word not in FILLERS)
    words = re.sub(r"\bque (?:viene|ven)\b", "next", words)
    if not words:
        return [today, today + timedelta(days=1)]
    # Before looking for a weekday, since "mar" is both March and martes.
    if day := _date(words, today, text):
        return [day]

    tokens = words.split()
    if name := next((token for token in tokens if token in WEEKDAYS), None):
        tokens.remove(name)
        if NEXT.issuperset(tokens):
            ahead = [today + timedelta(days=n) for n in range(bool(tokens), 8)]
            return [day for day in ahead if day.weekday() == WEEKDAYS[name]]
        if day := _date(" ".join(tokens), today, text):
            if day.weekday() != WEEKDAYS[name]:
                raise Refusal(BadTime.TIME_WRONG_WEEKDAY, day=day)
            return [day]
    raise Refusal(BadTime.TIME_UNREADABLE, text=text)


def _date(words: str, today: date, text: str) -> date | None:
    if words in DAYS_AHEAD:
        return today + timedelta(days=DAYS_AHEAD[words])
    ahead = re.fullmatch(r"(?:in|en|dentro) ([0-9]{1,3}) ?([a-z]+)", words)
    if ahead and UNITS.get(ahead[2]) in (timedelta(days=1), timedelta(weeks=1)):
        return today + int(ahead[1]) * UNITS[ahead[2]]

    if plain := next(filter(None, (re.fullmatch(form, words) for form in _PLAIN_DATES)), None):
        year = plain["year"]
        readings = [(int(plain["day"]), MONTHS.get(plain["month"]) or int(plain["month"]))]
    elif numbers := re.fullmatch(_EITHER_ORDER, words):
        first, second, year = numbers.groups()
        readings = [(int(first), int(second)), (int(second), int(first))]
    else:
        return None
    found = (_next_date(day, month, year, today) for day, month in readings)
    dates = list(dict.fromkeys(filter(None, found)))
    if not dates:
        raise Refusal(BadTime.TIME_NO_SUCH_DATE, text=text)
    if len(dates) > 1:
        first, second = dates
        raise Refusal(
            BadTime.TIME_TWO_DATES,
            first=first,
            second=second,
            first_typed=first.isoformat(),
            second_typed=second.isoformat(),
        )
    return dates[0]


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
