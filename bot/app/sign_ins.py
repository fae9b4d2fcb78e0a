"""Signing in to the live board: a link that is good once, and the sign-in that it buys.

A sign-in is one person in one server. Only hashes of the secrets are kept, and links are kept in
memory alone, so that making one costs no write.
"""

import json
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import NamedTuple

from cachetools import TTLCache

from bot.app.core import sight
from bot.app.core.callers import TERMINAL, Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.parties import Player, player_from
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.rules.errors import Refusal
from data.club import players, sign_ins

LINK_SECONDS = 600
LINKS_KEPT = 50_000
LASTS_SECONDS = 7 * 86400
"""A sign-in ends this long after its person last used the bot from Discord."""
RENEW_SECONDS = 600
"""Uses that come sooner than this after the one that was stored cost no write."""

ERASE_VISITORS = JobKind("erase visitors", Subject.SERVER, at_once=1)


class _Link(NamedTuple):
    person: Person
    server_id: int
    match_id: int | None
    made_at: float


class Links:
    """Makes the links to the live board. With no `address`, the board is off."""

    def __init__(self, services: Services, address: str = "") -> None:
        self.address = address
        self.on_forgotten: Callable[[int], None] = lambda user_id: None
        """The server sets this, to close a person's pages once their erasure is stored."""
        self._now = services.now
        steady = self._now.steady
        self._unspent: TTLCache[bytes, _Link] = TTLCache(LINKS_KEPT, LINK_SECONDS, steady)
        # A list of channels can be long, so all of a person's links share the latest.
        self._channels: TTLCache[tuple[int, int], str] = TTLCache(LINKS_KEPT, LINK_SECONDS, steady)

    def make(self, caller: Caller, match_id: int | None) -> str:
        """The secret is in the fragment, which a browser sends to nobody."""
        secret = secrets.token_urlsafe(32)
        self._unspent[_hash(secret)] = _Link(caller.person, caller.server_id, match_id, self._now())
        self._channels[caller.server_id, caller.user_id] = _channels_of(caller)
        return f"{self.address}/#key={secret}" + (f"&table={match_id}" if match_id else "")

    def note_channels(self, caller: Caller) -> None:
        """Keeps an unspent link from showing a channel that its person has since lost."""
        if (whose := (caller.server_id, caller.user_id)) in self._channels:
            self._channels[whose] = _channels_of(caller)

    def is_good(self, secret: str) -> bool:
        return _hash(secret) in self._unspent

    def spend(self, secret: str) -> tuple[_Link, str]:
        """Returns the link, and the channels that its person can view."""
        if (link := self._unspent.pop(_hash(secret), None)) is None:
            raise Refusal(Cause.LINK_SPENT)
        return link, self._channels.get((link.server_id, link.person.user_id), "[]")

    def forget(self, user_id: int, server_id: int | None) -> None:
        """Ends a person's links in one server, or with None in all."""
        for digest, link in list(self._unspent.items()):
            if link.person.user_id == user_id and server_id in (None, link.server_id):
                self._unspent.pop(digest, None)
                self._channels.pop((link.server_id, user_id), None)


@dataclass(frozen=True, slots=True)
class Visitor:
    player: Player
    caller: Caller
    """It is in no channel, and views those that Discord last said it could."""


def _hash(secret: str) -> bytes:
    return sha256(secret.encode(errors="replace")).digest()


def _channels_of(caller: Caller) -> str:
    """They are sorted, so that a command from another channel is not taken for a change."""
    return json.dumps(sorted(set(json.loads(sight.viewer(caller).channel_ids))))


def _has_lapsed(services: Services, row: sign_ins.VisitorRow) -> bool:
    return row.server_id != TERMINAL and services.now() - row.heard_at >= LASTS_SECONDS


async def sign_in(services: Services, link_secret: str) -> tuple[int, str]:
    """Spends a link, and returns its server's ID with the secret of a new sign-in there."""
    if not services[Links].is_good(link_secret):
        # Anyone can ask, so a wrong secret must not make moves wait for the write lock.
        raise Refusal(Cause.LINK_SPENT)
    secret = secrets.token_urlsafe(32)
    async with services.db.transaction() as db:
        link, channels = services[Links].spend(link_secret)
        server_id, player = link.server_id, await link.person.enrol(db, link.server_id)
        known = await sign_ins.of_user(db, server_id, player.user_id)
        if known and _has_lapsed(services, known):
            await sign_ins.erase(db, player.id)
        await sign_ins.note_visitor(db, player.id, link.made_at, channels)
        await sign_ins.add(db, player.id, _hash(secret))
        if link.match_id:
            caller = Caller(link.person, server_id, -1, viewable=json.loads(channels))
            with suppress(Refusal):
                row = (await loading.stored(db, link.match_id, caller)).row
                await sign_ins.note_table(db, player.id, row.id, row.channel_id)
        if server_id != TERMINAL:
            await ERASE_VISITORS.schedule_by(db, server_id, link.made_at + LASTS_SECONDS)
    return server_id, secret


async def sign_out(services: Services, server_id: int, secret: str) -> None:
    if row := await sign_ins.by_hash(services.db.reader, server_id, _hash(secret)):
        async with services.db.transaction() as db:
            await sign_ins.remove(db, row.player_id, _hash(secret))


async def _lasting(services: Services, caller: Caller) -> sign_ins.VisitorRow | None:
    row = await sign_ins.of_user(services.db.reader, caller.server_id, caller.user_id)
    return None if row is None or _has_lapsed(services, row) else row


async def note_use(services: Services, caller: Caller, is_command: bool) -> None:
    """Renews the sign-ins of someone who has used the bot from Discord, unless they have lapsed.

    A command also says which channels they can view.
    """
    if is_command:
        services[Links].note_channels(caller)
    if (row := await _lasting(services, caller)) is None:
        return
    now, channels = services.now(), _channels_of(caller) if is_command else None
    if abs(now - row.heard_at) >= RENEW_SECONDS or channels not in (None, row.channels):
        async with services.db.transaction() as db:
            await sign_ins.renew(db, row.player_id, now, channels)


async def note_table(services: Services, caller: Caller, table: Table) -> None:
    """Lets someone who is signed in see a table that Discord has just shown them."""
    if caller.user_id in table.user_ids or (row := await _lasting(services, caller)) is None:
        return
    visit = row.player_id, table.id, table.place.channel_id
    if not await sign_ins.has_visited(services.db.reader, *visit):
        async with services.db.transaction() as db:
            await sign_ins.note_table(db, *visit)


async def erase_lapsed(services: Services, server_id: int) -> float | None:
    async with services.db.transaction() as db:
        await sign_ins.erase_unheard(db, server_id, services.now() - LASTS_SECONDS)
        earliest = await sign_ins.earliest_heard(db, server_id)
    return None if earliest is None else earliest + LASTS_SECONDS


async def visitor(services: Services, server_id: int, secret: str) -> Visitor:
    """Returns who holds this secret, if it is a sign-in to this server that still lasts."""
    db = services.db.reader
    row = await sign_ins.by_hash(db, server_id, _hash(secret))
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
    if not (is_own or await sign_ins.has_visited(db, who.player.id, table.id, channel_id)):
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
    caller = await seated_at(services, who, table)
    table.require_moves()
    return who, caller, table
