"""Turns a record or a log into what its review needs. It grows with the match, so the bot has it
done in another process."""

from dataclasses import dataclass, replace

from bot.app.core import codec
from bot.app.core.errors import Cause
from bot.app.matches.saving import position_key
from bot.app.study.hints import check_length
from bot.engine.grading import turns_of
from bot.engine.reviews import Batches
from bot.records.mat.syntax import TooManyTurns
from bot.records.reading import survey
from bot.records.record import Record, Remark
from bot.rules.errors import Refusal
from bot.rules.events import GameWon
from bot.rules.match import Match, Seat

MAX_TURNS = 5000


@dataclass(frozen=True, slots=True)
class Digest:
    names: tuple[str, str]
    turns: Batches
    winner: Seat | None
    is_match: bool
    keys: list[str]
    """These are the keys of all the record's positions."""
    left_off_at: list[str]
    """The keys of its last two turns, if it stops in the middle of a game."""
    moves: tuple[str, str]
    """Its opening state and its events, as they are stored. Each event has a line, since parsing
    them all in one call would stop every other thread."""
    remarks: tuple[Remark, ...] = ()


def check_limits(content: bytes) -> int:
    """Estimates a file's turns without replaying them, and stops reading at the limit."""
    try:
        start, turns = survey(content, MAX_TURNS)
    except TooManyTurns:
        raise Refusal(Cause.TOO_MANY_TURNS, limit=MAX_TURNS) from None
    check_length(start)
    return turns


def start_of(record: Record) -> Match:
    """Returns a record's starting state.

    Only a money game has the Jacoby rule, whatever length its record is headed with.
    """
    return replace(record.start, length=0, jacoby=True) if record.jacoby else record.start


def of_record(record: Record) -> Digest:
    """Returns the digest of a record that has passed `check_limits`."""
    start = start_of(record)
    turns = turns_of(start, record.events)
    if len(turns) > MAX_TURNS:
        raise Refusal(Cause.TOO_MANY_TURNS, limit=MAX_TURNS)
    length, score = record.end.length, record.end.score
    keys = [position_key(turn.before.position) for turn in turns]
    finished = any(isinstance(event, GameWon) for event in record.events[-2:])
    return Digest(
        record.names,
        Batches.of(turns),
        next((seat for seat in Seat if 0 < length <= score[seat]), None),
        start.length > 0,
        list(set(keys)),
        [] if finished else keys[-2:],
        (codec.write(start), "\n".join(codec.write_events([event]) for event in record.events)),
        record.remarks,
    )


def of_log(start: Match, entries: list[str]) -> Batches:
    return Batches.of(turns_of(start, codec.read_events(entries)))
