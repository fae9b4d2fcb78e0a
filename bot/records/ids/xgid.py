"""eXtreme Gammon's position ID. Its bottom player, in capitals, is the second seat."""

import re

from bot.records.errors import PositionCause
from bot.records.ids.gnubg_id import read_dice
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import BAR, Position, side

_TOP, _BOTTOM = Seat
_SIGNS = {None: 0, _BOTTOM: 1, _TOP: -1}
_SEATS = {sign: seat for seat, sign in _SIGNS.items()}
# The usual last field: a cube limit of 2 to the 10th.
_CUBE_LIMIT = 10

_XGID = re.compile(
    r"(?P<board>[-a-zA-Z]{26}):(?P<cube>[0-9]|1[0-5]):(?P<owner>-1|0|1):(?P<turn>-?1)"
    r":(?P<dice>[0-9]{2}|0|[DBR]):(?P<bottom>[0-9]{1,4}):(?P<top>[0-9]{1,4}):(?P<rules>[0-3])"
    r":(?P<length>[0-9]{1,4})(?::[0-9]{1,2})?"
)


def write_board(position: Position) -> str:
    """Returns an XGID's first field, with the position's mover in capitals."""

    def letter(count: int, first: str) -> str:
        return chr(ord(first) + count - 1) if count else ""

    top, bottom = position.opponent, position.mover
    points = [letter(bottom[p], "A") or letter(top[BAR - p], "a") for p in range(1, BAR)]
    return "".join(p or "-" for p in [letter(top[BAR], "a"), *points, letter(bottom[BAR], "A")])


def read_board(board: str) -> Position:
    """Reads an XGID's first field, whose capitals become the mover. Raises BadPosition."""
    if board[0].isupper() or board[BAR].islower():
        raise BadPosition(PositionCause.ID_WRONG_BAR)
    bottom = side({p: ord(c) - ord("@") for p, c in enumerate(board) if c.isupper()})
    top = side({BAR - p: ord(c) - ord("`") for p, c in enumerate(board) if c.islower()})
    return Position(bottom, top).checked()


def write_xgid(match: Match) -> str:
    dice = f"{match.roll.first}{match.roll.second}" if match.roll else "00"
    fields = [
        write_board(Position(match.checkers(_BOTTOM), match.checkers(_TOP))),
        match.cube.value.bit_length() - 1,
        _SIGNS[match.cube.owner],
        _SIGNS[match.turn],
        "D" if match.phase is Phase.DOUBLED else dice,
        match.score[_BOTTOM],
        match.score[_TOP],
        int(match.crawford) if match.length else match.jacoby + 2 * match.beavers,
        match.length,
        _CUBE_LIMIT,
    ]
    return "XGID=" + ":".join(map(str, fields))


def read_xgid(text: str) -> Match:
    """Reads the text that follows `XGID=`."""
    fields = _XGID.fullmatch(text)
    if fields is None:
        raise BadPosition(PositionCause.ID_BAD_XGID)
    position, dice, length = read_board(fields["board"]), fields["dice"], int(fields["length"])
    if dice in ("B", "R"):
        raise BadPosition(PositionCause.ID_BEAVER)
    turn = _BOTTOM if fields["turn"] == "1" else _TOP
    roll = None if dice == "D" else read_dice(*divmod(int(dice), 10))
    flag = bool(int(fields["rules"]) & 1)
    return Match(
        length=length,
        has_cube=True,
        jacoby=flag and not length,
        beavers=bool(int(fields["rules"]) & 2) and not length,
        score=(int(fields["top"]), int(fields["bottom"])),
        crawford=flag and bool(length),
        turn=turn,
        position=position if turn is _BOTTOM else position.swapped(),
        phase=Phase.DOUBLED if dice == "D" else Phase.MOVE if roll else Phase.ROLL,
        roll=roll,
        cube=Cube(1 << int(fields["cube"]), _SEATS[int(fields["owner"])]),
    )
