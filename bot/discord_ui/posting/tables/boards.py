"""Keeps each match's one live message showing its latest board."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from bot.app.callers import Caller
from bot.app.matches import alarms, new_dice
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery import old_messages, receipts, updates
from bot.app.matches.delivery.receipts import Receipt
from bot.app.matches.delivery.updates import Update
from bot.app.matches.table import BoardRef, Table
from bot.app.recent import Recent
from bot.app.servers.server import Where
from bot.app.services import Services
from bot.discord_ui.interactions.replies import Reply
from bot.discord_ui.posting.own_messages import OwnMessages
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.posting.tables.old_boards import OldBoards
from bot.discord_ui.posting.tables.parking import Parking
from bot.discord_ui.posting.tables.sending import Sending
from bot.discord_ui.posting.tables.showing import showing_of
from bot.discord_ui.send_errors import SEND_ERRORS, NotPosted, describe
from data.errors import StorageError

BOARDS_KEPT = 2000

logger = logging.getLogger(__name__)


class Boards:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster
        self.messages = OwnMessages(poster)
        self.old = OldBoards(services, poster, self.messages)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._lobby_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        # For each match, its latest moment to be sent, and an ID from just before it could be seen.
        self._sent: Recent[int, tuple[BoardRef, asyncio.Future[int | None]]] = Recent(BOARDS_KEPT)
        # Boards that are posted but not yet noted in the database. They must not be posted again.
        self._receipts: dict[int, Receipt] = {}
        self._noting = asyncio.Lock()
        self._parking = Parking(services, poster)

    def lock(self, match_id: int) -> asyncio.Lock:
        """Held while a match's board is being sent or edited."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    def lobby_lock(self, group_id: int) -> asyncio.Lock:
        """Held while a lobby is being edited or started, so that no late edit brings it back."""
        return self._lobby_locks.setdefault(group_id, asyncio.Lock())

    async def could_see(self, table: Table, caller: Caller) -> bool:
        """Whether a board showed this moment of the match before the caller sent their request."""
        ref, arrival = self._sent.get(table.id, (None, None))
        if ref != table.ref or arrival is None:
            return table.delivery.shown_seq == table.seq
        # A player can see a board before we hear that it has arrived. Discord's IDs rise with time.
        shown_from = await asyncio.shield(arrival)
        return shown_from is not None and shown_from < (caller.request_id or 0)

    async def show(self, table: Table, reply: Reply | None = None, afresh: bool = False) -> None:
        """Bring the channel up to date if it is behind, or post the board `afresh` anyway."""
        await self._show(table, reply, afresh, redraw=False)

    async def redraw(self, table: Table, reply: Reply | None = None) -> None:
        """Show the same moment again, as with another draft or another ballot."""
        await self._show(table, reply, afresh=False, redraw=True)

    async def attend(self, can_hear: Callable[[int], Awaitable[bool]], match_id: int) -> None:
        """Do what has come due for a match, and show what came of it."""
        if due := await alarms.do_due_work(self._services, match_id, can_hear):
            table, notice = due
            quiet = notice is Notice.QUIET
            await self._show(table, None, bool(notice) and not quiet, quiet, notice)

    async def delete_if_stray(self, tapped: BoardRef, where: Where, message_id: int) -> None:
        """For a message with a match's buttons, one of which has just been refused as old."""
        async with self.lock(tapped.match_id):
            if await old_messages.is_stray(self._services, tapped, where, message_id):
                with suppress(NotPosted):
                    await self.messages.delete(where, message_id)

    async def _show(
        self,
        table: Table,
        reply: Reply | None,
        afresh: bool,
        redraw: bool,
        notice: Notice | None = None,
    ) -> None:
        async with self.lock(table.id):
            await self._note(table.id)
            update = await updates.latest(self._services, table)
            behind = update.table.delivery.post_at is not None and table.id not in self._receipts
            # What a group table shows can change while its match does not.
            overtaken = (
                update.table.ref != table.ref and (redraw or notice) and not table.terms.group
            )
            if overtaken or not (behind or afresh or redraw):
                if reply:
                    await reply.acknowledge()
                return
            table = update.table
            if reply is None and await self._parking.store_owed(table):
                return
            showing = await showing_of(self._services, update, notice, asked_for=reply is not None)
            lasting = await self.old.lasting_form(update)
            announced = partial(new_dice.announced, self._services, table)
            sending = Sending(
                self._poster, self.messages, update, reply, showing, notice, lasting, announced
            )
            message_id = await self._send(sending, afresh)
            if message_id is None:
                return
            self._parking.forget(table)
            if showing.delivered:
                with suppress(StorageError):
                    await showing.delivered()
            receipt = Receipt(update, message_id, pinged=bool(showing.to_ping))
            if behind or table.delivery.parked or message_id != table.delivery.message_id:
                self._receipts[table.id] = receipt
                await self._note(table.id)
            if notice:
                await alarms.notified(self._services, table, notice)
        if receipt.replaced and sending.rewrote_old:
            self.old.done(receipt.replaced)
        elif receipt.replaced:
            await self.old.tidy(table.server.id, receipt.replaced, lasting)

    async def _send(self, sending: Sending, afresh: bool) -> int | None:
        """The ID of the message that shows the board, or None when it could not be sent."""
        table, message_id = sending.update.table, None
        arrival: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        if sending.update.unshown:
            self._sent[table.id] = table.ref, arrival
        changes = self._poster.permission_changes[table.server.id]
        try:
            message_id = await sending.send(afresh)
        except NotPosted as failure:
            await self._not_posted(sending, failure, changes)
        except SEND_ERRORS as error:
            self._poster.traffic.failed(error)
            logger.warning("match %d: its board was not posted: %s", table.id, describe(error))
            await self._postpone(sending.update)
        finally:
            arrival.set_result(message_id and max(message_id, sending.request_id))
        return message_id

    async def _not_posted(self, sending: Sending, failure: NotPosted, changes: int) -> None:
        update, notice = sending.update, sending.notice
        if notice is None and failure.permanent:
            await self._parking.refused(update.table, changes)
        elif notice is None:
            await self._postpone(update)
        elif failure.channel_closed:
            await self._parking.park(update.table, changes, charge=False)
        elif failure.permanent:
            # The board is there and commands still work, so the clock runs on unannounced.
            # A quiet notice would come round again, and be refused again.
            last = Notice.TURN if notice is Notice.QUIET else notice
            await alarms.notified(self._services, update.table, last)

    async def _note(self, match_id: int) -> None:
        """Store this match's receipt, unless another match's transaction has already taken it."""
        if match_id not in self._receipts:
            return
        async with self._noting:
            try:
                if match_id in self._receipts:
                    await receipts.shown(self._services, self._receipts)
            except StorageError as error:
                logger.warning("match %d: its board is posted but not noted: %s", match_id, error)

    async def _postpone(self, update: Update) -> None:
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await receipts.postpone(self._services, update)
            self._parking.forget(update.table)
