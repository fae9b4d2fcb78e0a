"""Makes a restored backup safe to play on, before anybody can.

It is one transaction, which also clears the backup's mark. So after a kill the next start finds
either all of it done, or none.
"""

import asyncio
import logging
from dataclasses import replace
from secrets import token_bytes

from bot.app.admin import forgetting
from bot.app.core.services import Services
from bot.app.groups import group as groups
from bot.app.matches import loading
from bot.app.matches.table import SHOW_BOARD, OldBoard
from bot.app.puzzles.preparing import PREPARE_PUZZLE
from bot.app.tournaments import tournament as events
from bot.app.tournaments.announcements import News, announce
from bot.app.tournaments.fixtures import fixture as fixtures
from bot.rules.dice import commitment
from data.club import servers as server_rows
from data.club import sign_ins
from data.errors import StorageError
from data.play import groups as group_rows
from data.play import matches, tournaments
from data.play.matches import MatchRow
from data.storage import afresh, files, restores
from data.storage.database import Transaction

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
    for match_id in await afresh.open_matches(db, servers):
        await _replace_messages(db, (await loading.stored(db, match_id)).row, now)
    await afresh.replace_lots(db, servers)
    for server_id in await afresh.drop_prepared_puzzles(db, servers):
        await PREPARE_PUZZLE.schedule(db, server_id, now)
    for server_id in servers:
        # The lost history may have ended any of its sign-ins.
        await sign_ins.erase_unheard(db, server_id, since=float("inf"))
        # It may also have taken the club's page down, or a name off it.
        await server_rows.update(db, server_id, page_slug=None)
        for row in await group_rows.open_on(db, server_id):
            await _renew_group(services, db, groups.group_from(row))
        for event_id in await tournaments.unfinished(db, server_id):
            for fixture in await fixtures.fixtures_of(db, event_id):
                await _renew_fixture(db, fixture, now)
            await events.change(services, db, event_id)
            await announce(db, event_id, News.RESTORED)


async def _replace_messages(db: Transaction, row: MatchRow, now: float) -> None:
    """Has a challenge rewritten, or a board posted anew. No clock runs until that arrives."""
    if row.message_id:
        await OldBoard(row.message_id, row.id, row.channel_id, row.shown_seq, row.seq).queue(
            db, now
        )
    if row.state is None:
        return
    if row.parent_message_id and row.parent_channel_id:
        # The lost history may have written a result on the message above its thread.
        await OldBoard(row.parent_message_id, row.id, row.parent_channel_id, 0, row.seq).queue(
            db, now
        )
    await matches.update(db, row.id, message_id=None, clock_started=None)
    if not row.parked:
        await SHOW_BOARD.schedule(db, row.id, now)


async def _renew_group(services: Services, db: Transaction, group: groups.Group) -> None:
    """Gives a group's next match a new secret. Its waits start again when its board arrives."""
    secret = token_bytes(32)
    renewed = replace(group, secret=secret, secret_replaced=True, waiting_for=None)
    await groups.save(services, db, renewed)
    if group.match_id:
        await afresh.show_next_commitment(db, group.match_id, commitment(secret))


async def _renew_fixture(db: Transaction, fixture: fixtures.Fixture, now: float) -> None:
    if fixture.is_waiting:
        fixture = replace(fixture, secret=token_bytes(32)).calling(fixtures.Call.NEW_DICE)
    if fixture.is_open:
        await fixtures.save(db, fixture, now)
