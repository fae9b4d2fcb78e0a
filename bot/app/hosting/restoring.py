"""Makes a restored backup safe to play on, before anybody can.

It is one transaction, which also clears the backup's mark. So after a kill the next start finds
either all of it done, or none.
"""

import asyncio
import logging
from dataclasses import replace
from secrets import token_bytes

from bot.app.groups import group as groups
from bot.app.servers import forgetting
from bot.app.services import Services
from bot.app.tournaments import tournament as events
from bot.app.tournaments.announcements import News, announce
from bot.app.tournaments.fixtures import fixture as fixtures
from bot.rules.dice import commitment
from data import afresh, files, restores
from data.database import Transaction
from data.errors import StorageError

logger = logging.getLogger(__name__)


async def make_safe(services: Services) -> None:
    """Runs at every start, and does little unless the database is older than its ledger.

    Raises StorageError.
    """
    reader, ledger = services.db.reader, services.ledger
    restored = await restores.pending(reader)
    await forgetting.write_ledger(services)
    try:
        with files.explaining(ledger.folder):
            listed = await asyncio.to_thread(ledger.forgotten)
            behind = await forgetting.is_behind(reader, listed)
            key = await asyncio.to_thread(ledger.key) if behind else None
            in_use = await afresh.highest_range(reader)
            if restored:
                in_use = max(in_use, await asyncio.to_thread(ledger.highest_range)) + 1
            await asyncio.to_thread(ledger.note_range, in_use)
    except StorageError as error:
        # Trouble with the backups' folder stops no play, unless it would bring people back.
        if restored:
            raise
        logger.error("the ledger beside the backups cannot be used: %s", error)
        key = None
    if restored or key or await restores.to_forget(reader):
        async with services.db.transaction() as db:
            # Another process on this database may have got here first.
            restored = restored and await restores.pending(db)
            if restored:
                await afresh.count_from_range(db, in_use)
            if key:
                await forgetting.catch_up(services, db, key, listed)
            await forgetting.catch_up_arrivals(services, db)
            if restored:
                await _start_afresh(services, db)
                await restores.settle(db)
                logger.info("the database is a restored backup, so its open matches get new dice")


async def _start_afresh(services: Services, db: Transaction) -> None:
    now, servers = services.now(), await restores.servers(db)
    await afresh.replace_match_secrets(db, servers)
    await afresh.show_matches(db, servers, now)
    await afresh.replace_lots(db, servers)
    await afresh.drop_prepared_puzzles(db, servers, now)
    for group_id in await afresh.open_groups(db, servers):
        await _renew_group(db, await groups.load(db, group_id), now)
    for event_id in await afresh.open_events(db, servers):
        for fixture in await fixtures.fixtures_of(db, event_id):
            await _renew_fixture(db, fixture, now)
        await events.change(services, db, event_id)
        await announce(db, event_id, News.RESTORED)


async def _renew_group(db: Transaction, group: groups.Group, now: float) -> None:
    """Its next match gets a new secret, and its waits start again when its board arrives."""
    secret = token_bytes(32)
    renewed = replace(group, secret=secret, secret_replaced=True, waiting_for=None)
    await groups.save(db, renewed, now)
    if group.match_id:
        await afresh.show_next_commitment(db, group.match_id, commitment(secret))


async def _renew_fixture(db: Transaction, fixture: fixtures.Fixture, now: float) -> None:
    if fixture.is_waiting:
        fixture = replace(fixture, secret=token_bytes(32)).calling(fixtures.Call.NEW_DICE)
    if fixture.is_open:
        await fixtures.save(db, fixture, now)
