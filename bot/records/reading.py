"""Reads a match record in any format, by handing it to that format's reader.

A format is told by its content, since files are often saved under the wrong extension.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.records import xg
from bot.records.bgf import reader as bgf
from bot.records.encoding import decode
from bot.records.errors import BadRecord, Location, PositionCause, RecordCause
from bot.records.ids.pasted_ids import find_id, possible
from bot.records.mat.reader import opening_state, replay
from bot.records.mat.syntax import MAX_BYTES, MatText, has_games, split_mat
from bot.records.record import Record
from bot.records.sgf import reader as sgf
from bot.records.sgf.position import read_sgf_position
from bot.records.transcript import Transcript
from bot.rules.errors import BadPosition
from bot.rules.match import Match


def read_record(content: bytes, lenient: bool = False) -> Record:
    """Replays a record or raises BadRecord. With `lenient`, an illegal play is only a remark."""
    # A turn takes more than a byte, so this sets no limit beyond the file's size.
    mat = as_text(content, MAX_BYTES)
    if not mat.places:
        return replay(mat, lenient)
    try:
        record = replay(mat, lenient)
    except BadRecord as flaw:
        if isinstance(flaw.line, int):
            flaw.line = flaw.facts["line"] = mat.places[flaw.line]
        raise
    remarks = (replace(each, line=0) for each in record.remarks)
    return replace(record, remarks=tuple(remarks))


def survey(content: bytes, max_turns: int) -> tuple[Match, int]:
    """Returns how a record starts, and about how many turns it has. It replays none of them.

    Raises BadRecord, or TooManyTurns as soon as it passes the limit.
    """
    mat = as_text(content, max_turns)
    return opening_state(mat), mat.turns


# With its analysis a `.sgf` takes about 1.5 kB a turn, so this holds over 3,000 turns.
MAX_FILE_BYTES = 5_000_000


def as_text(content: bytes, max_turns: int) -> MatText:
    """Returns a match as games and entries, so that every format gets the same replay and limits.

    Raises BadRecord or TooManyTurns.
    """
    _check_size(content, MAX_FILE_BYTES)
    transcript = Transcript(max_turns)
    if xg.recognises(content):
        _refuse_position(lambda: xg.read_xg_position(content))
        xg.transcribe(content, transcript)
    elif bgf.recognises(content):
        bgf.transcribe(content, transcript)
    elif sgf.recognises(text := decode(content)):
        _refuse_position(lambda: read_sgf_position(text))
        sgf.transcribe(text, transcript)
    else:
        _check_size(content, MAX_BYTES)
        _refuse_position(lambda: None if has_games(text) else _paste_in(text))
        return split_mat(text, max_turns)
    return transcript.finished()


def read_position(content: bytes) -> Match:
    """Returns the one position in a `.xgp`, a `.sgf` or a text. Raises BadPosition or BadRecord."""
    _check_size(content, MAX_FILE_BYTES)
    if xg.recognises(content):
        if found := xg.read_xg_position(content):
            return possible(found)
    elif bgf.recognises(content):
        pass
    elif sgf.recognises(text := decode(content)):
        if match := read_sgf_position(text):
            return possible(match)
    elif not has_games(text):
        if paste := _paste_in(text):
            return paste
        raise BadPosition(PositionCause.NO_POSITION)
    raise BadPosition(PositionCause.WHOLE_MATCH)


def holds_position(content: bytes) -> bool:
    """Whether the file is meant as one position, even a faulty one."""
    try:
        read_position(content)
    except BadPosition as refusal:
        return refusal.cause not in (PositionCause.NO_POSITION, PositionCause.WHOLE_MATCH)
    except BadRecord:
        return False
    return True


def _paste_in(text: str) -> Match | None:
    # The bytes of a binary file, such as a picture, can spell an ID by chance.
    return None if "\0" in text else find_id(text)


def _check_size(content: bytes, limit: int) -> None:
    if len(content) > limit:
        raise BadRecord(RecordCause.FILE_TOO_LARGE, 1)


def _refuse_position(read: Callable[[], object]) -> None:
    """Raises BadRecord if `read` finds a position, even a faulty one."""
    try:
        if read() is None:
            return
    except BadPosition:
        pass
    raise BadRecord(RecordCause.ONE_POSITION, Location())
