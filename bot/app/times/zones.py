"""Finds the time zone that someone means. It may read the disk, so call it in a thread."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.app.times import places
from bot.app.times.errors import BadTime
from bot.app.times.words import MAX_LENGTH, simplify
from bot.rules.errors import Refusal

MAX_SUGGESTIONS = 25
MOST_NAMED = 6
"""The most places that a refusal lists."""

_OFFSETS = range(-12, 15)
_OFFSET = re.compile(r"(?:utc|gmt)? ?([+-]) ?([0-9]{1,2})(?:[:.]?([0-9]{1,2}))?")
# The database has the first three, but as fixed offsets: an hour out all summer.
_WITHHELD = {"EST", "MST", "HST", "Factory", "localtime", "posixrules"}
_ABBREVIATION = re.compile(r"[a-z]{1,4}t|msk")
# People write EST all year for the time in New York, so each of these means a region's clock.
_REGIONS = {
    word: zone
    for zone, words in {
        "America/New_York": "et est edt eastern",
        "America/Chicago": "ct cdt",
        "America/Denver": "mt mst mdt mountain",
        "America/Los_Angeles": "pt pst pdt pacific",
        "America/Anchorage": "akst akdt",
        "Pacific/Honolulu": "hst",
        "America/Sao_Paulo": "brt",
        "Europe/London": "bst",
        "Europe/Lisbon": "wet west",
        "Europe/Madrid": "cet cest peninsular",
        "Atlantic/Canary": "canaria",
        "Europe/Athens": "eet eest",
        "Europe/Moscow": "msk",
        "Asia/Tokyo": "jst",
        "Asia/Seoul": "kst",
        "Australia/Sydney": "aet aest aedt",
        "Pacific/Auckland": "nzt nzst nzdt",
    }.items()
    for word in words.split()
}
SHORT_NAMES = (*_REGIONS, "cst", "ist", "ast", "central")
"""The short names of zones that may stand beside a time. The last few have several meanings."""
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
    """Reads a zone's name, an offset, a country, a city, or the name of a suggestion.

    Only a listed name reaches `ZoneInfo`, which takes its key for a path.
    """
    typed = _spelling(text)
    if suggested := re.fullmatch(r".*\((.+/.+)\)", typed):
        typed = suggested[1]
    if (offset := _offset(typed)) is not None:
        hours, rest = divmod(offset, timedelta(hours=1))
        if rest:
            raise Refusal(BadTime.ZONE_OFFSET)
        # These names have their sign the other way round.
        return ZoneInfo(f"Etc/GMT{-hours:+}" if hours else "UTC")
    name = _names().get(typed)
    # A place comes before an old name such as Portugal, which is only one of that country's zones.
    found = [] if name == "UTC" or "/" in typed else places.named(typed)
    if len(found) > 1:
        choices = [f"`{place.zone}`" for place in found[:MOST_NAMED]]
        raise Refusal(BadTime.ZONE_AMBIGUOUS, text=text, zones=", ".join(choices))
    if name := found[0].zone if found else name:
        return ZoneInfo(name)
    short = _ABBREVIATION.fullmatch(typed)
    raise Refusal(BadTime.ZONE_ABBREVIATION if short else BadTime.ZONE_UNKNOWN, text=text)


def read_zone_of_time(words: str, home: ZoneInfo) -> tzinfo:
    """Reads the zone beside one time, which may also be any offset or a short name.

    A short name that the server's zone, `home`, goes by means that zone.
    """
    if (offset := _offset(words)) is not None:
        return timezone(offset)
    if words not in SHORT_NAMES:
        return read_zone(words)
    year = datetime.now(UTC).year
    own = {str(datetime(year, month, 1, tzinfo=home).tzname()).lower() for month in (1, 7)}
    if words in own:
        return home
    if words in ("cst", "central") and home.key.startswith(("America/", "US/", "Canada/")):
        words = "ct"
    if words not in _REGIONS:
        raise Refusal(BadTime.ZONE_ABBREVIATION, text=words.upper())
    return ZoneInfo(_REGIONS[words])


def zone_name(zone: tzinfo) -> str:
    """Returns the name to show people, who would read Etc/GMT-2 as two hours behind."""
    offset = re.fullmatch(r"Etc/GMT([+-]\d+)", str(zone))
    return f"UTC{-int(offset[1]):+}" if offset else str(zone)


def suggest_zones(text: str, language: str = "en") -> list[tuple[str, str]]:
    """Returns a name and a value for each choice, the closest first. `read_zone` accepts both."""
    if len(text) > MAX_LENGTH:
        return []
    typed = _spelling(text)
    if not typed:
        return [(name, name) for name in _COMMON]
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?([0-9]*)", typed):
        offsets = [f"UTC{hours:+}" for hours in sorted(_OFFSETS, key=abs)]
        return [(name, name) for name in offsets if name.startswith(f"UTC{offset[1]}{offset[2]}")]
    found = [("UTC", "UTC")] if typed in ("utc", "gmt") else []
    if "/" not in typed:
        near = places.resembling(typed, MAX_SUGGESTIONS)
        found += [(place.label(language), place.zone) for place in near]
    names = [name for key, name in _names().items() if "/" in key and key.startswith(typed)]
    found += [(name, name) for name in sorted(names, key=lambda name: name not in _COMMON)]
    return list(dict.fromkeys(found))[:MAX_SUGGESTIONS]


def _offset(words: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(words)):
        return None
    sign, hours, minutes = found.groups("00")
    if int(sign + hours) not in _OFFSETS or minutes not in ("0", "00", "30", "45"):
        raise Refusal(BadTime.ZONE_OFFSET)
    return timedelta(hours=int(sign + hours), minutes=int(sign + minutes))


def _spelling(text: str) -> str:
    return re.sub(r" ?/ ?", "/", simplify(text.replace("_", " ")))


@cache
def _names() -> dict[str, str]:
    """Returns each zone's name by its simplified spelling."""
    names = sorted(available_timezones() - _WITHHELD)
    return {_spelling(name): name for name in names} | {"gmt": "UTC"}
