"""Why a request at a group table is refused."""

from enum import StrEnum, auto


class GroupCause(StrEnum):
    GROUP_HERE = auto()
    GROUP_OVER = auto()
    GROUP_BEGUN = auto()
    IN_LOBBY = auto()
    BETWEEN_GAMES = auto()
    ALREADY_JOINED = auto()
    NOT_JOINED = auto()
    FIRST_SIDE = auto()
    EMPTY_SIDE = auto()
    NEWCOMER_RESIGNS = auto()
    VOTE_CLOSED = auto()
    CHOUETTE_FULL = auto()
    CHOUETTE_TOO_FEW = auto()
    CAPTAIN_MOVES = auto()
    NOTHING_TO_SUGGEST = auto()
    LEVEL_WITH_VERSUS = auto()
