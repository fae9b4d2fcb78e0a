"""What every use case works with, and who is asking."""

import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data import players
from data.database import Connection, Database
from data.players import Player

TERMINAL = 0
"""The server ID of games played at the keyboard."""


class Club:
    def __init__(self, db: Database, now: Callable[[], float]) -> None:
        self.db = db
        self.now = now
        self.engine = Engine()
        self.reviews = ReviewQueue(self.engine)

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, now: Callable[[], float] = time.time) -> AsyncIterator["Club"]:
        async with Database.open(path) as db:
            club = cls(db, now)
            try:
                yield club
            finally:
                await club.engine.close()


@dataclass(frozen=True, slots=True)
class Person:
    user_id: int
    name: str
    username: str

    def stranger(self) -> Player:
        """How someone looks who has no row in a server."""
        return Player(0, self.user_id, self.name, self.username)

    async def enrol(self, db: Connection, server_id: int) -> Player:
        return await players.enrol(db, server_id, self.user_id, self.name, self.username)


@dataclass(frozen=True, slots=True)
class Caller:
    person: Person
    server_id: int
    channel_id: int
    request_id: int | None = None
    """The same for a request that is delivered twice."""
    message_id: int | None = None
    """The public message whose button was tapped. Later messages have higher IDs."""

    async def player(self, db: Connection) -> Player | None:
        return await players.find(db, self.server_id, self.person.user_id)
