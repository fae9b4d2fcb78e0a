"""Why a request about a tournament is refused."""

from enum import StrEnum, auto


class EventCause(StrEnum):
    NOT_AN_ORGANISER = auto()
    OWN_MATCH = auto()

    NO_EVENT = auto()
    NO_SUCH_EVENT = auto()
    WHICH_EVENT = auto()
    EVENT_NOT_BEGUN = auto()
    EVENT_BEGUN = auto()
    EVENT_PAUSED = auto()
    EVENT_NOT_PAUSED = auto()
    EVENT_OVER = auto()

    EVENT_NAME = auto()
    SERIES_NAME = auto()
    NO_SERIES = auto()
    NO_SUCH_SERIES = auto()
    NO_SERIES_THAT_YEAR = auto()
    TOO_MANY_EVENTS = auto()
    LIVE_LEAGUE = auto()
    NOT_A_LEAGUE = auto()
    REPEAT_NEEDS_START = auto()
    OPTION_NOT_FOR_FORMAT = auto()
    DEADLINE_TOO_SHORT = auto()
    NO_DEADLINE_IN_PERSON = auto()
    NO_THREADS_HERE = auto()
    LACKS_PERMISSIONS = auto()

    NOTHING_TO_EDIT = auto()
    CANNOT_CLEAR = auto()
    FIXED_BY_THE_DRAW = auto()
    LIMIT_BELOW_ENTRIES = auto()
    START_TOO_SOON = auto()
    SEASON_TOO_SHORT = auto()

    EVENT_FULL = auto()
    TOO_FEW_ENTRANTS = auto()
    ALREADY_ENTERED = auto()
    HAS_WITHDRAWN = auto()
    NOT_ENTERED = auto()
    ENTRANT_IS_BOT = auto()

    NO_SUCH_FIXTURE = auto()
    WHICH_FIXTURE = auto()
    FIXTURE_BEGUN = auto()
    FIXTURE_CLOSED = auto()
    FIXTURE_NOT_SHOWN = auto()
    ROUND_CLOSED = auto()
    NO_DEADLINE = auto()

    NO_APPOINTMENTS = auto()
    TOO_MANY_OFFERS = auto()
    OFFER_TOO_LATE = auto()
    OFFER_GONE = auto()
    OWN_OFFER = auto()
    NOT_OWN_OFFER = auto()
    ALREADY_AGREED = auto()
    APPOINTMENT_GONE = auto()
