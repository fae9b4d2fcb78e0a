"""Reads the day on which something happened. One that could mean two days is refused."""

import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.app.times.days_and_hours import take_hour, written_dates
from bot.app.times.errors import BadTime
from bot.app.times.words import FILLERS, UNITS, simplify, weekdays
from bot.rules.errors import Refusal

OLDEST = timedelta(days=3653)

_DAYS_BACK = {
    phrase: days
    for days, phrases in enumerate(
        (
            "today, tonight, now, hoy, hoxe",
            "yesterday, last night, ayer, anoche, onte",
            "day before yesterday, anteayer, antes ayer, antier, antonte",
        )
    )
    for phrase in phrases.split(", ")
}
_LAST = frozenset({"last", "pasado", "pasada"})
_AGO = re.compile(r"(?:(?:hace|hai) )?([0-9]{1,3}|an?|un|una|unha) ?([a-z]+)(?: ago)?")


def read_past_day(text: str, zone: ZoneInfo, now: float) -> date:
    """Returns the latest such day that is not after today. A time of day is ignored."""
    today, words = datetime.fromtimestamp(now, zone).date(), simplify(text).strip("`\"'")
    if stamp := re.fullmatch(r"<t:([0-9]{1,10})(?::[a-z])?>", words):
        days = [datetime.fromtimestamp(int(stamp[1]), zone).date()]
    else:
        words = re.sub(r"(?<=[0-9])t(?=[0-9])", " ", words)
        days = _days(words, today, text) or _days(take_hour(words)[1], today, text)
    if not days:
        raise Refusal(BadTime.DAY_UNREADABLE, text=text)
    if not (past := sorted(day for day in days if today - OLDEST <= day <= today)):
        raise Refusal(BadTime.DAY_NOT_PAST, day=days[0])
    if len(past) > 1:
        first, second = past
        typed = {"first_typed": first.isoformat(), "second_typed": second.isoformat()}
        raise Refusal(BadTime.DAY_AMBIGUOUS, first=first, second=second, **typed)
    return past[0]


def _days(words: str, today: date, text: str) -> list[date]:
    tokens = [word for word in re.sub(r",|\.(?![0-9])", " ", words).split() if word not in FILLERS]
    words, year_ago = " ".join(tokens), today - relativedelta(years=1, days=-1)
    if words in _DAYS_BACK:
        return [today - timedelta(days=_DAYS_BACK[words])]
    ago = _AGO.fullmatch(words)
    if ago and UNITS.get(ago[2]) in (timedelta(days=1), timedelta(weeks=1)):
        return [today - (int(ago[1]) if ago[1].isdigit() else 1) * UNITS[ago[2]]]
    # This comes before looking for a weekday, since "mar" is both March and martes.
    if days := written_dates(words, year_ago, text):
        return days
    if (name := next((token for token in tokens if token in weekdays()), None)) is None:
        return []
    tokens.remove(name)
    if _LAST.issuperset(tokens):
        days = [today - timedelta(days=back + bool(tokens)) for back in range(7)]
    else:
        days = written_dates(" ".join(tokens), year_ago, text)
    fitting = [day for day in days if day.weekday() == weekdays()[name]]
    if days and not fitting:
        raise Refusal(BadTime.TIME_WRONG_WEEKDAY, day=days[0])
    return fitting
