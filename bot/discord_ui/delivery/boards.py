"""Keeps each match's one live message showing its latest board."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.jobs.runner import STOP_SECONDS, finish
from bot.app.matches.clocks import Notice
from bot.app.matches.delivery import old_messages, pacing, receipts, showing, updates
from bot.app.matches.delivery.receipts import Receipt
from bot.app.matches.delivery.showing import BOTH_SIDES, Showing, Sightings
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import BoardRef, Parked, Table
from bot.discord_ui.delivery.lagging import Lagging
from bot.discord_ui.delivery.old_boards import OldBoards
from bot.discord_ui.delivery.parking import Parking
from bot.discord_ui.delivery.sending import Sending
from bot.discord_ui.transport.own_messages import OwnMessages
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.discord_ui.transport.send_errors import SEND_ERRORS, NotPosted, describe
from bot.rules.errors import Refusal
from data.errors import StorageError

LOOK_AGAIN_SECONDS = 1

_Show = Callable[[int], Awaitable[object]]

logger = logging.getLogger(__name__)


class Boards:
    def __init__(self, services: Services, poster: Poster, messages: OwnMessages) -> None:
        self._services = services
        self._poster = poster
        self.messages = messages
        self.old = OldBoards(services, poster, messages)
        self.tasks: set[asyncio.Task[None]] = set()
        """Those that are showing a change which no request has shown."""
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._unshown: dict[asyncio.Task[Any] | None, set[int]] = {}
        # These boards are posted but not yet noted in the database. They must not be posted again.
        self._receipts: dict[int, Receipt] = {}
        self._noting = asyncio.Lock()
        self._parking = Parking(services, poster)
        self._lagging = Lagging(services.now.steady, poster.traffic)

    def lock(self, match_id: int) -> asyncio.Lock:
        """It is held while a match's board is being sent or edited."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    def changed(self, match_id: int) -> None:
        """Shows a change from the feed once the task that made it ends, unless that task has.

        So a request has the first chance to answer with the board, which costs none of Discord's
        allowance, and a move and the computer's answer make one board.
        """
        task = asyncio.current_task()
        if task and task not in self._unshown:
            task.add_done_callback(self._show_the_rest)
        self._unshown.setdefault(task, set()).add(match_id)

    async def show(self, table: Table, reply: Reply | None = None, afresh: bool = False) -> None:
        """Brings the channel up to date if it is behind, or posts the board `afresh` anyway."""
        await self._show(table, reply, afresh, redraw=False)

    async def redraw(self, table: Table, reply: Reply | None = None) -> None:
        """Shows the same moment again, as with another draft."""
        await self._show(table, reply, afresh=False, redraw=True)

    async def catch_up(self, services: Services, match_id: int) -> float:
        """Runs SHOW_BOARD. The board's receipt ends that job, and so does parking the match."""
        wait = 0 if self.lock(match_id).locked() else await self._show_or_hold(match_id)
        return services.now() + max(wait, LOOK_AGAIN_SECONDS)

    async def catch_up_through(self, reply: Reply, table: Table) -> bool:
        """Shows what a channel has missed, where only an interaction can. Says if there was any."""
        if self._poster.reaches(reply.where) or not pacing.has_missed(table):
            return False
        await self.show(table, reply)
        return True

    def stop_lagging(self, where: Where) -> None:
        """Brings a channel's lagging boards up to date, since somebody there has been misled."""
        for match_id in self._lagging.held_in(where):
            self._start(match_id, self._show_latest)

    async def delete_if_stray(self, tapped: BoardRef, where: Where, message_id: int) -> None:
        """Deletes a copy of a board that a kill left behind, once a tap on it has been refused."""
        async with self.lock(tapped.match_id):
            if await old_messages.is_stray(self._services, tapped, where, message_id):
                with suppress(NotPosted):
                    await self.messages.delete(where, message_id)

    async def close(self) -> None:
        await finish(self.tasks, within=STOP_SECONDS)
        # This only spares a little work at the next start.
        with suppress(StorageError):
            await receipts.shown(self._services, self._receipts, self.old.done)

    def _show_the_rest(self, ended: asyncio.Task[Any]) -> None:
        for match_id in self._unshown.pop(ended):
            if not ended.cancelled():
                self._start(match_id, self._show_or_hold)

    def _start(self, match_id: int, show: _Show) -> None:
        task = asyncio.create_task(self._show_unasked(match_id, show))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _show_latest(self, match_id: int) -> None:
        await self.show(await open_games.numbered(self._services, match_id))

    async def _show_or_hold(self, match_id: int) -> float:
        """Shows a board unless it may lag. Returns the seconds until it is next worth a look."""
        table = await open_games.numbered(self._services, match_id)
        is_parked = table.delivery.parked is Parked.REFUSED and not table.match.over
        if is_parked and not self._poster.is_worth_trying(table.place.where):
            # Play is going on elsewhere, and the channel would only refuse again.
            if table.delivery.behind is not None:
                await self._parking.park(table, self._poster.permission_changes[table.server.id])
            return 0
        if not await pacing.may_lag(self._services, table):
            await self.show(table)
            return 0
        self._lagging.hold(table)
        wait = self._lagging.seconds_to_wait(match_id)
        if not wait and match_id not in self._lagging.queued:
            self._lagging.queued.add(match_id)
            self._start(match_id, self._follow)
        return wait or pacing.FOLLOW_SECONDS

    async def _follow(self, match_id: int) -> None:
        async with self._lagging.turn(match_id):
            if not self._lagging.seconds_to_wait(match_id):
                await self._show_latest(match_id)

    async def _show_unasked(self, match_id: int, show: _Show) -> None:
        """After a failure the match is still behind, and its job tries again."""
        try:
            await show(match_id)
        except (Refusal, StorageError) as error:
            logger.warning("match %d: its change was not shown: %r", match_id, error)
        except Exception:
            logger.exception("match %d: its change could not be shown", match_id)

    async def _show(self, seen: Table, reply: Reply | None, afresh: bool, redraw: bool) -> None:
        services = self._services
        self._unshown.get(asyncio.current_task(), set()).discard(seen.id)
        async with self.lock(seen.id):
            await self._note(seen.id)
            table = await open_games.latest(services, seen)
            if reply and reply.where != table.place.where:
                # The game was played from another channel, where its board does not belong.
                await reply.acknowledge()
                reply = None
            is_noted = table.id not in self._receipts
            has_missed = reply is not None and pacing.has_missed(table)
            behind = (table.delivery.behind is not None or has_missed) and is_noted
            unasked = is_noted and not (reply or behind or afresh or redraw)
            notice = updates.notice_due(services, table) if unasked else None
            if (redraw and table.ref != seen.ref) or not (behind or afresh or redraw or notice):
                if reply:
                    await reply.acknowledge()
                return
            if reply is None and await self._parking.store_waiting(table):
                return
            shown = await self._read(table, notice, asked_for=reply is not None)
            behind = behind or shown.update.table.ref != table.ref
            lasting = await self.old.lasting_form(shown.update)
            announced = partial(receipts.new_dice_announced, services, table)
            sending = Sending(self._poster, self.messages, shown, reply, lasting, announced)
            message_id = await self._send(sending, afresh or notice not in (None, Notice.QUIET))
            if message_id is None:
                return
            self._parking.forget(table)
            receipt = Receipt(shown, message_id)
            if behind or notice or table.delivery.parked or message_id != table.delivery.message_id:
                self._receipts[table.id] = receipt
                await self._note(table.id)
        if receipt.replaced and sending.rewrote_old:
            self.old.done.append(receipt.replaced)
        elif receipt.replaced:
            await self.old.tidy(table.server.id, receipt.replaced, lasting)

    async def _read(self, table: Table, notice: Notice | None, asked_for: bool) -> Showing:
        """Reads what to show of this moment, or of a later one that has overtaken it."""
        services = self._services
        update = await updates.update_for(services, table, notice=notice)
        shown = await showing.of(services, update, asked_for)
        if await showing.is_overtaken(services, table):
            return await self._read(await open_games.latest(services, table), None, asked_for)
        return shown

    async def _send(self, sending: Sending, afresh: bool) -> int | None:
        """Returns the ID of the message that shows the board, or None if it could not be sent."""
        table, sightings = sending.update.table, self._services[Sightings]
        changes = self._poster.permission_changes[table.server.id]
        self._lagging.sent(table.id)
        try:
            with sightings.sending(table.ref):
                message_id = await sending.send(afresh)
                if sending.update.unshown:
                    # Discord's IDs rise with time, those of messages and of requests alike.
                    filled_at = sending.reply.filled_at if sending.reply else 0
                    shown_at = max(message_id, sending.request_id, filled_at)
                    sightings.note(table.ref, BOTH_SIDES, shown_at)
            return message_id
        except NotPosted as failure:
            await self._not_posted(sending.update, failure, changes)
        except SEND_ERRORS as error:
            logger.warning("match %d: its board was not posted: %s", table.id, describe(error))
            await self._postpone(sending.update)
        return None

    async def _not_posted(self, update: Update, failure: NotPosted, changes: int) -> None:
        if update.notice is None and failure.permanent:
            await self._parking.refused(update.table, changes)
        elif update.notice is None:
            await self._postpone(update)
        elif failure.channel_closed:
            await self._parking.park(update.table, changes, charge=False)
        elif failure.permanent:
            # The board is there, and commands still work.
            await receipts.skip_notice(self._services, update.table, update.notice)

    async def _note(self, match_id: int) -> None:
        """Stores this match's receipt, unless another match's transaction has already taken it."""
        if match_id not in self._receipts:
            return
        async with self._noting:
            try:
                if match_id in self._receipts:
                    await receipts.shown(self._services, self._receipts, self.old.done)
            except StorageError as error:
                logger.warning("match %d: its board is posted but not noted: %s", match_id, error)

    async def _postpone(self, update: Update) -> None:
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await receipts.postpone(self._services, update)
            self._parking.forget(update.table)
