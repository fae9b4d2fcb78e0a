"""Turns a record into games and entries, so that every format gets the same replay and limits."""

from bot.records.mat.syntax import MatText, split_mat


def as_text(content: bytes, max_turns: int) -> MatText:
    """Raises BadRecord or TooManyTurns."""
    return split_mat(content, max_turns)
