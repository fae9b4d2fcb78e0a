"""Finds the time zone that someone means. The first call reads the disk."""

import re
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale

from bot.app.times.errors import BadTime
from bot.app.times.words import MAX_LENGTH, simplify
from bot.rules.errors import Refusal

MAX_SUGGESTIONS = 25

_OFFSETS = range(-12, 15)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{1,2}))?")
_REGION = re.compile(r"(Africa|America|Antarctica|Asia|Atlantic|Australia|Europe|Indian|Pacific)/")
# The database has the first three, but as fixed offsets: an hour out all summer.
_WITHHELD = {"EST", "MST", "HST", "Factory", "localtime", "posixrules"}
_ABBREVIATION = re.compile(r"[a-z]{1,4}t|msk")
_COMMON = (
    "UTC",
    "Europe/London",
    "Europe/Madrid",
    "Atlantic/Canary",
    "Europe/Berlin",
    "Europe/Athens",
    "Europe/Istanbul",
    "America/New_York",
    "America/Chicago",
    "America/Denver",
    "America/Los_Angeles",
    "America/Mexico_City",
    "America/Bogota",
    "America/Sao_Paulo",
    "America/Argentina/Buenos_Aires",
    "Africa/Cairo",
    "Asia/Tehran",
    "Asia/Kolkata",
    "Asia/Tokyo",
    "Australia/Sydney",
)


def read_zone(text: str) -> ZoneInfo:
    """Only a listed name reaches `ZoneInfo`, which takes its key for a path."""
    typed = _spelling(text)
    if offset := _OFFSET.fullmatch(simplify(text)):
        hours = int(offset[1] + offset[2])
        if hours not in _OFFSETS or int(offset[3] or 0):
            raise Refusal(BadTime.ZONE_OFFSET)
        # These names have their sign the other way round.
        return ZoneInfo(f"Etc/GMT{-hours:+}" if hours else "UTC")
    if name := _names().get(typed):
        return ZoneInfo(name)
    short = _ABBREVIATION.fullmatch(typed)
    raise Refusal(BadTime.ZONE_ABBREVIATION if short else BadTime.ZONE_UNKNOWN, text=text)


def zone_name(zone: ZoneInfo) -> str:
    """What to show people, who would read Etc/GMT-2 as two hours behind."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", zone.key)
    return f"UTC{-int(offset[1]):+}" if offset else zone.key


def suggest_zones(text: str) -> list[str]:
    """Names that `read_zone` accepts, the closest first."""
    if len(text) > MAX_LENGTH:
        return []
    typed = _spelling(text)
    if not typed:
        return list(_COMMON)
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?([0-9]*)", simplify(text)):
        offsets = [f"UTC{hours:+}" for hours in sorted(_OFFSETS, key=abs)]
        return [name for name in offsets if name.startswith(f"UTC{offset[1]}{offset[2]}")]
    found = sorted(
        (spelling != typed, not spelling.startswith(typed), name not in _COMMON, name)
        for spelling, name in _names().items()
        if typed in spelling and (spelling == typed or name == "UTC" or _REGION.match(name))
    )
    return list(dict.fromkeys(name for *_, name in found))[:MAX_SUGGESTIONS]


def _spelling(text: str) -> str:
    return re.sub(r" ?/ ?", "/", simplify(text.replace("_", " ")))


@cache
def _names() -> dict[str, str]:
    """Each zone's name by every way to spell it: in full, or as its city in our languages."""
    names = sorted(available_timezones() - _WITHHELD)
    places = [name for name in names if _REGION.match(name)]
    translations = [Locale(language).time_zones for language in ("gl", "es")]
    cities = {
        _spelling(city): name
        for translated in translations
        for name in places
        if (city := translated.get(name, {}).get("city"))
    }
    cities |= {_spelling(name.rpartition("/")[2]): name for name in places}
    return cities | {_spelling(name): name for name in names} | {"gmt": "UTC"}
