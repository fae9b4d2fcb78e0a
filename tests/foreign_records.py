"""Writes random matches as eXtreme Gammon and BGBlitz save them, without their analysis."""

import gzip
import struct
import zlib

from bot.rules import events
from bot.rules.events import Ending
from bot.rules.match import Match
from bot.rules.position import BAR, START
from tests.games import random_match

BOARD = [START.mover[point] - START.opponent[BAR - point] for point in range(1, BAR)]
BGF_HEADER = b'{"format":"BGF","version":"1.0","compress":true,"useSmile":true}\n'


def played_match(seed, length):
    """The last state, and the log."""
    log = []
    for match, more in random_match(seed, length, length != 1, doubling=0.1, resigning=0.01):  # noqa: B007
        log += more
    return match, log


def story(log):
    """What every format keeps of a log."""
    told, match = [], Match(0, True)
    for event in log:
        match = events.evolve(match, event)
        if isinstance(event, events.Played):
            told.append((event.seat, event.roll.dice, match.position))
        elif isinstance(event, events.Doubled | events.Took):
            told.append(event)
        elif isinstance(event, events.GameWon):
            told.append((event.seat, event.points))
    return told


def _with_states(length, log):
    match = Match(length, True)
    for event in log:
        match = events.evolve(match, event)
        yield match, event


def xg_record(kind, *fields):
    record = bytearray(2560)
    record[8] = kind
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, record, offset, *values)
    return record


def xg_records(length, log, names=("Zoë", "Ann")):
    first, second = (name.encode("utf-16-le") for name in names)
    rules = (92, "i", length or 99_999), (100, "?", True)
    records = [xg_record(0, *rules, (880, "256s", first), (1138, "256s", second))]
    for match, event in _with_states(length, log):
        sign = 1 - 2 * getattr(event, "seat", 0)
        match event:
            case events.GameBegan():
                records.append(xg_record(1, (12, "2i", *match.score)))
            case events.Played(_, roll, steps):
                hops = [at for step in steps for at in (step.start - 1, step.start - step.die - 1)]
                hops = [*hops, *[-1] * 8][:8]
                board = (9, "26b", 0, *BOARD, 0)
                play = (64, "i", sign), (68, "8i", *hops), (100, "2i", roll.first, roll.second)
                records += [xg_record(2, (12, "3i", sign, 0, -1)), xg_record(3, board, *play)]
            case events.Took():
                records.append(xg_record(2, (12, "3i", -sign, 1, 1)))
            case events.GameWon(_, _, points, ending):
                if ending is Ending.PASSED:
                    records.append(xg_record(2, (12, "3i", sign, 1, 0)))
                records.append(xg_record(4, (24, "2i", sign, points)))
    return records


def xg_file(records):
    thumbnail = b"\xff\xd8 a picture"
    header = (b"RGMH" + bytes(16) + struct.pack("<I", len(thumbnail))).ljust(8232, b"\0")
    return header + thumbnail + zlib.compress(b"".join(records), 1) + b"the archive's other files"


def bgf_match(length, log, names=("Zoë", "Ann")):
    games = []
    for match, event in _with_states(length, log):
        player = 2 * getattr(event, "seat", 0) - 1
        match event:
            case events.GameBegan():
                moves, initial = [], {"points": [-count for count in BOARD] + [0] * 4}
                score = {"scoreGreen": match.score[0], "scoreRed": match.score[1]}
                games.append({**score, "initial": initial, "moves": moves})
            case events.Played(_, roll, ()):
                dance = {"green": 7, "red": 7, "dancingEquity": -0.5}
                moves.append(_bgf_move(player, [(roll.first, roll.second)]) | dance)
            case events.Played(_, roll, steps):
                moves.append(_bgf_move(player, steps) | {"green": roll.first, "red": roll.second})
            case events.Took():
                moves += _bgf_double(-player, taken=True)
            case events.GameWon(_, _, points, ending):
                if ending is Ending.PASSED:
                    moves += _bgf_double(player, taken=False)
                games[-1]["wonPoints"] = points
    final = {"finalGreen": match.score[0], "finalRed": match.score[1]}
    players = {"nameGreen": names[0], "nameRed": names[1]}
    return {"matchlen": length, "useCrawford": True, **players, **final, "games": games}


def _bgf_move(player, hops):
    padded = [*hops, *[(-1, -1)] * 4][:4]
    return {"player": player, "from": [h[0] for h in padded], "to": [h[1] for h in padded]}


def _bgf_double(player, taken):
    equity = {"cubeDecision": {"hasDoubled": True, "hasAccepted": taken}}
    return [_bgf_move(each, []) | {"green": 7, "equity": equity} for each in (player, -player)]


def bgf_file(match):
    return BGF_HEADER + gzip.compress(b":)\n\x01" + _smile(match, []), 1)


def _smile(value, keys):
    match value:
        case bool():
            return bytes([0x22 + value])
        case int():
            zigzag = 2 * value if value >= 0 else -2 * value - 1
            return bytes(
                [0xC0 + zigzag] if zigzag < 32 else [0x24, zigzag >> 6, 0x80 | zigzag & 63]
            )
        case float():
            return b"\x29" + bytes(10)
        case str():
            first = 0x3F if value.isascii() else 0x7E
            return bytes([first + len(value.encode())]) + value.encode()
        case list():
            return b"\xf8" + b"".join(_smile(item, keys) for item in value) + b"\xf9"
    written = b"\xfa"
    for key, item in value.items():
        if key in keys:
            written += bytes([0x40 + keys.index(key)])
        else:
            keys.append(key)
            written += bytes([0x7F + len(key)]) + key.encode()
        written += _smile(item, keys)
    return written + b"\xfb"
