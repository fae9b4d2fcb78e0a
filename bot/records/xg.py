"""Reads eXtreme Gammon's `.xg`: a header, a thumbnail, and a compressed run of fixed-size records.

`gvformat` decodes the records. It takes a play from the analysis beside it, which a file need not
have, so the plays are read here.
"""

import struct
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from bot.records.errors import Flaw
from bot.records.mat.syntax import Kind
from bot.records.transcript import Transcript
from bot.records.unpacking import unpack
from bot.rules.match import Seat
from bot.rules.position import BAR, OFF, START

_MAGIC = b"RGMH"
_HEADER_BYTES = 8232
_THUMBNAIL_SIZE = slice(20, 24)
_RECORD_BYTES = 2560
_TYPE_AT, _MOVE_TYPE, _HOPS_AT = 8, 3, 68
_ANSWERS = {0: Kind.DROP, 1: Kind.TAKE, 2: Kind.BEAVER}
_START = [0, *(START.mover[point] - START.opponent[BAR - point] for point in range(1, BAR)), 0]


def recognises(content: bytes) -> bool:
    return content.startswith(_MAGIC)


def transcribe(content: bytes, transcript: Transcript) -> None:
    start = _HEADER_BYTES + int.from_bytes(content[_THUMBNAIL_SIZE], "little")
    # The library sets no limit of its own on unpacking, so this comes first.
    plays = _plays(unpack(content[start:]))
    records: list[tuple[str, dict[str, Any]]] = import_module("gvformat.xg").read_xg(content)
    if not records or records[0][0] != "header_match":
        raise transcript.flaw(Flaw.DAMAGED_FILE)
    header, opening = records[0][1], True
    names = header["player1"], header["player2"]
    # A money session is stored as a match to 99,999.
    length = 0 if header["match_length"] == 99_999 else header["match_length"]
    transcript.match(length, names, header["crawford"], header["jacoby"])
    for kind, record in records:
        if kind == "header_game":
            transcript.game((record["score1"], record["score2"]))
            opening = True
        elif kind == "cube" and record["doubled"] == 1:
            seat = _seat(record["actif"])
            transcript.cube(seat, Kind.DOUBLE)
            if answer := _ANSWERS.get(record["take"]):
                transcript.cube(seat.other, answer)
        elif kind == "move":
            if opening and record["pos_before"] != _START:
                raise transcript.flaw(Flaw.SET_POSITION)
            hops, opening = next(plays), False
            if hops or any(record["dice"]):
                transcript.roll(_seat(record["actifp"]), tuple(record["dice"]), hops)
        elif kind == "footer_game" and record["winner"]:
            transcript.win(_seat(record["winner"]), record["points"])


def _seat(sign: int) -> Seat:
    return Seat.CHALLENGER if sign > 0 else Seat.OPPONENT


def _plays(records: bytes) -> Iterator[list[tuple[int, int]]]:
    """The hops of each move record. The file counts points from 0."""
    for at in range(0, len(records) - _RECORD_BYTES + 1, _RECORD_BYTES):
        if records[at + _TYPE_AT] != _MOVE_TYPE:
            continue
        hops = []
        for start, end in struct.iter_unpack("<2i", records[at + _HOPS_AT : at + _HOPS_AT + 32]):
            if start < 0 or start == end:
                break
            hops.append((start + 1, max(end + 1, OFF)))
        yield hops
