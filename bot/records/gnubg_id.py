"""The GNU Backgammon ID of a moment in a match: `PositionID:MatchID`."""

import base64

from bot.rules.match import Match, Phase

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
    """The challenger is player 0."""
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
        "no_jacoby": True,
    }
    key = 0
    for name, width in reversed(_FIELDS.items()):
        key = key << width | values[name]
    return f"{match.position.id}:{base64.b64encode(key.to_bytes(9, 'little')).decode()}"
