"""The GNU Backgammon ID of a moment in a match: `PositionID:MatchID`."""

import base64

from bot.records.errors import PositionCause
from bot.rules.dice import Roll
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import Position

# The match ID's fields from its lowest bit up, with their widths.
_FIELDS = {
    "cube_log": 4,
    "owner": 2,
    "turn": 1,
    "crawford": 1,
    "state": 3,
    "actor": 1,
    "doubled": 1,
    "resigned": 2,
    "die_1": 3,
    "die_2": 3,
    "length": 15,
    "score_0": 15,
    "score_1": 15,
    "no_jacoby": 1,
}
_CENTRED = 3
_PLAYING, _OVER = 1, 2


def write_gnubg_id(match: Match) -> str:
    """Returns both IDs, with the challenger as player 0."""
    dice = match.roll.dice if match.roll else (0, 0)
    values = {
        "cube_log": match.cube.value.bit_length() - 1,
        "owner": _CENTRED if match.cube.owner is None else match.cube.owner,
        "turn": match.turn,
        "crawford": match.crawford,
        "state": _OVER if match.over else _PLAYING,
        "actor": match.actor,
        "doubled": match.phase is Phase.DOUBLED,
        "resigned": match.resignation.level if match.resignation else 0,
        "die_1": dice[0],
        "die_2": dice[1],
        "length": match.length,
        "score_0": match.score[0],
        "score_1": match.score[1],
        "no_jacoby": not match.jacoby,
    }
    key = 0
    for name, width in reversed(_FIELDS.items()):
        key = key << width | min(values[name], (1 << width) - 1)
    return f"{match.position.id}:{base64.b64encode(key.to_bytes(9, 'little')).decode()}"


def read_gnubg_id(position_id: str, match_id: str | None) -> Match:
    """Reads a position. With no match ID it is a money game, before the roll."""
    position = Position.from_id(position_id)
    if match_id is None:
        return Match(has_cube=True, turn=Seat.OPPONENT, position=position)
    key, values = int.from_bytes(base64.b64decode(match_id), "little"), {}
    for name, width in _FIELDS.items():
        key, values[name] = divmod(key, 1 << width)
    if key or values["owner"] == 2 or values["state"] > 4:
        raise BadPosition(PositionCause.ID_BAD_MATCH_ID)
    roll = read_dice(values["die_1"], values["die_2"])
    return Match(
        length=values["length"],
        has_cube=True,
        jacoby=not values["no_jacoby"],
        score=(values["score_0"], values["score_1"]),
        crawford=bool(values["crawford"]),
        turn=Seat(values["turn"]),
        position=position,
        phase=Phase.DOUBLED if values["doubled"] else Phase.MOVE if roll else Phase.ROLL,
        roll=None if values["doubled"] else roll,
        cube=Cube(
            1 << values["cube_log"], None if values["owner"] == _CENTRED else Seat(values["owner"])
        ),
    )


def read_dice(first: int, second: int) -> Roll | None:
    try:
        return Roll(first, second) if first or second else None
    except ValueError:
        raise BadPosition(PositionCause.ID_BAD_DICE) from None
