"""Which of a match's terms cannot go together."""

from enum import StrEnum, auto

from bot.rules.errors import Refusal
from bot.rules.match import Match, Session, Variant


class TermsCause(StrEnum):
    SESSION_WITH_LENGTH = auto()
    SESSION_WITHOUT_CUBE = auto()
    SESSION_RATED = auto()
    VARIANT_WITH_POSITION = auto()
    START_NOT_RATED = auto()
    START_HAS_NO_LENGTH = auto()
    START_OTHER_LENGTH = auto()
    START_NOT_A_SESSION = auto()


def check_together(
    length: int | None = None,
    cube: bool | None = None,
    rated: bool | None = None,
    variant: Variant = Variant.BACKGAMMON,
    session: Session | None = None,
    start: Match | None = None,
) -> None:
    """Raises Refusal for options that cannot go together. One that was left out is None.

    `start` is the set position at which the first game would begin.
    """
    if session and length:
        raise Refusal(TermsCause.SESSION_WITH_LENGTH)
    if session and cube is False:
        raise Refusal(TermsCause.SESSION_WITHOUT_CUBE)
    if session and rated:
        raise Refusal(TermsCause.SESSION_RATED)
    if start is None:
        return
    if rated:
        raise Refusal(TermsCause.START_NOT_RATED)
    if length and not start.length:
        raise Refusal(TermsCause.START_HAS_NO_LENGTH)
    if length and length != start.length:
        raise Refusal(TermsCause.START_OTHER_LENGTH, n=start.length)
    if session and start.length:
        raise Refusal(TermsCause.START_NOT_A_SESSION, n=start.length)
    if variant is not Variant.BACKGAMMON:
        raise Refusal(TermsCause.VARIANT_WITH_POSITION)
