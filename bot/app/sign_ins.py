"""Signing in to the live board: a link that is good once, and the sign-in that it buys.

A sign-in is one person in one server. Only hashes of the secrets are kept, and links are kept in
memory alone, so that making one costs no write.
"""

import json
import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.core import sight
from bot.app.core.callers import TERMINAL, Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Player, player_from
from bot.app.core.services import Services
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.rules.errors import Refusal
from data.club import players, sign_ins

LINK_SECONDS = 600
LINKS_KEPT = 20_000
LASTS_SECONDS = 7 * 86400
"""A sign-in ends this long after its person last used the bot from Discord."""


class _Link(NamedTuple):
    person: Person
    server_id: int
    channels: str
    match_id: int | None
    made_at: float


class Links:
    """Makes the links to the live board. With no `address`, the board is off."""

    def __init__(self, services: Services, address: str = "") -> None:
        self.address = address
        self._now = services.now
        self._unspent: TTLCache[bytes, _Link] = TTLCache(LINKS_KEPT, LINK_SECONDS, self._now.steady)

    def make(self, caller: Caller, match_id: int | None) -> str:
        """The secret is in the fragment, which a browser sends to nobody."""
        secret, channels = secrets.token_urlsafe(32), sight.viewer(caller).channel_ids
        link = _Link(caller.person, caller.server_id, channels, match_id, self._now())
        self._unspent[_hash(secret)] = link
        return f"{self.address}/#key={secret}" + (f"&table={match_id}" if match_id else "")

    def spend(self, secret: str) -> _Link:
        if (link := self._unspent.pop(_hash(secret), None)) is None:
            raise Refusal(Cause.LINK_SPENT)
        return link

    def forget(self, server_id: int, user_id: int) -> None:
        for digest, link in list(self._unspent.items()):
            if (link.server_id, link.person.user_id) == (server_id, user_id):
                self._unspent.pop(digest, None)


@dataclass(frozen=True, slots=True)
class Visitor:
    player: Player
    caller: Caller
    """It is in no channel, and views those that Discord last said it could."""


def _hash(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()


def _has_lapsed(services: Services, row: sign_ins.VisitorRow) -> bool:
    return row.server_id != TERMINAL and services.now() - row.heard_at > LASTS_SECONDS


async def sign_in(services: Services, link_secret: str) -> tuple[int, str]:
    """Spends a link, and returns its server's ID with the secret of a new sign-in there."""
    secret = secrets.token_urlsafe(32)
    async with services.db.transaction() as db:
        link = services[Links].spend(link_secret)
        player = await link.person.enrol(db, link.server_id)
        known = await sign_ins.of_user(db, link.server_id, player.user_id)
        if known and _has_lapsed(services, known):
            await sign_ins.erase(db, player.id)
        await sign_ins.note_visitor(db, player.id, link.made_at, link.channels)
        await sign_ins.add(db, player.id, _hash(secret))
        if link.match_id:
            await sign_ins.note_table(db, player.id, link.match_id)
    return link.server_id, secret


async def sign_out(services: Services, secret: str) -> None:
    async with services.db.transaction() as db:
        await sign_ins.remove(db, _hash(secret))


async def visitor(services: Services, server_id: int, secret: str) -> Visitor:
    """Returns who holds this secret, if it is a sign-in to this server that still lasts."""
    db = services.db.reader
    row = await sign_ins.by_hash(db, _hash(secret))
    found = await players.get(db, server_id, row.player_id) if row else None
    if row is None or found is None or found.user_id is None or _has_lapsed(services, row):
        raise Refusal(Cause.SIGNED_OUT)
    player = player_from(found)
    person = Person(player.user_id, player.name, player.username)
    return Visitor(player, Caller(person, server_id, -1, viewable=json.loads(row.channels)))


async def seated_at(services: Services, who: Visitor, table: Table) -> Caller:
    """Returns the visitor as a caller in the table's channel, provided that they may see it."""
    db, caller, channel_id = services.db.reader, who.caller, table.place.channel_id
    if table.server.id != caller.server_id:
        raise Refusal(Cause.SIGNED_OUT)
    is_own = caller.user_id in table.user_ids
    if not (is_own or await sign_ins.has_visited(db, who.player.id, table.id)):
        await sight.require(db, caller, "matches", table.id, channel_id)
    return replace(caller, channel_id=channel_id)


async def at_table(
    services: Services, secrets_held: dict[int, str], match_id: int
) -> tuple[Visitor, Caller, Table]:
    """Finds a table for a browser that holds these sign-ins, by their servers' IDs.

    A table that does not exist is refused as another server's is, so that neither tells anything.
    """
    try:
        table = await loading.load(services.db.reader, match_id)
    except Refusal:
        raise Refusal(Cause.SIGNED_OUT) from None
    who = await visitor(services, table.server.id, secrets_held.get(table.server.id, ""))
    return who, await seated_at(services, who, table), table
