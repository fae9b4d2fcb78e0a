"""Who is asking, and from where."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.app.core.parties import Party, Player, player_from
from bot.app.core.places import Where, is_chat
from bot.records.names import visible_name
from data import jobs
from data.club import players, starts
from data.storage.database import Reader, Transaction

TERMINAL = 0
"""The server ID of games played at the keyboard."""


@dataclass(frozen=True, slots=True)
class Person:
    """A Discord user, who may not be stored at all."""

    user_id: int
    name: str
    username: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", visible_name(self.name, self.username, self.user_id))

    def unstored(self) -> Player:
        """Returns this person as a player who has never played in a server."""
        return Player(user_id=self.user_id, name=self.name, username=self.username)

    async def find(self, db: Reader, server_id: int) -> Player | None:
        row = await players.find(db, server_id, self.user_id)
        return player_from(row) if row else None

    async def enrol(self, db: Transaction, server_id: int) -> Player:
        """Stores this person in a server, or brings their names there up to date.

        They take up any imported rating that was waiting for them.
        """
        row = await players.enrol(db, server_id, self.user_id, self.name, self.username)
        await self.take_up_rating(db, server_id, row.id)
        return player_from(row)

    async def take_up_rating(self, db: Transaction, server_id: int, player_id: int) -> None:
        if await starts.take_up(db, server_id, player_id, self.user_id, self.username):
            about = jobs.Subject.SERVER
            await jobs.schedule(db, starts.RECOUNT, about, server_id, 0, keep_earlier=False)


@dataclass(frozen=True, slots=True)
class Caller:
    person: Person
    server_id: int
    channel_id: int
    request_id: int | None = None
    """The same for a request that is delivered twice."""
    message_id: int | None = None
    """The public message whose button was tapped. Later messages have higher IDs."""
    server_language: str = "en"
    """A new server starts in this language: its Discord locale's, or in a chat the caller's."""
    parent_id: int | None = None
    """The channel above theirs, if they are in a public thread."""
    viewable: Iterable[int] = ()
    """The IDs of other channels that they are known to be able to view. `sight` applies them."""
    viewable_by_all_here: Iterable[int] = ()
    """The same for everyone who can read the channel that they are in."""

    @classmethod
    def on_behalf_of(cls, player: Party, where: Where) -> "Caller":
        """Returns a player as if they were asking from a channel."""
        return cls(Person(player.user_ids[0], player.name, player.username), *where)

    @property
    def user_id(self) -> int:
        return self.person.user_id

    @property
    def in_chat(self) -> bool:
        return is_chat(self.server_id)

    async def player(self, db: Reader) -> Player | None:
        return await self.person.find(db, self.server_id)
