"""Reviews: each is worked out once, stored, and shared by all who ask."""

import asyncio
import hashlib
import json
from dataclasses import dataclass, replace

from bot.app import codec
from bot.app.callers import Caller
from bot.app.errors import Reason
from bot.app.matches import store
from bot.app.matches.table import Table
from bot.app.parties import Party
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.study import hints
from bot.engine.grading import Turn, turns_of
from bot.engine.reviews import Review
from bot.records.mat_reader import Record, read_mat
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from bot.rules.position import Position
from data import results, reviews
from data.reviews import ReviewRow

MAX_TURNS = 5000
KEEP_UPLOADS = 7 * 86400


@dataclass(frozen=True, slots=True)
class Reviewed:
    id: int
    players: tuple[Party, ...]
    review: Review
    held_back: set[Position]
    """The positions of its errors that are now live in a rated match."""


@dataclass(frozen=True, slots=True)
class Subject:
    """A match to review: one of ours, or a file."""

    key: str
    turns: list[Turn]
    winner: Seat | None
    table: Table | None = None
    names: tuple[str, str] | None = None


async def of_match(services: Services, caller: Caller, match_id: int | None) -> Subject:
    """With no `match_id`, the caller's last."""
    db = services.db.reader
    if match_id is None:
        player = await caller.player(db)
        last = await results.of_player(db, player.id, 0, 1) if player else []
        if not last:
            raise Refusal(Reason.NOTHING_TO_REVIEW)
        match_id = last[0].match_id
    table = await store.load(db, match_id, caller)
    if not table.match.over:
        raise Refusal(Reason.STILL_PLAYING)
    turns = turns_of(
        Match(table.match.length, table.match.has_cube), await store.events_of(db, table)
    )
    return Subject(f"match {table.id}", turns, table.match.winner, table=table)


def of_record(record: Record, key: str = "") -> Subject:
    hints.check_length(record.start)
    turns = turns_of(replace(record.start, jacoby=record.jacoby), record.events)
    if len(turns) > MAX_TURNS:
        raise Refusal(Reason.TOO_MANY_TURNS, limit=MAX_TURNS)
    length, score = record.end.length, record.end.score
    winner = next((seat for seat in Seat if 0 < length <= score[seat]), None)
    return Subject(key, turns, winner, names=record.names)


async def of_file(services: Services, caller: Caller, content: bytes) -> Subject:
    key = f"file {hashlib.sha256(content).hexdigest()} from {caller.server_id}"
    subject = await asyncio.to_thread(lambda: of_record(read_mat(content), key))
    # A game in progress could be written down with a guess at the next play.
    last = [turn.before.position for turn in subject.turns[-2:]]
    later = [
        t.before.position for t in subject.turns if t.before.turns_played >= store.COMMON_OPENING
    ]
    for positions, pasted in ((last, True), (later, False)):
        if await hints.live_among(services, caller, positions, pasted):
            raise Refusal(Reason.POSITION_LIVE)
    return subject


async def stored(services: Services, caller: Caller, subject: Subject) -> Reviewed | None:
    row = await reviews.with_key(services.db.reader, subject.key)
    return await _opened(services, caller, row) if row else None


async def load(services: Services, caller: Caller, review_id: int) -> Reviewed:
    row = await reviews.get(services.db.reader, caller.server_id, review_id)
    if row is None:
        raise Refusal(Reason.REVIEW_GONE)
    return await _opened(services, caller, row)


async def save(services: Services, caller: Caller, subject: Subject, review: Review) -> None:
    async with services.db.transaction() as db:
        table = subject.table
        await reviews.add(
            db,
            key=subject.key,
            server_id=caller.server_id,
            match_id=table.id if table else None,
            uploader_id=None if table else (await caller.person.enrol(db, caller.server_id)).id,
            names=None if table else json.dumps(subject.names),
            expires_at=None if table else services.now() + KEEP_UPLOADS,
            body=codec.write(review),
        )
        if table:
            for player, played in zip(table.sides, review.players, strict=True):
                await results.grade(db, table.id, player.id, played.loss, played.decisions)


async def expired(services: Services, shards: Shards) -> list[int]:
    """The reviews of uploads that have been kept long enough."""
    return await reviews.expired(services.db.reader, services.now(), shards)


async def erase(services: Services, review_id: int) -> None:
    async with services.db.transaction() as db:
        await reviews.remove(db, review_id)


async def _opened(services: Services, caller: Caller, row: ReviewRow) -> Reviewed:
    if row.match_id is None:
        players = players_named(json.loads(row.names or "[]"))
    else:
        players = (await store.load(services.db.reader, row.match_id)).sides
    review = codec.read_review(row.body)
    positions = [error.match.position for error in review.errors]
    live = await hints.live_among(services, caller, positions, pasted=False)
    return Reviewed(row.id, players, review, live)


def players_named(names: list[str] | tuple[str, ...]) -> tuple[Party, ...]:
    """A record's players, who are nobody on Discord."""
    return tuple(Party(name=name[:32] or "?") for name in names)
