"""What every use case works with, and who is asking."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from data import players
from data.database import Connection, Database
from data.players import Player


@dataclass(frozen=True, slots=True)
class Club:
    db: Database
    now: Callable[[], float] = time.time
    new_secret: Callable[[], bytes] = field(default=lambda: secrets.token_bytes(32))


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
