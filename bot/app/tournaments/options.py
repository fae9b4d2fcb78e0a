"""What an organiser chooses for an event."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from enum import StrEnum, auto
from itertools import count, takewhile
from typing import Any
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta, weekday

from bot.app.matches.terms import Terms
from bot.app.tournaments.errors import EventCause
from bot.records.names import is_blank
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
from bot.rules.match import Variant
from bot.tournaments.competition import MOST_ENTRANTS, Format
from bot.tournaments.formats import expected_rounds

NAME_LENGTH = 60
DAY = 86400
READY_WITHIN = 600
SHORTEST_WAIT = 60

# For estimates. Over public records, a match takes about 38 turns at the least, and 26 a point.
FEWEST_TURNS, TURNS_A_POINT = 38, 26
LIVE_TURN = 20
CORRESPONDENCE_TURN = DAY / 2


class Repeat(StrEnum):
    WEEKLY = auto()
    MONTHLY = auto()


Choices = Mapping[str, Any]
"""Values for an event's name and for fields of its `Options`, by field name."""

_FORMATS_WITH = {
    "final_length": [Format.KNOCKOUT, Format.CONSOLATION],
    "rounds": [Format.SWISS],
    "lives": [Format.LIVES],
}


class EventPace(StrEnum):
    LIVE = auto()
    APPOINTMENT = auto()
    CORRESPONDENCE = auto()
    IN_PERSON = auto()
    """Played at real boards, with no thread, clock or forfeit. Results are reported."""


class Seeding(StrEnum):
    RATING = auto()
    LOTS = auto()


@dataclass(frozen=True, slots=True)
class Options:
    format: Format = Format.CONSOLATION
    pace: EventPace = EventPace.LIVE
    length: int = 3
    final_length: int | None = None
    rounds: int | None = None
    lives: int = 2
    entry_limit: int = MOST_ENTRANTS
    rated: bool = True
    seeding: Seeding = Seeding.RATING
    wait: float | None = None
    """The seconds until a match's deadline, if not the usual."""
    repeat: Repeat | None = None
    first_start: float | None = None
    series: str | None = None
    """The series in which the event counts, if not the one that has its own name."""
    keeps_date: bool = False
    """Whether a monthly event keeps its day of the month, as those made by old versions do."""
    variant: Variant = Variant.BACKGAMMON

    def edited(self, changes: Choices) -> "Options":
        """Returns these options with the changes, and without what those leave senseless."""
        format, implied = changes.get("format", self.format), {}
        for option, formats in _FORMATS_WITH.items():
            if format not in formats:
                implied[option] = getattr(Options(), option)
        if format is Format.LEAGUE and self.pace is EventPace.LIVE:
            implied["pace"] = EventPace.APPOINTMENT
        new = replace(self, **{**implied, **changes})
        # The minutes allowed for pressing Ready must never become a week's or a season's deadline.
        same_kind = (format is Format.LEAGUE) == (self.format is Format.LEAGUE)
        if "wait" not in changes and not (same_kind and new.pace is self.pace):
            new = replace(new, wait=None)
        new.check()
        return new

    def check(self) -> None:
        if self.series is not None and (is_blank(self.series) or len(self.series) > NAME_LENGTH):
            raise Refusal(EventCause.SERIES_NAME, limit=NAME_LENGTH)
        if self.format is Format.LEAGUE and self.pace is EventPace.LIVE:
            raise Refusal(EventCause.LIVE_LEAGUE)
        if self.repeat and self.first_start is None:
            raise Refusal(EventCause.REPEAT_NEEDS_START)
        if self.wait and self.pace is EventPace.IN_PERSON and self.format is not Format.LEAGUE:
            raise Refusal(EventCause.NO_DEADLINE_IN_PERSON)
        if self.wait is not None and self.wait < SHORTEST_WAIT:
            raise Refusal(EventCause.DEADLINE_TOO_SHORT)
        for option, formats in _FORMATS_WITH.items():
            if self.format not in formats and getattr(self, option) != getattr(Options(), option):
                names = [f"`{each}`" for each in formats]
                raise Refusal(EventCause.OPTION_NOT_FOR_FORMAT, option=option, formats=names)

    @property
    def time_allowed(self) -> float | None:
        """Returns the time from a match's announcement to its deadline: in a league, the season."""
        usual = {EventPace.LIVE: READY_WITHIN, EventPace.APPOINTMENT: 7 * DAY}.get(self.pace)
        return self.wait or (8 * 7 * DAY if self.format is Format.LEAGUE else usual)

    def terms(self, event: str, is_final: bool = False, kept_length: int | None = None) -> Terms:
        length = kept_length or (is_final and self.final_length) or self.length
        clock = Pace.CORRESPONDENCE if self.pace is EventPace.CORRESPONDENCE else Pace.LIVE
        return Terms(length, length > 1, self.rated, clock, event, variant=self.variant)

    def expected_seconds(self, entrants: int) -> float:
        """Estimates how long the whole event takes."""
        allowed = self.time_allowed or float("inf")
        if self.format is Format.LEAGUE:
            return allowed

        def one_round(length: int) -> float:
            turns = max(FEWEST_TURNS, TURNS_A_POINT * length)
            return {
                EventPace.LIVE: turns * LIVE_TURN + allowed / 2,
                EventPace.IN_PERSON: turns * LIVE_TURN,
                EventPace.APPOINTMENT: allowed,
                EventPace.CORRESPONDENCE: min(turns * CORRESPONDENCE_TURN, allowed),
            }[self.pace]

        rounds = expected_rounds(self.format, entrants, self.rounds, self.lives)
        return (rounds - 1) * one_round(self.length) + one_round(self.final_length or self.length)


@dataclass(frozen=True, slots=True)
class Plan:
    """What an event is like, or what those that repeat it will be like."""

    name: str
    options: Options
    date: float | None
    """The event's start. For those to come, it is the start that the next one follows."""

    @property
    def choices(self) -> Choices:
        """Returns all that an organiser can choose."""
        chosen = {"name": self.name, **asdict(self.options), "first_start": self.date}
        del chosen["keeps_date"]
        return chosen

    def edited(self, changes: Choices) -> "Plan":
        options = self.options.edited({f: value for f, value in changes.items() if f != "name"})
        return Plan(changes.get("name", self.name), options, changes.get("first_start", self.date))


FIELDS = tuple(Plan("", Options(), None).choices)
"""Buttons refer to these by position, so a new option goes after the others."""


def option_name(field: str) -> str:
    """Returns what the commands call a field."""
    return {"entry_limit": "limit", "wait": "deadline", "first_start": "start"}.get(field, field)


def as_number(fields: Collection[str]) -> int:
    """Packs the names of fields into a number, for a button or an announcement."""
    return sum(1 << FIELDS.index(field) for field in fields)


def fields_in(number: int) -> list[str]:
    return [field for bit, field in enumerate(FIELDS) if number >> bit & 1]


def next_start(options: Options, zone: ZoneInfo, after: float) -> float:
    """Returns a repeating event's earliest start later than `after`."""
    return next(start for start in _starts(options, zone) if start > after)


def last_start(options: Options, zone: ZoneInfo, until: float) -> float:
    """Returns a repeating event's latest start up to this time, or this time if it has had none."""
    return max(takewhile(lambda start: start <= until, _starts(options, zone)), default=until)


def _starts(options: Options, zone: ZoneInfo) -> Iterator[float]:
    """Yields every start. A monthly event keeps its weekday, with the fifth taken as the last.

    Each is counted from the first, so the 31st comes back after February. A time that a clock
    change skips moves later by the change, and one that it repeats is taken the first time.
    """
    assert options.first_start is not None
    yield options.first_start
    first = datetime.fromtimestamp(options.first_start, zone)
    nth = (first.day + 6) // 7
    for steps in count(1):
        if options.repeat is Repeat.WEEKLY:
            later = relativedelta(weeks=steps)
        elif options.keeps_date:
            later = relativedelta(months=steps)
        elif nth == 5:
            later = relativedelta(months=steps, day=31, weekday=weekday(first.weekday(), -1))
        else:
            later = relativedelta(months=steps, day=1, weekday=weekday(first.weekday(), nth))
        yield (first + later).replace(fold=0).timestamp()
