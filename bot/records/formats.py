"""Turns a record into games and entries, so that every format gets the same replay and limits.

A format is told by its content, since files are often saved under the wrong extension.
"""

from bot.records import xg
from bot.records.bgf import reader as bgf
from bot.records.errors import BadRecord, Flaw
from bot.records.mat.syntax import MatText, split_mat
from bot.records.sgf import reader as sgf
from bot.records.transcript import Transcript

# With its analysis a `.sgf` takes about 1.5 kB a turn, so this holds over 3,000 turns.
MAX_FILE_BYTES = 5_000_000


def as_text(content: bytes, max_turns: int) -> MatText:
    """Raises BadRecord or TooManyTurns."""
    if len(content) > MAX_FILE_BYTES:
        raise BadRecord(Flaw.FILE_TOO_LARGE, 1)
    for reader in (xg, bgf, sgf):
        if reader.recognises(content):
            transcript = Transcript(max_turns)
            reader.transcribe(content, transcript)
            return transcript.finished()
    return split_mat(content, max_turns)
