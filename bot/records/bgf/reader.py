"""Reads the games of a `.bgf` file. Green is the first player."""

import json
import re
from typing import Any

from bot.records.bgf import smile
from bot.records.errors import RecordCause
from bot.records.mat.set_up import starting_board
from bot.records.mat.syntax import EntryKind
from bot.records.transcript import Transcript
from bot.records.unpacking import unpack
from bot.rules.match import Seat
from bot.rules.position import BAR, OFF

Fields = dict[str, Any]

_HEADER = re.compile(rb'\{[^\n]{0,500}"format" *: *"BGF"[^\n]{0,500}\n')
_UNUSED = -1
_GREEN = -1
_NO_DIE = 7


def recognises(content: bytes) -> bool:
    return bool(_HEADER.match(content)) or (
        content.startswith(b"{") and b"}\n\x1f\x8b" in content[:1000].replace(b"\r", b"")
    )


def transcribe(content: bytes, transcript: Transcript) -> None:
    body = content.partition(b"\n")[2]
    if not body.startswith((smile.MAGIC, b"{")):
        body = unpack(body)
    try:
        _match(_decode(body), transcript)
    except smile.TooManyValues:
        raise transcript.flaw(RecordCause.UNPACKS_TOO_LARGE) from None
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
        # A field is missing, or holds the wrong kind of value.
        raise transcript.flaw(RecordCause.DAMAGED_FILE) from None


def _decode(body: bytes) -> Any:
    if body.startswith(smile.MAGIC):
        return smile.decode(body)
    if sum(map(body.count, b",[{")) > smile.MAX_VALUES:
        raise smile.TooManyValues
    return json.loads(body)


def _match(match: Fields, transcript: Transcript) -> None:
    names = match.get("nameGreen") or "", match.get("nameRed") or ""
    crawford, jacoby = match.get("useCrawford", True), match.get("useJacoby", False)
    transcript.match(
        int(match.get("matchlen", 0)), names, crawford, jacoby, bool(match.get("useBeaver"))
    )
    games = match["games"]
    for at, game in enumerate(games):
        before = _score(game, "score")
        transcript.game(before)
        if points := (game.get("initial") or {}).get("points"):
            transcript.set_up(starting_board(points[: BAR - 1]))
        _moves(game.get("moves") or [], transcript)
        # A game names no winner, so the score after it must.
        after = _score(games[at + 1], "score") if at + 1 < len(games) else _score(match, "final")
        for seat in Seat:
            if (gained := after[seat] - before[seat]) > 0:
                transcript.win(seat, int(game.get("wonPoints") or gained))


def _score(fields: Fields, prefix: str) -> tuple[int, int]:
    return int(fields.get(f"{prefix}Green", 0)), int(fields.get(f"{prefix}Red", 0))


def _moves(moves: list[Fields], transcript: Transcript) -> None:
    doubled: Fields | None = None
    for move in moves:
        seat = Seat.CHALLENGER if move["player"] == _GREEN else Seat.OPPONENT
        starts, ends = move.get("from") or [_UNUSED], move.get("to") or [_UNUSED]
        dice = int(move.get("red", 0)), int(move.get("green", 0))
        cube = (move.get("equity") or {}).get("cubeDecision") or {}
        if doubled is not None:
            # Either record of the pair may hold the answer.
            taken = doubled.get("hasAccepted") or cube.get("hasAccepted")
            transcript.cube(seat, EntryKind.TAKE if taken else EntryKind.DROP)
            doubled = None
        elif starts[0] == _UNUSED and cube.get("hasDoubled"):
            transcript.cube(seat, EntryKind.DOUBLE)
            doubled = cube
        elif starts[0] == _UNUSED:
            # A game may close with a record that holds nothing.
            if move is not moves[-1] and all(1 <= die <= 6 for die in dice):
                transcript.roll(seat, dice)
        elif _NO_DIE in dice or move.get("dancingEquity") is not None:
            # A roll with no play keeps its dice where the first hop would be.
            transcript.roll(seat, (int(starts[0]), int(ends[0])))
        else:
            hops = [(int(a), max(int(b), OFF)) for a, b in zip(starts[:4], ends[:4], strict=True)]
            transcript.roll(seat, dice, [hop for hop in hops if hop[0] != _UNUSED])
