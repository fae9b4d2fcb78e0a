"""Reviews: each is worked out once, stored, and shared by all who ask."""

import hashlib
import json
from dataclasses import dataclass

from bot.app import codec
from bot.app.callers import Caller
from bot.app.errors import Reason
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.app.parties import Party
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.study import digests, guard, uploads
from bot.engine.batches import Batches
from bot.engine.reviews import Review
from bot.rules.errors import Refusal
from bot.rules.match import Match, Seat
from bot.rules.position import Position
from data import log, results, reviews
from data.reviews import ReviewRow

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
    turns: Batches
    winner: Seat | None
    table: Table | None = None
    names: tuple[str, str] | None = None
    uploader_id: int | None = None


async def of_match(services: Services, caller: Caller, match_id: int | None) -> Subject:
    """With no `match_id`, the caller's last."""
    db = services.db.reader
    if match_id is None:
        player = await caller.player(db)
        last = await results.of_player(db, player.id, 0, 1) if player else []
        if not last:
            raise Refusal(Reason.NOTHING_TO_REVIEW)
        match_id = last[0].match_id
    table = await loading.load(db, match_id, caller)
    if not table.match.over:
        raise Refusal(Reason.STILL_PLAYING)
    start = Match(table.match.length, table.match.has_cube)
    key = f"match {table.id}"
    if await reviews.with_key(db, key):
        # A match's review is kept as long as the match, so its turns will not be needed.
        return Subject(key, Batches.of([]), table.match.winner, table=table)
    entries = await log.read(db, table.id, 0, table.seq)
    turns = await services.reviews.read(len(entries), digests.of_log, start, entries)
    return Subject(key, turns, table.match.winner, table=table)


async def of_file(services: Services, caller: Caller, content: bytes) -> Subject:
    before = await caller.player(services.db.reader)
    digest = await uploads.read(services, content)
    # A game in progress could be written down with a guess at the next play.
    for keys, pasted in ((digest.last_keys, True), (digest.later_keys, False)):
        if await guard.live_keys(services, caller, keys, pasted):
            raise Refusal(Reason.POSITION_LIVE)
    key = f"file {hashlib.sha256(content).hexdigest()} from {caller.server_id}"
    # Stored now, so that `save` can tell if they are forgotten while the review is worked out.
    async with services.db.transaction() as db:
        uploader = await caller.person.enrol(db, caller.server_id)
        if before and before.id != uploader.id:
            raise Refusal(Reason.REVIEW_GONE)
        await uploads.keep(db, key, caller, uploader, digest, services.now() + KEEP_UPLOADS)
    return Subject(key, digest.turns, digest.winner, names=digest.names, uploader_id=uploader.id)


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
        if table is None:
            uploader = await caller.player(db)
            if uploader is None or uploader.id != subject.uploader_id:
                raise Refusal(Reason.REVIEW_GONE)
        await reviews.add(
            db,
            key=subject.key,
            server_id=caller.server_id,
            match_id=table.id if table else None,
            uploader_id=subject.uploader_id,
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
        players = (await loading.load(services.db.reader, row.match_id)).sides
    review = codec.read_review(row.body)
    positions = [error.match.position for error in review.errors]
    live = await guard.live_among(services, caller, positions, pasted=False)
    return Reviewed(row.id, players, review, live)


def players_named(names: list[str] | tuple[str, ...]) -> tuple[Party, ...]:
    """A record's players, who are nobody on Discord."""
    return tuple(Party(name=name[:32] or "?") for name in names)
