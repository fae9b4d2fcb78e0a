"""A Discord server, and the shards that servers are spread over.

A chat, which is a direct or group message, counts as a server with one channel. `is_chat` tells
one by its ID.
"""

from typing import NamedTuple

from data.club import servers
from data.club.servers import ServerRow, shard_key
from data.club.servers import is_chat as is_chat
from data.storage.database import Reader


class Server(NamedTuple):
    id: int
    language: str = "en"
    threads: bool = False
    """Whether each match gets a thread."""
    season: int = 1

    @classmethod
    def from_row(cls, row: ServerRow, unless_chosen: str = "en") -> "Server":
        return cls(row.id, row.language or unless_chosen, bool(row.threads), row.season)

    @classmethod
    async def load(cls, db: Reader, server_id: int, unless_chosen: str = "en") -> "Server":
        return cls.from_row(await servers.get(db, server_id), unless_chosen)

    def spoken_to(self, locale: str | None) -> str:
        """Returns the language for someone who has chosen none, and whose device has `locale`.

        Nobody can set Discord to Galician, so a server in Galician wins over the locale. A chat's
        language is only one person's choice, and does not.
        """
        return locale if locale and (self.language != "gl" or is_chat(self.id)) else self.language


class Where(NamedTuple):
    """A channel or a thread."""

    server_id: int
    channel_id: int

    @classmethod
    def of(cls, guild_id: int | None, channel_id: int) -> "Where":
        """Returns the place that Discord's IDs name. With no guild, it is a chat."""
        return cls(guild_id or -channel_id, channel_id)

    @property
    def is_chat(self) -> bool:
        return is_chat(self.server_id)


class Link(NamedTuple):
    """A link points to a message, or else to its channel."""

    where: Where
    message_id: int | None = None


class Shards(NamedTuple):
    """Some of Discord's shards, and so the servers on them."""

    total: int
    ids: tuple[int, ...]

    def have(self, server_id: int) -> bool:
        """Returns whether a server is on these shards. The terminal's server is on none."""
        return server_id != 0 and shard_key(server_id) % self.total in self.ids
