"""The one way to read a match record."""

from dataclasses import replace

from bot.records.errors import BadRecord
from bot.records.formats import as_text
from bot.records.mat.reader import opening_state, replay
from bot.records.mat.syntax import MAX_BYTES
from bot.records.record import Record
from bot.rules.match import Match


def read_record(content: bytes, lenient: bool = False) -> Record:
    """With `lenient`, an illegal play is a remark and not a refusal. Raises BadRecord."""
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
    """How a record starts, and about how many turns it has. It replays none of them.

    Raises BadRecord, or TooManyTurns as soon as it passes the limit.
    """
    mat = as_text(content, max_turns)
    return opening_state(mat), mat.turns
