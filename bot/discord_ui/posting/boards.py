"""Shows each match's latest board once."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.app.callers import Caller
from bot.app.matches import delivery
from bot.app.matches.delivery import Receipt, Update
from bot.app.matches.table import BoardRef, Table
from bot.app.services import Services
from bot.discord_ui.interactions.replies import Reply
from bot.discord_ui.posting.old_boards import OldBoards, record_of
from bot.discord_ui.posting.poster import NotPosted, Poster
from bot.discord_ui.recent import Recent
from bot.discord_ui.send_errors import SEND_ERRORS, describe
from bot.presenter.matches.board_cards import board_card, interlude_card
from bot.presenter.wording import Wording
from data.errors import StorageError

BOARDS_KEPT = 2000

logger = logging.getLogger(__name__)


class Boards:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.old = OldBoards(services, poster)
        # For each match, its latest moment to be sent, and the first message to show that.
        self._sent: Recent[int, tuple[BoardRef, asyncio.Future[int | None]]] = Recent(BOARDS_KEPT)
        # Boards that are posted but not yet noted in the database. They must not be posted again.
        self._receipts: dict[int, Receipt] = {}
        self._noting = asyncio.Lock()
        # Matches whose channel refused a board, when that could not be stored either.
        self._refused: set[int] = set()

    def lock(self, match_id: int) -> asyncio.Lock:
        """Held while a match's board is being sent or edited."""
        return self._locks.setdefault(match_id, asyncio.Lock())

    async def could_see(self, table: Table, caller: Caller) -> bool:
        """Whether a board showed this moment of the match before the caller sent their request."""
        ref, first_message = self._sent.get(table.id, (None, None))
        if ref != table.ref or first_message is None:
            return table.delivery.shown_seq == table.seq
        # A player can see a board before we hear that it has arrived. Discord's IDs rise with time.
        message_id = await asyncio.shield(first_message)
        return message_id is not None and message_id < (caller.request_id or 0)

    async def show(self, table: Table, reply: Reply | None = None, again: bool = False) -> None:
        """Post the board if the channel is behind, or `again` anyway. Failures are retried."""
        async with self.lock(table.id):
            if table.id in self._receipts:
                await self._note(table.id)
            noted = table.id not in self._receipts
            table = await delivery.current(self._services, table)
            if (table.delivery.post_at is None or not noted) and not again:
                if reply:
                    await reply.acknowledge()
                return
            if reply is None and table.id in self._refused:
                await self._failed(table, for_good=True)
                return
            update = await delivery.update_for(self._services, table)
            if (message_id := await self._send(update, reply)) is None:
                return
            self._refused.discard(table.id)
            receipt = self._receipts[table.id] = Receipt(table, message_id)
            await self._note(table.id)
        old = receipt.replaced
        if old and reply and reply.tapped and reply.tapped.id == old.message_id:
            self.old.done(old)
        elif old:
            await self.old.shrink(old, record_of(update))

    async def _send(self, update: Update, reply: Reply | None) -> int | None:
        """The ID of the message that shows the board, or None when it could not be sent."""
        table, message_id = update.table, None
        arrival: asyncio.Future[int | None] = asyncio.get_running_loop().create_future()
        if update.unshown:
            self._sent[table.id] = table.ref, arrival
        try:
            message_id = await (self._answer(update, reply) if reply else self._post(update))
        except NotPosted as failure:
            await self._failed(table, failure.permanent)
        except SEND_ERRORS as error:
            self._poster.traffic.failed(error)
            logger.warning("match %d: its board was not posted: %s", table.id, describe(error))
            await self._failed(table, for_good=False)
        finally:
            arrival.set_result(message_id)
        return message_id

    async def _answer(self, update: Update, reply: Reply) -> int:
        table, message_id = update.table, update.table.delivery.message_id
        wording = Wording(table.server.language, can_attach=reply.can_attach)
        card = board_card(wording, update)
        if not update.unshown and message_id:
            card = replace(card, ping=())
        on_the_board = reply.tapped is not None and reply.tapped.id == message_id
        if on_the_board and delivery.is_only_a_roll(update.unshown):
            # The same player goes on, so there is nobody to ping and nothing yet to record.
            sent = await reply.edit(card)
        else:
            if on_the_board:
                await reply.edit(record_of(update))
            if interlude := interlude_card(wording, update):
                await reply.public(interlude)
            sent = await reply.public(card)
        self.old.remember(sent)
        return sent.id

    async def _post(self, update: Update) -> int:
        table, where = update.table, update.table.place.where
        can_attach = self._poster.may_attach(where)
        wording = Wording(table.server.language, can_attach=can_attach)
        key = f"{table.ref}{where}{table.delivery.message_id}"
        if interlude := interlude_card(wording, update):
            await self._poster.post(where, interlude, f"before {key}")
        return await self._poster.post(where, board_card(wording, update), key)

    async def _note(self, match_id: int) -> None:
        """Store this match's receipt, unless another match's transaction has already taken it."""
        async with self._noting:
            try:
                if match_id in self._receipts:
                    await delivery.shown(self._services, self._receipts)
            except StorageError as error:
                logger.warning("match %d: its board is posted but not noted: %s", match_id, error)

    async def _failed(self, table: Table, for_good: bool) -> None:
        if for_good:
            self._refused.add(table.id)
        # If this cannot be written either, the match is still marked as behind.
        with suppress(StorageError):
            await (delivery.park if for_good else delivery.postpone)(self._services, table)
            self._refused.discard(table.id)
