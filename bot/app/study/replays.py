"""Stepping through a finished match or an uploaded record, with its review if it has one."""

import asyncio
import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.archive import name_in_record
from bot.app.matches.saving import COMMON_OPENING
from bot.app.study import guard, reviews
from bot.engine.grading import Choice, Decision
from bot.engine.reviews import Review
from bot.engine.verdicts import SMALLEST_ERROR
from bot.records.record import Remark
from bot.rules.errors import Refusal
from bot.rules.events import Beavered, Doubled, Ending, Event, Moment, Played, Took, moments_of
from bot.rules.match import Match
from bot.rules.position import Position
from data.play import log
from data.study import reviews as stored_reviews
from data.study import uploads


class Source(NamedTuple):
    is_upload: bool
    id: int


class _Moves(NamedTuple):
    players: Sequence[Party]
    start: Match
    entries: tuple[str, ...]
    review_key: str
    remarks: Sequence[Remark] = ()
    review_must_wait: bool = False


@dataclass(frozen=True, slots=True)
class Replay:
    source: Source
    players: Sequence[Party]
    moments: list[Moment]
    remarks: Sequence[Remark]
    review_id: int | None = None
    ranks: dict[int, list[int]] = field(default_factory=dict)
    """This maps a moment to the review's ranks of the decisions there that lost something."""
    errors: Sequence[int] = ()
    """The moments that have one, in order."""

    def find(self, game: int, turn: int) -> int:
        """Returns the moment of a turn, or of its error if it has several moments."""
        of_turn = [at for at, each in enumerate(self.moments) if _turn(each.match) == (game, turn)]
        return next((at for at in of_turn if at in self.ranks), next(iter(of_turn), 0))


class Stop(NamedTuple):
    """The moment that is showing, with what the review says of it."""

    at: int
    losses: list[Decision]
    held_back: Cause | None
    """Why saying so must wait, if it must."""


async def of_file(services: Services, caller: Caller, content: bytes) -> Source:
    subject = await reviews.of_file(services, caller, content)
    return Source(True, await uploads.id_of(services.db.reader, subject.key) or 0)


async def of_review(services: Services, caller: Caller, review_id: int) -> Source:
    db = services.db.reader
    if (row := await stored_reviews.get(db, caller.server_id, review_id)) is None:
        raise Refusal(Cause.REVIEW_GONE)
    if row.match_id:
        return Source(False, row.match_id)
    return Source(True, await uploads.of_review(db, review_id) or 0)


async def load(services: Services, caller: Caller, source: Source) -> Replay:
    moves = await _moves(services, caller, source)
    if not (moments := await asyncio.to_thread(_moments, moves.start, moves.entries)):
        raise Refusal(Cause.NOTHING_TO_REPLAY)
    db, replay = services.db.reader, Replay(source, moves.players, moments, moves.remarks)
    row = await stored_reviews.with_key(db, moves.review_key)
    if row is None or moves.review_must_wait:
        return replay
    places = await stored_reviews.places_of(db, row.id)
    ranks, errors = await asyncio.to_thread(_by_moment, moments, places)
    return replace(replay, review_id=row.id, ranks=ranks, errors=errors)


async def stop_at(services: Services, caller: Caller, replay: Replay, at: int) -> Stop:
    """Returns one moment of a replay.

    It decodes only that moment's decisions, since a review may have thousands.
    """
    if replay.review_id is None:
        return Stop(at, [], held_back=None)
    match = replay.moments[at].match
    if why := await guard.objection(services, caller, match, pasted=replay.source.is_upload):
        return Stop(at, [], held_back=why)
    db, ranks = services.db.reader, replay.ranks.get(at, [])
    bodies = [await stored_reviews.decision(db, replay.review_id, rank) for rank in ranks]
    return Stop(at, [codec.read(body, Decision) for body in bodies if body], held_back=None)


async def log_for_review(
    services: Services, caller: Caller, review_id: int
) -> tuple[Match, list[Event], list[str]]:
    """Returns a reviewed match for exporting, and refuses while any of it is live."""
    moves = await _moves(services, caller, await of_review(services, caller, review_id))
    moments = await asyncio.to_thread(_moments, moves.start, moves.entries)
    later = [each.match.position for each in moments if each.match.turns_played >= COMMON_OPENING]
    if live := await guard.live_among(services, caller, later, pasted=False):
        raise Refusal(min(live.values()))
    events = await asyncio.to_thread(codec.read_events, moves.entries)
    return moves.start, events, [name_in_record(player) for player in moves.players]


async def _moves(services: Services, caller: Caller, source: Source) -> _Moves:
    db = services.db.reader
    if source.is_upload:
        if (row := await uploads.get(db, caller.server_id, source.id)) is None:
            raise Refusal(Cause.UPLOAD_GONE)
        players = reviews.players_named(json.loads(row["names"]))
        start, remarks = codec.read_match(row["start"]), codec.read(row["remarks"], list[Remark])
        return _Moves(players, start, tuple(row["events"].splitlines()), row["key"], remarks)
    table = await loading.load(db, source.id, caller)
    if not table.match.over:
        raise Refusal(Cause.STILL_PLAYING)
    table.require_moves()
    entries = tuple(await log.read(db, table.id, 0, table.seq))
    start = table.terms.start
    remarks = list(await reviews.remarks_on(services, table))
    must_wait = await guard.objection_to_review(services, caller, table) is not None
    return _Moves(table.sides, start, entries, f"match {table.id}", remarks, must_wait)


@lru_cache(maxsize=8)
def _moments(start: Match, entries: tuple[str, ...]) -> list[Moment]:
    """Returns a record's moments, which every tap on a replay needs again."""
    return moments_of(start, codec.read_events(entries))


def _turn(match: Match) -> tuple[int, int]:
    return match.game, match.turns_played


def _by_moment(moments: list[Moment], places: str) -> tuple[dict[int, list[int]], list[int]]:
    """Returns a replay's `ranks` and `errors`."""
    moment_of: dict[tuple[int, int, Choice], int] = {}
    for at, moment in enumerate(moments):
        for choice in _choices_at(moment):
            # A raccoon is logged as one more take, and only the first answer is graded.
            moment_of.setdefault((*_turn(moment.match), choice), at)
    ranks: dict[int, list[int]] = {}
    errors = set()
    for rank, (game, turn, choice, loss) in json.loads(places):
        if (found := moment_of.get((game, turn, choice))) is not None:
            ranks.setdefault(found, []).append(rank)
            if loss >= SMALLEST_ERROR:
                errors.add(found)
    return ranks, sorted(errors)


def _choices_at(moment: Moment) -> list[Choice]:
    match moment.event:
        case Played():
            return [Choice.NO_DOUBLE, Choice.PLAY]
        case Doubled():
            return [Choice.DOUBLE]
        case Took() | Beavered():
            return [Choice.TAKE, Choice.BEAVER]
        case won:
            return [Choice.PASS] if won.ending is Ending.PASSED else []


class Export(NamedTuple):
    start: Match
    log: list[Event]
    names: list[str]
    review: Review
    remarks: list[Remark]
    held_back: Collection[Position]
    """The positions whose analysis must be left out, because they are live."""


async def export(services: Services, caller: Caller, review_id: int) -> Export:
    start, log, names = await log_for_review(services, caller, review_id)
    reviewed = await reviews.load(services, caller, review_id)
    review = reviewed.review
    noted = [each.match.position for each in (*review.errors, *review.inaccuracies)]
    live = await guard.live_among(services, caller, noted, pasted=reviewed.match_id is None)
    return Export(start, log, names, review, reviewed.remarks, live)
