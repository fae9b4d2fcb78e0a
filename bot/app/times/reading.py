"""Reads typed times. Where one could mean two things, it is refused and not guessed."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from itertools import groupby, pairwise
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.app.times.days_and_hours import Hour, possible_days, take_hour
from bot.app.times.durations import seconds_in
from bot.app.times.errors import BadTime
from bot.app.times.words import DAYS_AHEAD, months, simplify, weekdays
from bot.app.times.zones import SHORT_NAMES, read_zone_of_time, zone_name
from bot.rules.errors import Refusal

LONGEST_LIST = 500
MOST_PIECES = 4
"""The most pieces into which commas cut one time, as in "Fri, January 8th, 2027, 8pm"."""

_STAMP = re.compile(r"<t:(-?[0-9]+)(?::[a-z])?>")
_FROM_NOW = re.compile(r"(?:in|en|dentro de|dentro d(?=un)) ?(.+)")
_BETWEEN = re.compile(
    r"((?:[,;，،\n]|\s/(?=\s)|\s(?:or|and|&|o|u|y|ou|e)(?=\s)(?!\s+(?:media|cuarto)\b))+)", re.I
)
_ZONE = re.compile(
    r"(?<![a-z/])\(?(?P<zone>(?:utc|gmt)(?: ?[+-] ?[0-9]+(?:[:.][0-9]+)?)?"
    r"|[a-z]{2,}(?:/[a-z_-]{3,}(?:[+-][0-9]+)?)+"
    rf"|{'|'.join(SHORT_NAMES)})(?![a-z/])(?: time)?\)?"
)
_SHORT_OFFSET = re.compile(r"(.*(?:[0-9]|[ap]m)) ?(z|\+[0-9:]+)")
# A bare negative offset counts only in ISO form, since 20:00-22:00 is a range.
_ISO = re.compile(r"(.*[0-9])t([0-9:]+)(z|[+-][0-9:]+)?")
_PLACE = re.compile(r"\(?(?:hora (?:de |d[ao] )?|in |en )?([a-z][a-z /_.'-]+?)(?: time)?\)?")
_LAST_NUMBER = re.compile(r"(.*?)(?:^| )([1-9]|1[0-2])")


@dataclass(frozen=True, slots=True)
class _Phrase:
    """What one item of a list says. It may leave its day, hour or zone to its neighbours."""

    text: str
    day: str = ""
    hour: Hour | None = None
    zone: tzinfo | None = None
    timestamp: float | None = None
    """This is set for a time that needs no day or hour, such as "in 2 hours"."""


def read_time(text: str, zone: ZoneInfo, now: datetime) -> datetime:
    """Returns the next such time, in UTC. `zone` applies unless the text names another."""
    return _moments([_phrase(text, zone, now)], zone, now)[0]


def read_times(text: str, zone: ZoneInfo, now: datetime) -> list[datetime]:
    """Reads a list, such as "sat 6 or 8pm ET", whose items share what is said only once."""
    if len(text) > LONGEST_LIST:
        raise Refusal(BadTime.TIME_TOO_LONG, limit=LONGEST_LIST)
    pieces, phrases = _BETWEEN.split(text), []
    while pieces:
        phrase, pieces = _longest_phrase(pieces, zone, now)
        if phrase.text:
            phrases.append(phrase)
    return list(dict.fromkeys(_moments(phrases or [_Phrase(text)], zone, now)))


def read_time_of_day(text: str) -> time:
    words = simplify(text)
    if re.fullmatch(r"[0-9]{1,2}", words):
        # No date is expected, so 20 can only be an hour.
        words = f"at {words}"
    hour, rest = take_hour(words)
    if hour is None or rest.strip(" ."):
        raise Refusal(BadTime.TIME_OF_DAY_UNREADABLE, text=text)
    return hour.on_the_clock(text)[0]


def _longest_phrase(pieces: list[str], home: ZoneInfo, now: datetime) -> tuple[_Phrase, list[str]]:
    """Takes as many pieces as make one time, so that "Friday, 8pm" stays together.

    Every second piece is a separator.
    """
    for end in range(min(len(pieces), 2 * MOST_PIECES - 1), 1, -2):
        try:
            return _phrase("".join(pieces[:end]), home, now), pieces[end + 1 :]
        except Refusal as refusal:
            # "Sat, 8 jan" is one day with a mistake in it, and not two days.
            if refusal.cause is BadTime.TIME_WRONG_WEEKDAY and set(pieces[1:end:2]) == {","}:
                raise
    return _phrase(pieces[0], home, now), pieces[2:]


def _phrase(text: str, home: ZoneInfo, now: datetime) -> _Phrase:
    words, text = simplify(text), text.strip()
    if stamp := _STAMP.fullmatch(words):
        return _Phrase(text, timestamp=int(stamp[1]))
    if (ahead := _FROM_NOW.fullmatch(words)) and (seconds := seconds_in(ahead[1])) is not None:
        return _Phrase(text, timestamp=now.timestamp() + seconds)
    if iso := _ISO.fullmatch(words):
        words = f"{iso[1]} {iso[2]} " + (f"utc{iso[3].strip('z')}" if iso[3] else "")
    elif short := _SHORT_OFFSET.fullmatch(words):
        words = f"{short[1]} utc{short[2].strip('z')}"
    try:
        if (own := _ZONE.search(words)) and not _names_a_day(own["zone"]):
            zone = read_zone_of_time(own["zone"], home)
            before = re.sub(r"\bhora $", "", words[: own.start()])
            return _day_and_hour(text, f"{before} {words[own.end() :]}", zone, home, now)
        return _day_and_hour(text, words, None, home, now)
    except Refusal as refusal:
        if refusal.cause in (BadTime.TIME_UNREADABLE, BadTime.ZONE_UNKNOWN) and (
            phrase := _with_a_place(text, words, home, now)
        ):
            return phrase
        raise


def _with_a_place(text: str, words: str, home: ZoneInfo, now: datetime) -> _Phrase | None:
    """Reads a time that ends in a country or a city, such as "sat 8pm Madrid time"."""
    for space in re.finditer(" ", words):
        before, place = words[: space.start()], _PLACE.fullmatch(words[space.end() :])
        if not place or _names_a_day(place[1]):
            continue
        try:
            if _day_and_hour(text, before, None, home, now).hour:
                return _day_and_hour(text, before, read_zone_of_time(place[1], home), home, now)
        except Refusal as refusal:
            if refusal.cause is BadTime.ZONE_AMBIGUOUS:
                raise
    return None


def _names_a_day(words: str) -> bool:
    return any(w in weekdays() or w in months() or w in DAYS_AHEAD for w in re.split("[ /]", words))


def _day_and_hour(
    text: str, words: str, zone: tzinfo | None, home: ZoneInfo, now: datetime
) -> _Phrase:
    today = now.astimezone(zone or home).date()
    hour, day = take_hour(" ".join(words.split()))
    try:
        possible_days(day, today, text)
    except Refusal as refusal:
        bare = _LAST_NUMBER.fullmatch(day)
        if hour or not bare or refusal.cause is not BadTime.TIME_UNREADABLE:
            raise
        hour, day = Hour(int(bare[2]), day_comes_first=True), bare[1]
        possible_days(day, today, text)
    return _Phrase(text, day, hour, zone)


def _completed(phrases: list[_Phrase]) -> list[_Phrase]:
    """Gives each item of a list what it left for its neighbours to say."""
    done = list(phrases)
    pairs = [(a, b) for a, b in pairwise(range(len(done))) if not done[a].timestamp]
    pairs = [(a, b) for a, b in pairs if not done[b].timestamp]
    for a, b in reversed(pairs):
        this, following = done[a], done[b]
        hour, day = this.hour or following.hour, this.day
        if this.hour and following.hour and not following.hour.day_comes_first:
            hour = this.hour.beside(following.hour, earlier=True)
            # In "6pm or 8pm on Saturday" the day is both times', unless a day has led the list.
            if not day and not any(p.hour and p.hour.day_comes_first for p in phrases[:a]):
                day = following.day
        done[a] = replace(this, day=day, hour=hour, zone=this.zone or following.zone)
    for a, b in pairs:
        previous, this = done[a], done[b]
        hour = this.hour or previous.hour
        if this.hour and previous.hour and not this.day:
            hour = this.hour.beside(previous.hour, earlier=False)
        day, zone = this.day or previous.day, this.zone or previous.zone
        done[b] = replace(this, day=day, hour=hour, zone=zone)
    return done


def _moments(phrases: list[_Phrase], home: ZoneInfo, now: datetime) -> list[datetime]:
    """Times that share a day fall on one date: the first on which all of them are still to come."""
    moments = []
    # Someone who writes 18:00 also means 10:00 by the 24-hour clock.
    by_24 = any(each.hour and each.hour.hour > 12 for each in phrases)
    for _, group in groupby(_completed(phrases), lambda each: each.day or object()):
        together = list(group)
        first = together[0]
        if first.timestamp is not None:
            moments.append(_within_a_year(first.timestamp, now))
            continue
        today = now.astimezone(first.zone or home).date()
        days = possible_days(first.day, today, first.text)
        if abs(days[0].year - today.year) > 1:
            # This is said here because arithmetic on the years 1 and 9999 overflows.
            raise Refusal(BadTime.TIME_PAST if days[0] < today else BadTime.TIME_TOO_FAR)
        for day in days:
            local = [_local(each, day, home, by_24) for each in together]
            if all(max(_timestamps(each)) > now.timestamp() for each in local):
                break
        moments += [_only_moment(each, now) for each in local]
    return moments


def _local(phrase: _Phrase, day: date, home: ZoneInfo, by_24: bool) -> datetime:
    if phrase.hour is None:
        cause = BadTime.TIME_MISSING if phrase.day else BadTime.TIME_UNREADABLE
        raise Refusal(cause, text=phrase.text)
    by_24 = by_24 or bool(re.match(r"[0-9]{4}-", phrase.day))
    clock, days_later = phrase.hour.on_the_clock(phrase.text, by_24)
    return datetime.combine(day + timedelta(days=days_later), clock, phrase.zone or home)


def _timestamps(local: datetime) -> tuple[float, float]:
    """Returns both timestamps of a local time.

    They differ only at a clock change, and come in reverse where it skips the time.
    """
    return local.replace(fold=0).timestamp(), local.replace(fold=1).timestamp()


def _only_moment(local: datetime, now: datetime) -> datetime:
    first, second = _timestamps(local)
    moment = _within_a_year(max(first, second), now)
    if first != second:
        cause = BadTime.TIME_REPEATED if first < second else BadTime.TIME_SKIPPED
        zone = zone_name(local.tzinfo or UTC)
        raise Refusal(cause, day=local.date(), time=f"{local:%H:%M}", zone=zone)
    return moment


def _within_a_year(timestamp: float, now: datetime) -> datetime:
    if timestamp <= now.timestamp():
        raise Refusal(BadTime.TIME_PAST)
    if timestamp > (now.astimezone(UTC) + relativedelta(years=1)).timestamp():
        raise Refusal(BadTime.TIME_TOO_FAR)
    return datetime.fromtimestamp(timestamp, UTC)
