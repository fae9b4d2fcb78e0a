"""Stepping through a finished match or an uploaded record, with its review if it has one."""

import asyncio
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.app import codec
from bot.app.callers import Caller
from bot.app.errors import Reason
from bot.app.matches import loading
from bot.app.matches.saving import COMMON_OPENING
from bot.app.parties import Party
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.study import guard, reviews
from bot.engine.grading import Choice, Decision
from bot.engine.verdicts import SMALLEST_ERROR
from bot.rules.errors import Refusal
from bot.rules.events import Doubled, Ending, Event, Played, Took
from bot.rules.match import Match
from bot.rules.moments import Moment, moments_of
from data import log, results, uploads
from data import reviews as stored_reviews


class Source(NamedTuple):
    is_upload: bool
    id: int


class _Moves(NamedTuple):
    players: Sequence[Party]
    start: Match
    entries: tuple[str, ...]
    review_key: str


@dataclass(frozen=True, slots=True)
class Replay:
    source: Source
    players: Sequence[Party]
    moments: list[Moment]
    review_id: int | None
    losses: dict[int, list[Decision]]
    """By moment: the decisions made there that the review found wanting."""

    @property
    def errors(self) -> list[int]:
        found = self.losses.items()
        return sorted(at for at, some in found if max(d.loss for d in some) >= SMALLEST_ERROR)

    def find(self, game: int, turn: int) -> int:
        """The moment of a turn, or of its error if it has several moments."""
        of_turn = [at for at, each in enumerate(self.moments) if _turn(each.match) == (game, turn)]
        return next((at for at in of_turn if at in self.losses), next(iter(of_turn), 0))


async def latest(services: Services, caller: Caller) -> Source:
    db = services.db.reader
    player = await caller.player(db)
    if not (last := await results.of_player(db, player.id, 0, 1) if player else []):
        raise Refusal(Reason.NOTHING_TO_REVIEW)
    return Source(False, last[0].match_id)


async def of_file(services: Services, caller: Caller, content: bytes) -> Source:
    subject = await reviews.of_file(services, caller, content)
    return Source(True, await uploads.id_of(services.db.reader, subject.key) or 0)


async def of_review(services: Services, caller: Caller, review_id: int) -> Source:
    db = services.db.reader
    if (row := await stored_reviews.get(db, caller.server_id, review_id)) is None:
        raise Refusal(Reason.REVIEW_GONE)
    if row.match_id:
        return Source(False, row.match_id)
    return Source(True, await uploads.of_review(db, review_id) or 0)


async def load(services: Services, caller: Caller, source: Source) -> Replay:
    moves = await _moves(services, caller, source)
    if not (moments := await asyncio.to_thread(_moments, moves.start, moves.entries)):
        raise Refusal(Reason.NOTHING_TO_REPLAY)
    if (row := await stored_reviews.with_key(services.db.reader, moves.review_key)) is None:
        return Replay(source, moves.players, moments, None, {})
    review = (await reviews.load(services, caller, row.id)).review
    losses = await asyncio.to_thread(_by_moment, moments, [*review.errors, *review.inaccuracies])
    return Replay(source, moves.players, moments, row.id, losses)


async def is_held_back(services: Services, caller: Caller, replay: Replay, at: int) -> bool:
    """Whether what its review says of a moment would help in a game."""
    match = replay.moments[at].match
    return bool(replay.review_id) and await guard.is_live(services, caller, match, pasted=False)


async def log_for_review(
    services: Services, caller: Caller, review_id: int
) -> tuple[Match, list[Event], list[str]]:
    """For exporting a match with its analysis, which is refused while any of it is live."""
    moves = await _moves(services, caller, await of_review(services, caller, review_id))
    moments = await asyncio.to_thread(_moments, moves.start, moves.entries)
    later = [each.match.position for each in moments if each.match.turns_played >= COMMON_OPENING]
    if await guard.live_among(services, caller, later, pasted=False):
        raise Refusal(Reason.POSITION_LIVE)
    events = await asyncio.to_thread(codec.read_events, moves.entries)
    return moves.start, events, [player.name for player in moves.players]


async def _moves(services: Services, caller: Caller, source: Source) -> _Moves:
    db = services.db.reader
    if source.is_upload:
        if (row := await uploads.get(db, caller.server_id, source.id)) is None:
            raise Refusal(Reason.UPLOAD_GONE)
        players = reviews.players_named(json.loads(row["names"]))
        return _Moves(players, codec.read_match(row["start"]), (row["events"],), row["key"])
    table = await loading.load(db, source.id, caller)
    if not table.match.over:
        raise Refusal(Reason.STILL_PLAYING)
    entries = tuple(await log.read(db, table.id, 0, table.seq))
    start = Match(table.match.length, table.match.has_cube)
    return _Moves(table.sides, start, entries, f"match {table.id}")


@lru_cache(maxsize=8)
def _moments(start: Match, entries: tuple[str, ...]) -> list[Moment]:
    """Every tap on a replay needs them again."""
    return moments_of(start, codec.read_events(entries))


def _turn(match: Match) -> tuple[int, int]:
    return match.game, match.turns_played


def _by_moment(moments: list[Moment], decisions: list[Decision]) -> dict[int, list[Decision]]:
    places = {
        (_turn(moment.match), choice): at
        for at, moment in enumerate(moments)
        for choice in _choices_at(moment)
    }
    found: dict[int, list[Decision]] = {}
    for decision in decisions:
        if (at := places.get((_turn(decision.match), decision.choice))) is not None:
            found.setdefault(at, []).append(decision)
    return found


def _choices_at(moment: Moment) -> list[Choice]:
    match moment.event:
        case Played():
            return [Choice.NO_DOUBLE, Choice.PLAY]
        case Doubled():
            return [Choice.DOUBLE]
        case Took():
            return [Choice.TAKE]
        case won:
            return [Choice.PASS] if won.ending is Ending.PASSED else []


async def expired(services: Services, shards: Shards) -> list[int]:
    return await uploads.expired(services.db.reader, services.now(), shards)


async def erase(services: Services, upload_id: int) -> None:
    async with services.db.transaction() as db:
        await uploads.remove(db, upload_id)
