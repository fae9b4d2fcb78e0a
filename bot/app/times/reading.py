"""Reads a typed time. Where it could mean two things, it is refused and not guessed."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.app.times.days import possible_days
from bot.app.times.durations import read_duration, seconds_in
from bot.app.times.errors import BadTime
from bot.app.times.hours import Hour, bare_hour, take_hour
from bot.app.times.words import simplify
from bot.app.times.zones import read_zone, zone_name
from bot.rules.errors import Refusal

__all__ = ["read_duration", "read_time", "read_time_of_day"]

_STAMP = re.compile(r"<t:(-?[0-9]+)(?::[a-z])?>")
_FROM_NOW = re.compile(r"(?:in|en|dentro de|dentro d(?=un)) ?(.+)")
# A bare offset counts only in ISO form, since 20:00-22:00 is a range.
_OWN_ZONE = re.compile(
    r"(.*)(?<![a-z])((?:utc|gmt)(?:[+-][0-9:]+)?)|(.*[0-9]t[0-9:]+)(z|[+-][0-9:]+)"
)
_LAST_NUMBER = re.compile(r"(.*?)(?:^| )([1-9]|1[0-2])")


def read_time(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """The next such time, in UTC. `now` is aware, and the text may end in a UTC offset."""
    now, words = now.astimezone(UTC), simplify(text)
    if stamp := _STAMP.fullmatch(words):
        return _within_a_year(int(stamp[1]), now)
    if (ahead := _FROM_NOW.fullmatch(words)) and (seconds := seconds_in(ahead[1])) is not None:
        return _within_a_year(now.timestamp() + seconds, now)
    if own := _OWN_ZONE.fullmatch(words):
        words, offset = (part.strip() for part in own.groups() if part is not None)
        zone = read_zone(offset.replace("z", "utc"))

    today = now.astimezone(zone).date()
    hour, rest = take_hour(re.sub(r"(?<=[0-9])t(?=[0-9])", " ", words), text)
    if hour is None:
        raise _why_no_hour(rest, today, text)
    days = possible_days(rest, today, text)
    if abs(days[0].year - today.year) > 1:
        # Said here because arithmetic on the years 1 and 9999 overflows.
        raise Refusal(BadTime.TIME_PAST if days[0] < today else BadTime.TIME_TOO_FAR)
    return _first_to_come(days, hour, zone, now)


def read_time_of_day(text: str) -> time:
    words = simplify(text)
    if re.fullmatch(r"[0-9]{1,2}", words):
        # No date is expected, so 20 can only be an hour.
        words = f"at {words}"
    hour, rest = take_hour(words, text)
    if hour is None or rest.strip(" ."):
        raise Refusal(BadTime.TIME_OF_DAY_UNREADABLE, text=text)
    return hour.time


def _why_no_hour(words: str, today: date, text: str) -> Refusal:
    words = words.strip()
    try:
        possible_days(words, today, text)
    except Refusal as refusal:
        if refusal.cause is BadTime.TIME_UNREADABLE and (bare := _LAST_NUMBER.fullmatch(words)):
            possible_days(bare[1], today, text)
            return bare_hour(int(bare[2]))
        return refusal
    return Refusal(BadTime.TIME_MISSING if words else BadTime.TIME_UNREADABLE, text=text)


def _first_to_come(days: list[date], hour: Hour, zone: ZoneInfo, now: datetime) -> datetime:
    for day in days:
        local = datetime.combine(day + timedelta(days=hour.days_later), hour.time, zone)
        # They differ only at a clock change, and come in reverse where it skips the time.
        first, second = (local.replace(fold=fold).timestamp() for fold in (0, 1))
        if max(first, second) <= now.timestamp():
            continue
        moment = _within_a_year(max(first, second), now)
        if first != second:
            cause = BadTime.TIME_REPEATED if first < second else BadTime.TIME_SKIPPED
            raise Refusal(cause, day=local.date(), time=f"{local:%H:%M}", zone=zone_name(zone))
        return moment
    raise Refusal(BadTime.TIME_PAST)


def _within_a_year(timestamp: float, now: datetime) -> datetime:
    if timestamp <= now.timestamp():
        raise Refusal(BadTime.TIME_PAST)
    if timestamp > (now + relativedelta(years=1)).timestamp():
        raise Refusal(BadTime.TIME_TOO_FAR)
    return datetime.fromtimestamp(timestamp, UTC)
