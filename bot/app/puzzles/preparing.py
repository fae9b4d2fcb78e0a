"""Keeps one puzzle ready for each server that uses them."""

import json
import logging
import math
import random
import time
from collections.abc import Callable
from typing import TypeVar

from bot.app import codec
from bot.app.matches.saving import COMMON_OPENING, position_key
from bot.app.servers.server import Shards
from bot.app.services import Services
from bot.app.study import review_rows
from bot.engine.puzzles import LEAST_LEAD, Puzzle, confirm, find
from bot.engine.workers import Outage
from bot.rules.errors import Refusal
from data import puzzles

T = TypeVar("T")

MISTAKES_TRIED = 8
GAMES_TRIED = 50
CUBE_SHARE = 0.25
RETRY_SECONDS = 600

logger = logging.getLogger(__name__)


async def due(services: Services, shards: Shards) -> list[int]:
    return await puzzles.due(services.db.reader, "prepare_at", services.now(), shards)


async def prepare_ahead(services: Services, server_id: int) -> None:
    try:
        await prepare(services, server_id)
    except Refusal as refusal:
        logger.warning("server %d: no puzzle was prepared: %s", server_id, refusal.cause)
        await put_off(services, server_id)
        return
    async with services.db.transaction() as db:
        # Someone who was waiting for it may have opened it already.
        if await puzzles.prepared(db, server_id):
            await puzzles.reschedule(db, server_id, prepare_at=None)


async def put_off(services: Services, server_id: int) -> None:
    async with services.db.transaction() as db:
        await puzzles.reschedule(db, server_id, prepare_at=services.now() + RETRY_SECONDS)


async def prepare(services: Services, server_id: int, for_today: bool = False) -> None:
    """See that one is ready. Raises Refusal with an Outage."""
    db = services.db.reader
    async with services.puzzle_searches.running(server_id):
        if await puzzles.prepared(db, server_id):
            return
        # Whoever was ahead in the queue may have opened the one that was found.
        latest = await puzzles.latest(db, server_id)
        if for_today and latest and latest.ends_at > services.now():
            return
        search = _Search(services, server_id)
        if not (await search.among_mistakes() or await search.in_own_play()):
            raise Refusal(Outage.ENGINE_BROKEN)


class _Search:
    """Each way of searching tells whether it stored a puzzle."""

    def __init__(self, services: Services, server_id: int) -> None:
        self._services = services
        self._server_id = server_id
        self._began = time.monotonic()

    async def among_mistakes(self) -> bool:
        database, server_id = self._services.db, self._server_id
        # Holding back a common opening would take hints away from many games.
        for mistake in await puzzles.untried_mistakes(
            database.reader, server_id, LEAST_LEAD, COMMON_OPENING, MISTAKES_TRIED
        ):
            match, puzzle = review_rows.read_decision(mistake.body).match, None
            if not await puzzles.has_had(database.reader, server_id, position_key(match.position)):
                puzzle = await self._ask(confirm, match)
            kept = await self._keep(puzzle, mistake.match_id)
            async with database.transaction() as db:
                await puzzles.note_tried(db, mistake)
            if kept:
                return True
        return False

    async def in_own_play(self) -> bool:
        cube = random.random() < CUBE_SHARE
        for _ in range(GAMES_TRIED):
            if await self._keep(await self._ask(find, random.getrandbits(64), cube)):
                return True
        return False

    async def _ask(self, function: Callable[..., T], *arguments: object) -> T:
        """Behind every review, unless it is awaited: then it takes its turn as a review does."""
        awaited = self._services.puzzle_searches.is_awaited(self._server_id)
        rank = time.monotonic() - self._began if awaited else math.inf
        return await self._services.engine.review(rank, function, *arguments)

    async def _keep(self, puzzle: Puzzle | None, match_id: int | None = None) -> bool:
        return puzzle is not None and await keep(self._services, self._server_id, puzzle, match_id)


async def keep(
    services: Services, server_id: int, puzzle: Puzzle, match_id: int | None = None
) -> bool:
    """False if the server has had this position before."""
    key = position_key(puzzle.match.position)
    body = json.dumps(codec.to_row(puzzle), separators=(",", ":"))
    async with services.db.transaction() as db:
        return await puzzles.add(db, server_id, key=key, body=body, match_id=match_id)
