"""OpenGammon's position ID. Its White is the first seat."""

import re
from importlib import import_module

from bot.records.errors import PositionCause
from bot.records.ids.gnubg_id import read_dice
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import BAR, CHECKERS, Position, side

_WHITE, _BLACK = Seat
_OWNERS = {"W": _WHITE, "B": _BLACK}
# The library reads a mistyped score or length as 0, which would be another position.
_NUMBERS = re.compile(r"(?:[0-9]{0,4}(?::[0-9]{0,4}(?::[0-9]{0,4}(?:[LC]|G[0-9]*)?(?::.*)?)?)?)")


def read_ogid(text: str) -> Match:
    """Reads the text that follows `OGID=`."""
    fields = text.split(":")
    if not _NUMBERS.fullmatch(":".join(fields[6:])):
        raise BadPosition(PositionCause.ID_BAD_OGID)
    try:
        state = import_module("gvformat").parse_ogid(text)
    except ValueError:
        raise BadPosition(PositionCause.ID_BAD_OGID) from None
    if state.nrof_checkers != CHECKERS:
        raise BadPosition(PositionCause.ID_VARIANT, n=state.nrof_checkers)
    # The library's board nets two colours on one point against each other, which hides the fault.
    white, black, cube = fields[:3]
    position = Position(
        side({BAR - int(pip, 26): white.count(pip) for pip in white}),
        side({int(pip, 26): black.count(pip) for pip in black}),
    ).checked()
    doubled = state.cube_action == "O" or state.game_state == "D"
    actor = _WHITE if state.mover_is_white else _BLACK
    turn = actor.other if doubled else actor
    roll = None if doubled else read_dice(state.die1, state.die2)
    return Match(
        length=state.match_length,
        # An ID implies a cube, unless it is of a money game and calls the cube dead.
        has_cube=state.cube_owner != "dead" or bool(state.match_length),
        score=(state.score_white, state.score_black),
        crawford=state.crawford,
        turn=turn,
        position=position if turn is _WHITE else position.swapped(),
        phase=Phase.DOUBLED if doubled else Phase.MOVE if roll else Phase.ROLL,
        roll=roll,
        cube=Cube(state.cube_value, _OWNERS.get(cube[0])),
    )
