"""Splits a `.mat` file into games and entries, without judging what they say.

Programs disagree on column widths, so entries are found by what they begin with.
"""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from statistics import median_low

from bot.records.errors import BadRecord, Location, RecordCause
from bot.records.mat.illegal import MARK
from bot.records.mat.set_up import SET_POS, SetBoard, mock_play_board, read_set_pos
from bot.rules.match import Seat

MAX_BYTES = 1_000_000
_MAX_LINE = 500
# A turn is at most a double, a beaver, a take and a roll, and a game of one turn adds three lines.
MOST_ENTRIES_A_TURN = 7
_USUAL_COLUMNS = (5, 33)


class TooManyTurns(Exception):
    """Reading stopped at the limit that the caller set."""


class EntryKind(StrEnum):
    ROLL = auto()
    DOUBLE = auto()
    BEAVER = auto()
    TAKE = auto()
    DROP = auto()
    WIN = auto()
    LOSS = auto()
    GIVEN_UP = auto()
    """It says that the game was given up, and leaves the winner and the points to the result."""


@dataclass(frozen=True, slots=True)
class Entry:
    line: int
    kind: EntryKind
    text: str
    seat: Seat | None
    """The seat is known only when the line has two entries."""
    indent: int
    gap: str
    """The white space before it."""
    column: Seat | None = None
    """The column that it seems to be in; None where the spacing does not say."""
    move: int = 0
    """The number that its line begins with, if any."""
    exact: bool = False
    """Whether it is a result whose points stand, even if the doubles before it are missing."""

    @property
    def is_action(self) -> bool:
        """Whether it is a roll or a cube action, rather than a part of the game's result."""
        return self.kind not in (EntryKind.WIN, EntryKind.LOSS, EntryKind.GIVEN_UP)


@dataclass(slots=True)
class GameText:
    line: int
    number: int
    score_line: int = 0
    names: tuple[str, str] = ("", "")
    score: tuple[int, int] = (0, 0)
    entries: list[Entry] = field(default_factory=list)
    set_up: SetBoard | None = None


@dataclass(slots=True)
class MatText:
    length: int | None = None
    tags: dict[str, tuple[int, str]] = field(default_factory=dict)
    """Each `; [Name "value"]` comment's line and value, by lower-case name."""
    games: list[GameText] = field(default_factory=list)
    turns: int = 0
    """Its rolls and passed doubles."""
    places: list[Location] = field(default_factory=list)
    """What each line number stands for, if it was converted from a format with no lines."""
    marked_illegal: int = 0
    """The first line that says that it has an illegal play."""

    def tag(self, name: str) -> str:
        """Returns the tag's value in lower case, which is empty if the file has no such tag."""
        return self.tags.get(name, (0, ""))[1].lower()


_TAG = re.compile(r'[;#] *\[ *([\w ]+?) *["“](.*)["”] *\]')
_LENGTH = re.compile(
    r"([0-9]{1,3}) ?[- ] ?(?:points?|pts?) match(?:\.| ?[(,-].{,60})?"
    r"|(?:unlimited|money)(?: match| game| session)?",
    re.IGNORECASE,
)
_GAME = re.compile(r"game ?([0-9]{1,5}):?", re.IGNORECASE)
_SCORES = re.compile(r"(.*?) *: *(-?[0-9]{1,6}) +(.*?) *: *(-?[0-9]{1,6})")
_RATING = re.compile(
    r" ?(?:, ?-?[0-9][0-9./]*|(?P<bracketed>[(\[][0-9]{3,4}(?:[./,][0-9]+)*[)\]]))$"
)
_NUMBER = re.compile(r"[ \t]*([0-9]{1,4}) ?[).]")
# A result that lost its line break, and follows a play with a move number of its own.
_JOINED_RESULT = re.compile(
    r"(?<=\s)[0-9]{1,4}\)\s*(?:wins?|losse?s|loses|resign(?:s|ed)?)\b", re.I
)
_ENTRY = re.compile(
    # OpenGammon writes `Resigned Game`, and Backgammon Studio a roll of 00 with no play.
    r"(?<![\w/])(?:(?P<given_up>resigned\b|0-?0 ?:(?!\s*+\w+/))|"
    r"(?P<roll>[0-9]-?[0-9] ?:)|(?P<double>(?:re)?doubles?\b)|"
    r"(?P<beaver>(?:beaver|raccoon|otter)s?\b)|"
    r"(?P<take>(?:takes?|accepts?)\b)|(?P<drop>(?:drops?|pass(?:es)?|rejects?)\b)"
    r"|(?P<win>wins?\b)|(?P<loss>(?:losse?s|loses|resigns?)\b))",
    re.IGNORECASE,
)
_INVISIBLE = str.maketrans("\xa0\u2007\u202f", "   ", "\ufeff\u200b\x1a")


def split_mat(text: str, max_turns: int) -> MatText:
    """Splits the text into games and their entries. Raises BadRecord or TooManyTurns."""
    lines = re.split(r"\r{0,2}\n|\r", text.translate(_INVISIBLE))
    mat, entries = MatText(), 0
    for number, line in enumerate(lines, start=1):
        if not line:
            continue
        words = " ".join(line.split())
        game = mat.games[-1] if mat.games else None
        if game and not game.score_line and (scores := _SCORES.fullmatch(words[:_MAX_LINE])):
            game.score_line, game.names = number, (_name(scores[1], mat), _name(scores[3], mat))
            game.score = int(scores[2]), int(scores[4])
        elif words.startswith((";", "#")) or not words:
            if tag := _TAG.match(words[:_MAX_LINE]):
                mat.tags[tag[1].lower()] = number, tag[2].strip()
            elif game and not game.entries and (set_pos := SET_POS.fullmatch(words[:_MAX_LINE])):
                first_given = len(mat.games) == 1 and mat.tag("firstaction") == "given"
                game.set_up = replace(read_set_pos(set_pos[1], number), first_given=first_given)
        elif length := _LENGTH.fullmatch(words):
            if game:
                raise BadRecord(RecordCause.SECOND_MATCH, number)
            mat.length = int(length[1] or 0)
        elif game and not game.score_line:
            raise BadRecord(RecordCause.NO_SCORE_LINE, number)
        elif heading := _GAME.fullmatch(words):
            mat.games.append(GameText(number, int(heading[1])))
            entries += 1
        elif game:
            found = [] if _is_footer(game, line) else _line_entries(number, line)
            if found and not game.entries and (board := mock_play_board(found[0].text)):
                game.set_up, found = board, found[1:]
            if not mat.marked_illegal and any(MARK.search(entry.text) for entry in found):
                mat.marked_illegal = number
            game.entries += found
            entries += len(found) or 1
            mat.turns += sum(entry.kind in (EntryKind.ROLL, EntryKind.DROP) for entry in found)
        elif _NUMBER.match(line) and _ENTRY.search(line) and mat.length is not None:
            raise BadRecord(RecordCause.NOT_A_RECORD, number)
        if mat.turns > max_turns or entries > MOST_ENTRIES_A_TURN * max_turns:
            raise TooManyTurns
    if not mat.games:
        raise BadRecord(RecordCause.NOT_A_RECORD, 1)
    if mat.length is None:
        raise BadRecord(RecordCause.NO_LENGTH, mat.games[0].line)
    if not mat.games[-1].score_line:
        raise BadRecord(RecordCause.NO_SCORE_LINE, mat.games[-1].line)
    _find_columns(mat.games)
    return mat


def has_games(text: str) -> bool:
    """Whether any line of the text is a game's heading."""
    lines = text[:MAX_BYTES].translate(_INVISIBLE).splitlines()
    return any(_GAME.fullmatch(" ".join(line.split())) for line in lines if line)


def _name(written: str, mat: MatText) -> str:
    """Returns a name without its rating. A bracketed number stays if the player's tag has it."""
    rating = _RATING.search(written)
    tagged = [mat.tags.get(tag, (0, ""))[1] for tag in ("player 1", "player 2")]
    if rating is None or (rating["bracketed"] and written in tagged):
        return written
    return written[: rating.start()] or written


def _is_footer(game: GameText, line: str) -> bool:
    """Words after a result, such as the transcriber's name, that could be no part of a game."""
    ended = bool(game.entries) and game.entries[-1].kind is EntryKind.WIN
    return ended and not _ENTRY.search(line) and not re.search(r"[0-9] *[/:)]|(?i:game)", line)


def _find_columns(games: list[GameText]) -> None:
    """Places lone entries by where this file's full lines put their two."""
    entries = [entry for game in games for entry in game.entries]
    lefts, rights = ([each for each in entries if each.seat is seat] for seat in Seat)
    left, right = _USUAL_COLUMNS
    if rights:
        left, right = (median_low(each.indent for each in side) for side in (lefts, rights))
    # Once every run of white space has been squeezed alike, a lone entry could be in either.
    gaps = {each.gap for each in rights}
    if len(rights) < 3:
        spaced = any(" " * 4 in entry.gap for entry in rights or entries)
    else:
        aligned = sum(abs(each.indent - right) <= 2 for each in rights) >= 0.8 * len(rights)
        spaced = aligned or len(gaps) > 3
    for game in games:
        for at, entry in enumerate(game.entries):
            column = entry.seat
            if column is None and entry.indent and (spaced or (gaps and entry.gap not in gaps)):
                column = Seat(2 * entry.indent > left + right)
            game.entries[at] = replace(entry, column=column)


def _line_entries(number: int, line: str) -> list[Entry]:
    if mark := MARK.search(line[:_MAX_LINE]):
        if not _ENTRY.search(line, 0, mark.start()):
            raise BadRecord(RecordCause.MARKED_ILLEGAL, number)
        # The board comes with the players' names, which could be taken for entries.
        nameless = f"illegal play ({';' * 12}{mark[1]})" if mark[1] else mark[0]
        line = line[: mark.start()] + nameless + line[mark.end() :]
    line = re.split(r"\s[;#]", line)[0].rstrip()
    joined = _JOINED_RESULT.search(line[:_MAX_LINE])
    if joined and _ENTRY.search(line, 0, joined.start()):
        play, result = line[: joined.start()], line[joined.start() :]
        return _entries(number, play) + _entries(number, result)
    return _entries(number, line)


def _entries(number: int, line: str) -> list[Entry]:
    numbered = _NUMBER.match(line)
    begin, move = (numbered.end(), int(numbered[1])) if numbered else (0, 0)
    starts = list(_ENTRY.finditer(line[:_MAX_LINE], begin))
    stray = line[begin : starts[0].start() if starts else None].strip()
    if stray or len(starts) > 2 or len(line) > _MAX_LINE:
        raise BadRecord(RecordCause.STRAY_TEXT, number, text=stray or line.strip())
    entries = []
    for at, start in enumerate(starts):
        end = starts[at + 1].start() if at + 1 < len(starts) else None
        seat = Seat(at) if len(starts) == 2 else None
        text, before = " ".join(line[start.start() : end].split()), line[: start.start()]
        indent, gap = len(before.expandtabs()), before[len(before.rstrip()) :]
        kind = EntryKind(start.lastgroup or "")
        entries.append(Entry(number, kind, text, seat, indent, gap, move=move))
    return entries
