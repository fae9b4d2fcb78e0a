"""Erasing a person for good, while their opponents' records stay whole.

Each erasure is listed in the ledger, and the database notes the date of the last that it has
applied. A restored backup notes an earlier date, so the erasures since are applied again.
"""

import asyncio
import logging
from datetime import datetime

from bot.app.admin import holidays
from bot.app.core.callers import Caller
from bot.app.core.ledger import hash_of, last_forgotten
from bot.app.core.services import Services
from bot.app.groups import kinds as groups
from bot.app.matches import lifecycle, loading
from bot.app.matches.challenges.challenge import challenges_of, close
from bot.app.matches.table import Status
from bot.app.ranking.fair_play import UNRATED_AFTER_FORGETTING
from bot.app.sign_ins import Links
from bot.app.tournaments import entering
from bot.app.tournaments.reports import reporting
from bot.rules.events import Ending
from data.club import players, standings, starts, traces
from data.play import matches
from data.storage import afresh, notes
from data.storage.database import Reader, Transaction
from data.storage.restores import FORGOTTEN_UNTIL, TO_FORGET, date_of, to_forget

_UNLISTED = "forgotten, to be listed"

logger = logging.getLogger(__name__)


async def known_elsewhere(services: Services, caller: Caller) -> bool:
    known = await players.of_user(services.db.reader, caller.user_id)
    waiting = await starts.waiting_in(services.db.reader, caller.user_id, caller.person.username)
    return any(server_id != caller.server_id for server_id in (*known, *waiting))


async def forget(services: Services, caller: Caller, everywhere: bool) -> None:
    """Erases a person. The results of the matches that this ends go to their own channels."""
    try:
        key = await asyncio.to_thread(services.ledger.key)
    except OSError as error:
        logger.error("a restore would undo a /forget, since it cannot be listed: %s", error)
        key = None
    async with services.db.transaction() as db:
        now, scope = services.now(), None if everywhere else caller.server_id
        # Someone who is not stored may still hold a link.
        services[Links].forget(caller.user_id, scope)
        known = await players.of_user(db, caller.user_id)
        erased = {s: player for s, player in known.items() if everywhere or s == caller.server_id}
        for server_id, player_id in erased.items():
            await _erase(services, db, server_id, caller.user_id, player_id, now)
        was_imported = await _erase_waiting(db, caller, everywhere)
        for player_id in erased.values():
            was_imported |= await starts.has_any(db, player_id)
        if key and (erased or was_imported):
            await _queue_for_ledger(db, hash_of(key, scope, caller.user_id), now)
        # A backup may hold a rating that waits under their username alone.
        if key and was_imported:
            await _queue_for_ledger(db, hash_of(key, scope, f"@{caller.person.username}"), now)
    services[Links].on_forgotten(caller.user_id)
    await write_ledger(services)


async def _erase(
    services: Services, db: Transaction, server_id: int, user_id: int, player_id: int, at: float
) -> None:
    now = services.now()
    # Without the unrated day, a friend could lose, start again at 1500 and lose again.
    unrated = {"ends_at": min(at, now) + UNRATED_AFTER_FORGETTING}
    for rule in [unrated, *await traces.binding(db, player_id, now)]:
        await traces.leave(db, server_id, user_id, **rule)
    for challenge in await challenges_of(db, player_id):
        await close(db, challenge, Status.WITHDRAWN, now)
    await reporting.forget(services, db, player_id)
    await entering.forget(services, db, player_id)
    await groups.forget(services, db, player_id)
    for table in loading.readable(await matches.open_of(db, player_id)):
        seat = table.seat_of_party(player_id)
        await lifecycle.forfeit(services, db, table, seat, Ending.LEFT)
    await holidays.forget(db, server_id, user_id, player_id, now)
    await players.erase(db, player_id)
    await standings.unlist(db, player_id)


async def _erase_waiting(db: Transaction, caller: Caller, everywhere: bool) -> bool:
    """Deletes the imported ratings that wait for a person, and returns whether there were any."""
    who = caller.user_id, caller.person.username
    found = [s for s in await starts.waiting_in(db, *who) if everywhere or s == caller.server_id]
    for server_id in found:
        db.leave_no_trace()
        await starts.drop_waiting(db, server_id, *who)
    return bool(found)


async def _queue_for_ledger(db: Transaction, digest: str, now: float) -> None:
    """The entry is stored with the erasure, so a kill cannot leave one without the other."""
    if last := await notes.get(db, FORGOTTEN_UNTIL):
        # The dates must rise, even if the clock has been put back.
        now = max(now, _moment(last) + 0.001)
    await notes.put(db, FORGOTTEN_UNTIL, date_of(now))
    await notes.put(db, _UNLISTED, "\n".join([*await _unlisted(db), f"{date_of(now)} {digest}"]))


async def _unlisted(db: Reader) -> list[str]:
    return (await notes.get(db, _UNLISTED) or "").splitlines()


async def write_ledger(services: Services) -> None:
    """Lists the erasures that are waiting. After a failure they wait for the next try."""
    if entries := await _unlisted(services.db.reader):
        try:
            await asyncio.to_thread(services.ledger.add_forgotten, entries)
        except OSError as error:
            logger.error("a restore would undo a /forget that is not yet listed: %s", error)
            return
        async with services.db.transaction() as db:
            left = [entry for entry in await _unlisted(db) if entry not in entries]
            await notes.put(db, _UNLISTED, "\n".join(left))


async def is_behind(db: Reader, listed: dict[str, str]) -> bool:
    """Returns whether the ledger lists an erasure that this database has not applied."""
    return max(listed.values(), default="") > (await notes.get(db, FORGOTTEN_UNTIL) or "")


async def catch_up(services: Services, db: Transaction, key: bytes, listed: dict[str, str]) -> None:
    """Applies those erasures. Whoever came back after an earlier one is left alone."""
    applied = await notes.get(db, FORGOTTEN_UNTIL) or ""
    for server_id, user_id, player_id in await afresh.people(db):
        if (date := last_forgotten(key, listed, server_id, user_id)) > applied:
            await _erase(services, db, server_id, user_id, player_id, _moment(date))
    for server_id, waiting_id, username in await starts.all_waiting(db):
        names: tuple[int | str, ...] = waiting_id or 0, f"@{username or ''}"
        if any(last_forgotten(key, listed, server_id, name) > applied for name in names):
            await starts.drop_waiting(db, server_id, waiting_id, username)
    await notes.put(db, FORGOTTEN_UNTIL, max(applied, *listed.values()))


async def catch_up_arrivals(services: Services, db: Transaction) -> None:
    """Erases the people whom `servers copy` or `servers move` found to have been forgotten."""
    for server_id, who, date in await to_forget(db):
        db.leave_no_trace()
        if isinstance(who, str):
            await starts.drop_waiting(db, server_id, None, who.removeprefix("@"))
            continue
        await starts.drop_waiting(db, server_id, who, None)
        if player_id := (await players.of_user(db, who)).get(server_id):
            await _erase(services, db, server_id, who, player_id, _moment(date))
    await notes.remove(db, TO_FORGET)


def _moment(date: str) -> float:
    return datetime.fromisoformat(date).timestamp()
