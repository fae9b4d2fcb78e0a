"""Reads the line that gives a game's result."""

import re

from bot.records.errors import BadRecord, RecordCause
from bot.records.mat.syntax import Entry, EntryKind
from bot.rules.events import Ending, GameWon
from bot.rules.match import Level, Match, Seat

_WIN = re.compile(r"[a-z]+ ([0-9]{1,9}) ?(?:points?|pts?)?(,? and (?:the )?match)?[.!]?", re.I)
# Backgammon Studio writes this many cubes for a match that was given up: `Wins 4016 point` at 4.
_CONCEDED_MATCH = 1004


def points_won(win: Entry) -> tuple[int, bool]:
    """Returns the points, and whether the line says that they win the match."""
    if (parts := _WIN.fullmatch(win.text)) is None:
        raise BadRecord(RecordCause.STRAY_TEXT, win.line, text=win.text)
    return int(parts[1]), bool(parts[2])


def ways_to_write(match: Match, outcome: GameWon) -> set[int]:
    """Returns the points that a result may state. A last game may give the points needed, or the
    match's length."""
    needed = match.length - match.score[outcome.seat]
    ends_match = 0 < needed <= outcome.points
    return {outcome.points, needed, match.length} if ends_match else {outcome.points}


def resignation(
    match: Match, cube: int, win: Entry, entries: list[Entry], later: tuple[int, int] | None
) -> GameWon:
    """Returns a result that the board does not show. `later` is the score that the next game
    gives."""
    points, ends_match = points_won(win)
    # The clues to who won, the surest first. Each lists the seats that it allows.
    clues = [
        [] if win.seat is None else [win.seat],
        [seat for seat in Seat if later and later[seat] > match.score[seat]],
        [
            each.seat.other
            for each in entries
            if each.kind is EntryKind.LOSS and each.seat is not None
        ],
        [] if win.column is None else [win.column],
        [seat for seat in Seat if ends_match and match.score[seat] + points >= match.length],
    ]
    seat = next((clue[0] for clue in clues if len(clue) == 1), None)
    if seat is None:
        raise BadRecord(RecordCause.UNCLEAR_WINNER, win.line)
    needed = match.length - match.score[seat]
    if points > 3 * cube and not win.exact:
        gained = later[seat] - match.score[seat] if later else None
        points = _beyond_a_backgammon(points, cube, match.length, needed, gained)
    elif points < 3 * cube and points not in (cube, 2 * cube) and not 0 < needed <= points:
        raise BadRecord(RecordCause.WRONG_RESIGNATION, win.line, value=cube)
    level = Level(min(-(-points // cube), Level.BACKGAMMON))
    return GameWon(seat, level, points, Ending.RESIGNED)


def _beyond_a_backgammon(
    points: int, cube: int, length: int, needed: int, gained: int | None
) -> int:
    """Returns what a resignation counts for when it is written as more than a game can bring.

    `needed` is what the winner lacked to win the match, and `gained` is what the next game's score
    gives them, if there is a next game.
    """
    backgammon = 3 * cube
    if gained is not None:
        return points if gained == points else backgammon
    if not 0 < needed <= points:
        return backgammon
    # The whole match was given up.
    if points == _CONCEDED_MATCH * cube:
        return needed
    return points if points <= length else max(needed, backgammon)
