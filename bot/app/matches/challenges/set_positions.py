"""The terms of a game that starts from a position. Every front end reads a position here."""

from dataclasses import replace
from enum import StrEnum, auto

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.matches.hooks import Hooks
from bot.app.matches.terms import Terms
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import read_id
from bot.rules.errors import Refusal
from bot.rules.match import CUBE_LIMIT, MAX_LENGTH, Cube, Match, Phase, Seat
from bot.rules.position import BAR, CHECKERS, HOME, OFF, Position
from bot.rules.terms import check_together


class StartCause(StrEnum):
    START_FINISHED = auto()
    START_DEADLOCKED = auto()
    START_BAD_CUBE = auto()
    START_DEAD_DOUBLE = auto()
    START_TOO_LONG = auto()
    START_CUBE_TOO_HIGH = auto()
    START_NEEDS_CUBE = auto()
    START_HELD_BACK = auto()


def with_position(
    terms: Terms,
    text: str,
    length: int | None = None,
    cube: bool | None = None,
    rated: bool | None = None,
) -> Terms:
    """Returns the terms, starting from the ID in `text`, or raises Refusal.

    `length`, `cube` and `rated` are the options as they were given, so None leaves each to the
    position. Whether the position is held back is checked when the game is offered.
    """
    match = read_id(text)
    check_together(length, cube, rated, terms.variant, terms.session, match)
    return starting_at(terms, replace(match, has_cube=match.has_cube if cube is None else cube))


def starting_at(terms: Terms, match: Match) -> Terms:
    """Returns the terms of an unrated game from this moment, with the challenger on roll."""
    _check(match)
    has_cube = bool(terms.session) or (match.has_cube and match.length != 1)
    match = replace(
        match,
        # A single game has no score, whatever the session that it came from stood at.
        score=match.score if match.length or terms.session else (0, 0),
        # Some programs mark a game as Crawford when both players need one point.
        crawford=match.crawford and has_cube and match.score[0] != match.score[1],
        # Only a session's terms tell both players of the Jacoby rule, so only they can bring it.
        jacoby=False,
    )
    position = write_gnubg_id(match if match.turn is Seat.CHALLENGER else _mirrored(match))
    return replace(terms, length=match.length, cube=has_cube, rated=False, position=position)


def for_practising(match: Match) -> Terms:
    """Returns the terms that give the challenger the decision shown, which may be to take."""
    terms = starting_at(Terms(), match)
    return sides_changed(terms) if match.phase is Phase.DOUBLED else terms


async def check_free(services: Services, caller: Caller, terms: Terms) -> None:
    """Refuses to start from a held-back position, without saying which game or puzzle has it."""
    if terms.position and await services[Hooks].is_held_back(services, caller, terms.start):
        raise Refusal(StartCause.START_HELD_BACK)


def sides_changed(terms: Terms) -> Terms:
    """Returns the same terms with the other seat on roll."""
    return replace(terms, position=write_gnubg_id(_mirrored(terms.start)))


def for_rematch(terms: Terms, asker: Seat) -> Terms:
    """Returns the terms on which a player challenges again, to play a position's other side.

    Whoever asks becomes the challenger, which for the former opponent is already the change.
    """
    return sides_changed(terms) if terms.position and asker is Seat.CHALLENGER else terms


def _check(match: Match) -> None:
    """Refuses what a diagram can show but a game cannot go on from."""
    position, cube, is_doubled = match.position, match.cube, match.phase is Phase.DOUBLED
    if CHECKERS in (position.mover[OFF], position.opponent[OFF]):
        raise Refusal(StartCause.START_FINISHED)
    if _is_closed_out(position) and _is_closed_out(position.swapped()):
        raise Refusal(StartCause.START_DEADLOCKED)
    if match.length > MAX_LENGTH:
        raise Refusal(StartCause.START_TOO_LONG, limit=MAX_LENGTH)
    if cube.value * (2 if is_doubled else 1) > CUBE_LIMIT:
        raise Refusal(StartCause.START_CUBE_TOO_HIGH, limit=CUBE_LIMIT)
    if not match.has_cube and (is_doubled or cube != Cube()):
        raise Refusal(StartCause.START_NEEDS_CUBE)
    # Outside a match, automatic doubles can raise a cube that stays in the middle.
    is_raised_unowned = match.length and cube.value > 1 and cube.owner is None
    is_owned_unturned = cube.value == 1 and cube.owner is not None
    if is_raised_unowned or is_owned_unturned or (match.length == 1 and cube != Cube()):
        raise Refusal(StartCause.START_BAD_CUBE)
    if is_doubled and match.cube_objection(match.turn):
        raise Refusal(StartCause.START_DEAD_DOUBLE)


def _is_closed_out(position: Position) -> bool:
    return position.mover[BAR] > 0 and min(position.opponent[1 : HOME + 1]) > 1


def _mirrored(match: Match) -> Match:
    owner = None if match.cube.owner is None else match.cube.owner.other
    first, second = match.score
    cube = Cube(match.cube.value, owner)
    return replace(match, turn=match.turn.other, score=(second, first), cube=cube)
