"""Keeps one puzzle ready for each server that uses them."""

import logging
import math
import random
import time
from collections.abc import Iterator
from contextlib import contextmanager

from bot.app.core import codec
from bot.app.core.crowds import one_at_a_time
from bot.app.core.services import Services
from bot.app.jobs.kinds import PARKED, JobKind, Subject
from bot.app.matches.saving import position_key
from bot.engine.puzzles import Puzzle, find
from bot.engine.workers import Outage
from bot.rules.errors import Refusal
from data.club import servers
from data.study import puzzles

GAMES_TRIED = 50
CUBE_SHARE = 0.25
RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


# One at a time leaves the other worker free for a review.
PREPARE_PUZZLE = JobKind("prepare puzzle", Subject.SERVER, at_once=1)


async def prepare_ahead(services: Services, server_id: int) -> float | None:
    if (await servers.get(services.db.reader, server_id)).removed_at is not None:
        return PARKED
    try:
        await prepare(services, server_id)
    except Refusal as refusal:
        logger.warning("server %d: no puzzle was prepared: %s", server_id, refusal.cause)
        return services.now() + RETRY_SECONDS
    return None


async def prepare(services: Services, server_id: int, for_today: bool = False) -> None:
    """Makes sure that a puzzle is ready, or raises Refusal with an Outage."""
    db = services.db.reader
    # A server has one search, however many people ask.
    async with one_at_a_time(("puzzle", server_id)):
        if await puzzles.prepared(db, server_id):
            return
        # Whoever was ahead in the queue may have opened the one that was found.
        latest = await puzzles.latest(db, server_id)
        if for_today and latest and latest.ends_at > services.now():
            return
        await _search(services, server_id)


async def _search(services: Services, server_id: int) -> None:
    """Stores a puzzle from the engine's own play, whose answer nobody can have read."""
    began, cube = time.monotonic(), random.random() < CUBE_SHARE
    for _ in range(GAMES_TRIED):
        # It goes behind every review, unless it is awaited: then it takes its turn as one does.
        awaited = services[Searches].is_awaited(server_id)
        rank = time.monotonic() - began if awaited else math.inf
        puzzle = await services.engine.review(rank, find, random.getrandbits(64), cube)
        if puzzle and await keep(services, server_id, puzzle):
            return
    raise Refusal(Outage.ENGINE_BROKEN)


async def keep(services: Services, server_id: int, puzzle: Puzzle) -> bool:
    """Stores a puzzle, and returns False if the server has had its position before."""
    key = position_key(puzzle.match.position)
    async with services.db.transaction() as db:
        return await puzzles.add(db, server_id, key=key, body=codec.write(puzzle))


class Searches:
    """The searches for a puzzle that somebody in this process is waiting for."""

    def __init__(self) -> None:
        self._awaited: list[int] = []

    @contextmanager
    def awaiting(self, server_id: int) -> Iterator[None]:
        self._awaited.append(server_id)
        try:
            yield
        finally:
            self._awaited.remove(server_id)

    def is_awaited(self, server_id: int) -> bool:
        return server_id in self._awaited
