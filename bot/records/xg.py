"""Reads eXtreme Gammon's `.xg` matches and `.xgp` positions.

Each is a header, a thumbnail, and a compressed run of fixed-size records, which `gvformat` decodes.
It takes a play from the analysis beside it, which a file need not have, and leaves out the board
of a cube decision, so those are read here.
"""

import struct
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from bot.records.errors import BadRecord, Location, PositionCause, RecordCause
from bot.records.ids.gnubg_id import read_dice
from bot.records.mat.set_up import starting_board
from bot.records.mat.syntax import EntryKind
from bot.records.transcript import Transcript
from bot.records.unpacking import unpack
from bot.rules.errors import BadPosition
from bot.rules.match import Cube, Match, Phase, Seat
from bot.rules.position import BAR, OFF, Position, side

_MAGIC = b"RGMH"
_HEADER_BYTES = 8232
_THUMBNAIL_SIZE = slice(20, 24)
_RECORD_BYTES = 2560
_TYPE_AT, _MOVE_TYPE, _HOPS_AT = 8, 3, 68
_CUBE_BOARD_AT = 36
# A position is saved as a match of one game, with a cube decision, a roll, or both, and no result.
_POSITIONS = (bytes([0, 1, 2]), bytes([0, 1, 3]), bytes([0, 1, 2, 3]))
_MOST_DOUBLINGS = 15
_ANSWERS = {0: EntryKind.DROP, 1: EntryKind.TAKE, 2: EntryKind.BEAVER}


def recognises(content: bytes) -> bool:
    return content.startswith(_MAGIC)


def transcribe(content: bytes, transcript: Transcript) -> None:
    plays = _plays(_unpacked(content))
    records = _records(content)
    if not records or records[0][0] != "header_match":
        raise transcript.flaw(RecordCause.DAMAGED_FILE)
    header, opening = records[0][1], True
    names = header["player1"], header["player2"]
    transcript.match(_length(header), names, header["crawford"], header["jacoby"], header["beaver"])
    for kind, record in records:
        if kind == "header_game":
            transcript.game((record["score1"], record["score2"]))
            opening = True
        elif kind == "cube" and record["doubled"] == 1:
            seat = _seat(record["actif"])
            transcript.cube(seat, EntryKind.DOUBLE)
            if answer := _ANSWERS.get(record["take"]):
                transcript.cube(seat.other, answer)
        elif kind == "move":
            if opening:
                transcript.set_up(starting_board(record["pos_before"][1:BAR]))
            hops, opening = next(plays), False
            if hops or any(record["dice"]):
                transcript.roll(_seat(record["actifp"]), tuple(record["dice"]), hops)
        elif kind == "footer_game" and record["winner"]:
            transcript.win(_seat(record["winner"]), record["points"])


def read_xg_position(content: bytes) -> Match | None:
    """Returns the position, or None if the file holds a match."""
    unpacked = _unpacked(content)
    whole = len(unpacked) - len(unpacked) % _RECORD_BYTES
    if unpacked[_TYPE_AT:whole:_RECORD_BYTES] not in _POSITIONS:
        return None
    records = dict(_records(content))
    header, game = records["header_match"], records["header_game"]
    move, cube = records.get("move"), records.get("cube")
    if move and (any(move["dice"]) or not cube):
        board, turn, doublings = move["pos_before"], _seat(move["actifp"]), move["cube_a"]
        roll, doubled = read_dice(*move["dice"]), False
    else:
        cube = records["cube"]
        board = struct.unpack_from("<26b", unpacked, 2 * _RECORD_BYTES + _CUBE_BOARD_AT)
        turn, doublings = _seat(cube["actif"]), cube["cube_b"]
        roll, doubled = None, cube["doubled"] == 1
    length, score = _length(header), (game["score1"], game["score2"])
    if abs(doublings) > _MOST_DOUBLINGS or min(length, *score) < 0:
        raise BadRecord(RecordCause.DAMAGED_FILE, Location())
    if board[0] > 0 or board[BAR] < 0:
        raise BadPosition(PositionCause.ID_WRONG_BAR)
    # Whoever is on roll, the board is seen by player 1, whose checkers count as positive.
    position = Position(
        side({point: count for point, count in enumerate(board) if count > 0}),
        side({BAR - point: -count for point, count in enumerate(board) if count < 0}),
    ).checked()
    # Player 1 is the bottom player of an XGID, which has the second seat.
    turn, owner = turn.other, _seat(doublings).other if doublings else None
    return Match(
        length=length,
        has_cube=True,
        jacoby=header["jacoby"] and not length,
        beavers=header["beaver"] and not length,
        score=score[::-1],
        crawford=game["is_crawford"] and bool(length),
        turn=turn,
        position=position if turn is Seat.OPPONENT else position.swapped(),
        phase=Phase.DOUBLED if doubled else Phase.MOVE if roll else Phase.ROLL,
        roll=roll,
        cube=Cube(1 << abs(doublings), owner),
    )


def _unpacked(content: bytes) -> bytes:
    return unpack(content[_HEADER_BYTES + int.from_bytes(content[_THUMBNAIL_SIZE], "little") :])


def _records(content: bytes) -> list[tuple[str, dict[str, Any]]]:
    """Decodes the records. Call `_unpacked` first, since the library unpacks without limit."""
    return list(import_module("gvformat.xg").read_xg(content))


def _length(header: dict[str, Any]) -> int:
    """A money session is stored as a match to 99,999."""
    return 0 if header["match_length"] == 99_999 else int(header["match_length"])


def _seat(sign: int) -> Seat:
    return Seat.CHALLENGER if sign > 0 else Seat.OPPONENT


def _plays(records: bytes) -> Iterator[list[tuple[int, int]]]:
    """Returns the hops of each move record. The file counts points from 0."""
    for at in range(0, len(records) - _RECORD_BYTES + 1, _RECORD_BYTES):
        if records[at + _TYPE_AT] != _MOVE_TYPE:
            continue
        hops = []
        for start, end in struct.iter_unpack("<2i", records[at + _HOPS_AT : at + _HOPS_AT + 32]):
            if start < 0 or start == end:
                break
            hops.append((start + 1, max(end + 1, OFF)))
        yield hops
