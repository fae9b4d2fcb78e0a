"""Reviews: each is worked out once, stored, and shared by all who ask."""

import asyncio
import hashlib
import json
from dataclasses import dataclass, replace

from bot.app import advice, codec, tables
from bot.app.club import Caller, Club
from bot.app.errors import Reason
from bot.app.tables import Table
from bot.engine.grading import Turn, turns_of
from bot.engine.reviews import Review
from bot.records.mat_reader import Record, read_mat
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from bot.rules.position import Position
from data import results, reviews
from data.players import Player
from data.reviews import ReviewRow

MAX_TURNS = 5000
KEEP_UPLOADS = 7 * 86400


@dataclass(frozen=True, slots=True)
class Reviewed:
    id: int
    players: tuple[Player, ...]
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


async def of_match(club: Club, caller: Caller, match_id: int | None) -> Subject:
    """With no `match_id`, the caller's last."""
    db = club.db.reader
    if match_id is None:
        player = await caller.player(db)
        last = await results.of_player(db, player.id, 0, 1) if player else []
        if not last:
            raise Refusal(Reason.NOTHING_TO_REVIEW)
        match_id = last[0].match_id
    table = await tables.load(db, match_id, caller)
    if not table.match.over:
        raise Refusal(Reason.STILL_PLAYING)
    turns = turns_of(Match(table.match.length, table.match.has_cube), await table.events(db))
    return Subject(f"match {table.id}", turns, table.match.winner, table=table)


def of_record(record: Record, key: str = "") -> Subject:
    advice.check_length(record.start)
    turns = turns_of(replace(record.start, jacoby=record.jacoby), record.events)
    if len(turns) > MAX_TURNS:
        raise Refusal(Reason.TOO_MANY_TURNS, limit=MAX_TURNS)
    length, score = record.end.length, record.end.score
    winner = next((seat for seat in Seat if 0 < length <= score[seat]), None)
    return Subject(key, turns, winner, names=record.names)


async def of_file(club: Club, caller: Caller, content: bytes) -> Subject:
    key = f"file {hashlib.sha256(content).hexdigest()} from {caller.server_id}"
    subject = await asyncio.to_thread(lambda: of_record(read_mat(content), key))
    # A game in progress could be written down with a guess at the next play.
    last = [turn.before.position for turn in subject.turns[-2:]]
    later = [
        t.before.position for t in subject.turns if t.before.turns_played >= tables.COMMON_OPENING
    ]
    for positions, pasted in ((last, True), (later, False)):
        if await advice.live_among(club, caller, positions, pasted):
            raise Refusal(Reason.POSITION_LIVE)
    return subject


async def stored(club: Club, caller: Caller, subject: Subject) -> Reviewed | None:
    row = await reviews.with_key(club.db.reader, subject.key)
    return await _opened(club, caller, row) if row else None


async def load(club: Club, caller: Caller, review_id: int) -> Reviewed:
    row = await reviews.get(club.db.reader, caller.server_id, review_id)
    if row is None:
        raise Refusal(Reason.REVIEW_GONE)
    return await _opened(club, caller, row)


async def save(club: Club, caller: Caller, subject: Subject, review: Review) -> None:
    async with club.db.transaction() as db:
        table = subject.table
        await reviews.add(
            db,
            key=subject.key,
            server_id=caller.server_id,
            match_id=table.id if table else None,
            uploader_id=None if table else (await caller.person.enrol(db, caller.server_id)).id,
            names=None if table else json.dumps(subject.names),
            expires_at=None if table else club.now() + KEEP_UPLOADS,
            body=codec.write(review),
        )
        if table:
            for player, played in zip(table.players, review.players, strict=True):
                await results.grade(db, table.id, player.id, played.loss, played.decisions)


async def purge_uploads(club: Club) -> None:
    if await reviews.any_expired(club.db.reader, club.now()):
        async with club.db.transaction() as db:
            await reviews.remove_expired(db, club.now())


async def _opened(club: Club, caller: Caller, row: ReviewRow) -> Reviewed:
    if row.match_id is None:
        players = players_named(json.loads(row.names or "[]"))
    else:
        players = (await tables.load(club.db.reader, row.match_id)).players
    review = codec.read_review(row.body)
    positions = [error.match.position for error in review.errors]
    live = await advice.live_among(club, caller, positions, pasted=False)
    return Reviewed(row.id, players, review, live)


def players_named(names: list[str] | tuple[str, ...]) -> tuple[Player, ...]:
    """A record's players, who are nobody on Discord."""
    return tuple(Player(0, None, name[:32] or "?", "") for name in names)
