"""Why a use case refuses, beyond what the rules object to."""

from enum import StrEnum, auto


class Reason(StrEnum):
    NO_GAME = auto()
    ACCEPT_FIRST = auto()
    GAME_IN_THREAD = auto()
    NOT_SEEN = auto()
    GONE = auto()
    OUT_OF_SIGHT = auto()
    NOT_FOR_ALL_HERE = auto()
    NOT_A_PLAYER = auto()
    OLD_BOARD = auto()
    UNKNOWN_CONTROL = auto()
    CHANNEL_WORKS = auto()
    TOO_OFTEN = auto()
    RESTARTING = auto()
    NOT_POSTED = auto()
    NO_FILES = auto()
    NOT_OUT_OF_TIME = auto()
    OWN_CLOCK = auto()
    STILL_PLAYING = auto()
    NEVER_PLAYED = auto()
    NO_SUCH_SEASON = auto()

    NO_HINTS = auto()
    POSITION_LIVE = auto()
    POSITION_PUZZLE = auto()
    NOTHING_TO_ANALYSE = auto()
    NOTHING_IN_MESSAGE = auto()
    ONE_SEARCH = auto()
    SEARCHES_FULL = auto()
    MATCH_TOO_LONG = auto()
    NOTHING_TO_REVIEW = auto()
    TOO_MANY_TURNS = auto()
    UPLOAD_LOST = auto()
    REVIEW_GONE = auto()
    UPLOAD_GONE = auto()
    NOTHING_TO_REPLAY = auto()
    DRILL_CLOSED = auto()
    NO_DRILL_ASKED = auto()
    DRILL_HELD_BACK = auto()
    DRILLS_HELD_BACK = auto()

    PUZZLE_GONE = auto()
    PUZZLE_ANSWERED = auto()
    PUZZLE_CHANNEL = auto()
    PUZZLE_PERMISSIONS = auto()

    NOT_A_MANAGER = auto()
    NOT_A_MATCH_NUMBER = auto()
    WINNER_NOT_PLAYING = auto()
    NOTHING_TO_VOID = auto()
    SEASON_BEGUN = auto()

    BARRED = auto()
    CHALLENGE_SELF = auto()
    CHALLENGE_BOT = auto()
    YOU_ARE_PLAYING = auto()
    THEY_ARE_PLAYING = auto()
    ALREADY_CHALLENGED = auto()
    OWN_CHALLENGE = auto()
    NOT_YOUR_CHALLENGE = auto()
    OPEN_CHALLENGE = auto()
    ONLY_CHALLENGER = auto()
    CHALLENGE_TAKEN = auto()
    CHALLENGE_CLOSED = auto()
    CHALLENGE_LAPSED = auto()


class Repeated(Exception):
    """The request was delivered twice, and has been acted on."""
