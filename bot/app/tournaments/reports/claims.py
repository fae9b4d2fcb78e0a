"""What a report says happened, and whether its score, its date and its record agree."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto

from bot.app.core.callers import Person
from bot.app.study import digests
from bot.app.study.digests import Digest
from bot.app.times.words import simplify
from bot.records.names import likeness
from bot.records.reading import as_text, read_record
from bot.rules.errors import Refusal
from bot.rules.match import CUBE_LIMIT, Level, Match, Phase, Seat

_SCORE = re.compile(r"\(?([0-9]{1,3}) ?(?:[-‐–—:/,.x ]|to|a|vs?\.?) ?([0-9]{1,3})\)?\.?")


class ReportCause(StrEnum):
    REPORT_ONESELF = auto()
    REPORT_BOT = auto()
    REPORT_FOR_OTHERS = auto()
    TOO_MANY_REPORTS = auto()
    ALREADY_REPORTED = auto()
    REPORT_CLOSED = auto()
    NOT_YOURS_TO_CONFIRM = auto()

    SCORE_UNREADABLE = auto()
    SCORE_IMPOSSIBLE = auto()
    RECORD_NOT_WHOLE = auto()
    RECORD_OTHER_LENGTH = auto()
    RECORD_OTHER_SCORE = auto()
    RECORD_OTHER_WINNER = auto()
    RECORD_OTHER_DAY = auto()


@dataclass(frozen=True, slots=True)
class Transcribed:
    """A record of a match that was played elsewhere."""

    digest: Digest
    start: Match
    end: Match
    day: date | None


def transcribe(content: bytes) -> Transcribed:
    """Reads a record that has passed `digests.check_limits`. It runs in a worker."""
    record, day = read_record(content, lenient=True), None
    _, written = as_text(content, digests.MAX_TURNS).tags.get("eventdate", (0, ""))
    with suppress(ValueError):
        day = date.fromisoformat(written.replace(".", "-"))
    return Transcribed(digests.of_record(record), digests.start_of(record), record.end, day)


@dataclass(frozen=True, slots=True)
class Claim:
    winner: Person
    loser: Person
    length: int
    score: str | None = None
    """This is as it was typed, and so is the day."""
    day: str | None = None
    record: Transcribed | None = None

    def outcome(self) -> Match:
        """Returns the match as it ended. Its score is 0–0 if that is not known."""
        typed = read_score(self.score, self.length) if self.score else None
        if self.record:
            return self._by_record(self.record, typed)
        score = typed or ((1, 0) if self.length == 1 else (0, 0))
        return Match(self.length, self.length > 1, score, phase=Phase.OVER, winner=Seat.CHALLENGER)

    def _by_record(self, record: Transcribed, typed: tuple[int, int] | None) -> Match:
        """The record's winner is taken for the report's, unless its names say otherwise."""
        start, end, seat = record.start, record.end, record.digest.winner
        if seat is None or not start.length or start.score != (0, 0) or end.from_position:
            raise Refusal(ReportCause.RECORD_NOT_WHOLE)
        if start.length != self.length:
            raise Refusal(ReportCause.RECORD_OTHER_LENGTH, n=start.length, length=self.length)
        won, lost = record.digest.names[seat], record.digest.names[seat.other]
        as_reported = _is_called(self.winner, won) + _is_called(self.loser, lost)
        if _is_called(self.winner, lost) + _is_called(self.loser, won) > as_reported:
            raise Refusal(ReportCause.RECORD_OTHER_WINNER, text=won)
        if typed and typed[1] != end.score[seat.other]:
            score = f"{end.score[seat]}–{end.score[seat.other]}"
            raise Refusal(ReportCause.RECORD_OTHER_SCORE, score=score)
        return replace(end, phase=Phase.OVER, winner=seat)

    def agreed_day(self, typed: date | None) -> date | None:
        """The record's day may be one off, since its program may keep another time zone."""
        recorded = self.record.day if self.record else None
        if typed and recorded and abs((typed - recorded).days) > 1:
            raise Refusal(ReportCause.RECORD_OTHER_DAY, day=recorded)
        return typed or recorded


def _is_called(person: Person, name: str) -> bool:
    return likeness(simplify(name[:50])) in {
        likeness(simplify(each)) for each in (person.name, person.username)
    }


def read_score(text: str, length: int) -> tuple[int, int]:
    """Returns the winner's points, which stop at the length, and the loser's, in either order."""
    if not (found := _SCORE.fullmatch(simplify(text[:50]).strip("`\"'"))):
        raise Refusal(ReportCause.SCORE_UNREADABLE, text=text, length=length, lower=length // 2)
    lost, won = sorted(map(int, found.groups()))
    if not lost < length <= won < length + CUBE_LIMIT * Level.BACKGAMMON:
        raise Refusal(ReportCause.SCORE_IMPOSSIBLE, text=text, length=length)
    return length, lost
