"""What an organiser chooses for an event."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum, auto
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from bot.app.matches.terms import Terms
from bot.app.tournaments.errors import EventCause
from bot.records.names import is_blank
from bot.rules.clock import Pace
from bot.rules.errors import Refusal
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


_STEP = {Repeat.WEEKLY: relativedelta(weeks=1), Repeat.MONTHLY: relativedelta(months=1)}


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
        for option, is_given, formats in (
            ("final_length", self.final_length, [Format.KNOCKOUT, Format.CONSOLATION]),
            ("rounds", self.rounds, [Format.SWISS]),
            ("lives", self.lives != Options().lives, [Format.LIVES]),
        ):
            if is_given and self.format not in formats:
                names = [f"`{each}`" for each in formats]
                raise Refusal(EventCause.OPTION_NOT_FOR_FORMAT, option=option, formats=names)

    @property
    def time_allowed(self) -> float | None:
        """Returns the time from a match's announcement to its deadline: in a league, the season."""
        usual = {EventPace.LIVE: READY_WITHIN, EventPace.APPOINTMENT: 7 * DAY}.get(self.pace)
        return self.wait or (8 * 7 * DAY if self.format is Format.LEAGUE else usual)

    def terms(self, event: str, is_final: bool = False) -> Terms:
        length = (is_final and self.final_length) or self.length
        clock = Pace.CORRESPONDENCE if self.pace is EventPace.CORRESPONDENCE else Pace.LIVE
        return Terms(length, length > 1, self.rated, clock, event)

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


def usual_pace(format: Format) -> EventPace:
    return EventPace.APPOINTMENT if format is Format.LEAGUE else EventPace.LIVE


def next_start(first: datetime, repeat: Repeat, zone: ZoneInfo, after: datetime) -> datetime:
    """Returns the series' earliest start later than `after`, in UTC.

    Each is counted from `first`, so the 31st comes back after February. A time that a clock change
    skips moves later by the change, and one that it repeats is taken the first time.
    """
    local, start, steps = first.astimezone(zone), first.astimezone(UTC), 0
    while start <= after.astimezone(UTC):
        steps += 1
        start = (local + _STEP[repeat] * steps).replace(fold=0).astimezone(UTC)
    return start
