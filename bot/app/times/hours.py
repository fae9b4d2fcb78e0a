"""Finds the time of day in simplified text."""

import re
from datetime import time
from typing import NamedTuple

from bot.app.times.errors import BadTime
from bot.rules.errors import Refusal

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
# The surest first, since 8.01 and 8 may be parts of a date.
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
    time: time
    days_later: int
    """Friday's midnight, and one o'clock on Friday night, fall on Saturday."""


def take_hour(words: str, text: str) -> tuple[Hour | None, str]:
    """The time of day and the remaining words. `text` is what was typed, for a refusal."""
    if "^" in words:
        return None, words
    for pattern, clock in _NAMED:
        words = re.sub(pattern, clock, words)
    periods = {name for name, pattern in _PERIODS.items() if re.search(pattern, words)}
    # A caret marks where a word such as "pm" stood, and a day that it implied is kept.
    words = re.sub("|".join(_PERIODS.values()), _mark, words)
    found = next(filter(None, (clock.search(words) for clock in _CLOCKS)), None)
    if found is None:
        return None, words.replace("^", " ")
    hour, minute = int(found["hour"]), found.groupdict().get("minute")
    if not (periods or minute or re.search(r"[0-9] ?h", found[0])) and 1 <= hour <= 12:
        raise bare_hour(hour)
    rest = f"{words[: found.start()]} {words[found.end() :]}".replace("^", " ")
    return _on_the_clock(hour, int(minute or 0), periods, text), rest


def bare_hour(hour: int) -> Refusal:
    return Refusal(BadTime.TIME_BARE_HOUR, hour=hour, late=hour % 12 + 12)


def _mark(period: re.Match[str]) -> str:
    if period[0].startswith("tomorrow"):
        return "^ tomorrow ^"
    return "^ today ^" if period[0].startswith(("tonight", "this", "esta")) else "^"


def _on_the_clock(hour: int, minute: int, periods: set[str], text: str) -> Hour:
    if minute > 59 or (hour, minute) > (24, 0) or {"am", "pm"} <= periods:
        raise Refusal(BadTime.TIME_NO_SUCH_HOUR, text=text)
    if ("am" in periods and hour > 12) or ("pm" in periods and hour == 0):
        raise Refusal(BadTime.TIME_NO_SUCH_HOUR, text=text)
    if hour <= 12 and periods:
        hour %= 12
        if "pm" in periods:
            hour += 12
        elif "night" in periods:
            hour += 24 if "am" in periods or hour < 5 else 12
    return Hour(time(hour % 24, minute), hour // 24)
