"""A board that a record sets up before a game's first turn.

In a `.mat` file it is eXtreme Gammon's `; Set Pos=` line, which GNU Backgammon also reads: the
board of an XGID with the left-hand player in capitals, a slash, and how often the cube was turned.
That number is negative when the left-hand player owns the cube.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.records.errors import BadRecord, RecordCause
from bot.records.ids.xgid import read_board, write_board
from bot.records.mat.illegal import MARK
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Seat, Variant
from bot.rules.position import BAR, CHECKERS, OFF, Position

SET_POS = re.compile(r"[;#] ?set pos ?= ?(.*)", re.IGNORECASE)
_BOARD_AND_CUBE = re.compile(r"([-a-zA-Z]{26}) ?/ ?(-?(?:1[0-5]|[0-9]))")


@dataclass(frozen=True, slots=True)
class SetBoard:
    position: Position
    """Its mover is the left-hand player, whoever is on turn."""
    cube: Cube
    first_given: bool = False
    """Whether the game's first roll or double came with the board, and so was no player's."""

    @property
    def variant(self) -> Variant | None:
        """The variant that begins with this board and cube, if there is one."""
        starts = (each for each in Variant if each.start == self.position)
        return next(starts, None) if self.cube == Cube() else None

    @property
    def is_finished(self) -> bool:
        return CHECKERS in (self.position.mover[OFF], self.position.opponent[OFF])

    def swapped(self) -> "SetBoard":
        """Returns the same board for players who have changed columns."""
        owner = None if self.cube.owner is None else self.cube.owner.other
        return SetBoard(self.position.swapped(), Cube(self.cube.value, owner), self.first_given)


def starting_board(points: Sequence[int]) -> SetBoard | None:
    """Returns the variant's start that has these counts on its 24 points, whatever their signs."""
    for start in (variant.start for variant in Variant):
        counts = [start.mover[point] + start.opponent[BAR - point] for point in range(1, BAR)]
        if counts == [abs(count) for count in points]:
            return SetBoard(start, Cube())
    return None


def mock_play_board(entry: str) -> SetBoard | None:
    """Returns the start that DailyGammon sets up with a mock first play, marked as illegal."""
    mark = MARK.search(entry)
    if mark is None or not mark[1]:
        return None
    board = starting_board([int(count) for count in mark[1].split(";")[1:BAR]])
    return board if board and board.variant is not Variant.BACKGAMMON else None


def read_set_pos(text: str, line: int) -> SetBoard:
    """Reads the text that follows `Set Pos=`. Raises BadRecord."""
    if (fields := _BOARD_AND_CUBE.fullmatch(text)) is None:
        raise BadRecord(RecordCause.SET_POSITION, line)
    try:
        position = read_board(fields[1])
    except BadPosition:
        raise BadRecord(RecordCause.SET_POSITION, line) from None
    turned = int(fields[2])
    return SetBoard(position, Cube(1 << abs(turned), Seat(turned > 0) if turned else None))


def write_set_pos(board: SetBoard) -> str:
    turned = board.cube.value.bit_length() - 1
    sign = -1 if board.cube.owner is Seat.CHALLENGER else 1
    return f"; Set Pos={write_board(board.position)}/{sign * turned}"
