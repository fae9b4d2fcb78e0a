"""What a person and a server have chosen."""

from base64 import b32encode
from dataclasses import asdict, replace
from secrets import token_bytes
from typing import Any

from bot.app.core.callers import Caller
from bot.app.core.parties import Player
from bot.app.core.places import Server
from bot.app.core.services import Services
from data.club import players, servers, starts
from data.storage.database import Transaction


async def of_person(services: Services, caller: Caller) -> Player:
    """Returns a person's settings, or the defaults if they are unknown. It stores nothing."""
    return await caller.player(services.db.reader) or caller.person.unstored()


async def refresh_name(services: Services, caller: Caller) -> None:
    """Brings a stored person's names up to date. Anyone else is stored only if a rating waits."""
    person, stored = caller.person, await caller.player(services.db.reader)
    if stored is None:
        waiting_in = await starts.waiting_in(services.db.reader, person.user_id, person.username)
        if caller.server_id in waiting_in:
            async with services.db.transaction() as db:
                await person.enrol(db, caller.server_id)
    elif (stored.name, stored.username) != (person.name, person.username):
        async with services.db.transaction() as db:
            await players.rename(db, caller.server_id, person.user_id, person.name, person.username)
            await person.take_up_rating(db, caller.server_id, stored.id)


async def change_own(services: Services, caller: Caller, **changes: Any) -> None:
    """Changes the caller's settings. `changes` are fields of Settings."""
    async with services.db.transaction() as db:
        player = await caller.person.enrol(db, caller.server_id)
        await players.update(db, player.id, **asdict(replace(player.settings, **changes)))
        if caller.in_chat and "language" in changes:
            await settle_server(db, caller)


async def of_server(services: Services, caller: Caller) -> Server:
    return await Server.load(services.db.reader, caller.server_id, caller.server_language)


async def settle_server(db: Transaction, caller: Caller) -> Server:
    """Returns the server, with a language stored for what the bot will post there unprompted.

    A chat has no manager to choose one. It takes a language that one of its people has chosen, or
    else the caller's locale. A request from the live board has no locale, and changes nothing.
    """
    if caller.in_chat and caller.request_id:
        chosen = await players.chosen_language(db, caller.server_id, caller.user_id)
        await servers.update(db, caller.server_id, language=chosen or caller.server_language)
    row = await servers.get(db, caller.server_id)
    if not row.language:
        await servers.update(db, caller.server_id, language=caller.server_language)
    return Server.from_row(row, caller.server_language)


async def change_server(services: Services, caller: Caller, **changes: Any) -> None:
    """Changes the server's settings. `changes` are fields of Server."""
    async with services.db.transaction() as db:
        server = (await settle_server(db, caller))._replace(**changes)
        await servers.update(db, server.id, language=server.language, threads=server.threads)


async def publish_page(services: Services, caller: Caller) -> str:
    """Turns the club's page on if it is off, and returns the slug in its address."""
    async with services.db.transaction() as db:
        await settle_server(db, caller)
        slug = await servers.page_slug(db, caller.server_id)
        slug = slug or b32encode(token_bytes(10)).decode().lower()
        await servers.update(db, caller.server_id, page_slug=slug)
    return slug


async def withdraw_page(services: Services, caller: Caller) -> None:
    async with services.db.transaction() as db:
        await servers.update(db, caller.server_id, page_slug=None)
