"""Reads a length of time."""

import re
from datetime import timedelta

from bot.app.times.errors import BadTime
from bot.app.times.words import UNITS, simplify
from bot.rules.errors import Refusal

LONGEST = timedelta(days=365)

_REWRITES = (
    (r"\b(?:half an hour|media hora)\b", "30m"),
    (r"(?<=hora)s? [ye] media\b", " 30m"),
    (r"^(?:an?|one|un|una|unha) ", "1 "),
    (r"^(?=hora )", "1 "),
    (r",? (?:and|y|e) |, ", " "),
    (r"([0-9] ?h) ?([0-5][0-9])$", r"\1 \2m"),
)
# In 1,000 the comma is not a decimal point, so three decimals are not read.
_PART = re.compile(r"([0-9]+(?:[.,][0-9]{1,2})?) ?([a-z]+) ?")


def read_duration(text: str) -> timedelta:
    """Reads a typed length of time, in which a month is 30 days."""
    seconds = seconds_in(simplify(text))
    if seconds is None:
        raise Refusal(BadTime.DURATION_UNREADABLE, text=text)
    if not 0 < seconds <= LONGEST.total_seconds():
        raise Refusal(BadTime.DURATION_OUT_OF_RANGE)
    return timedelta(seconds=seconds)


def seconds_in(words: str) -> int | None:
    """Returns the length that simplified text states, if that is all it does."""
    for pattern, replacement in _REWRITES:
        words = re.sub(pattern, replacement, words)
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in UNITS for _, unit in parts):
        return None
    if len({UNITS[unit] for _, unit in parts}) < len(parts):
        # "2 days, 3 days" is a list, and not five days.
        return None
    return round(sum(float(n.replace(",", ".")) * UNITS[u].total_seconds() for n, u in parts))
