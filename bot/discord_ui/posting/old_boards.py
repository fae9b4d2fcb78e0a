"""Rewrites a board that has been replaced as a line of the move list."""

import logging
import time
from contextlib import suppress

from bot.app.matches import old_messages
from bot.app.matches.challenges import Challenge
from bot.app.matches.delivery import Update
from bot.app.matches.old_messages import OldBoard
from bot.app.servers.server import Shards, Where
from bot.app.services import Services
from bot.discord_ui.interactions.replies import Sent
from bot.discord_ui.posting.messages import Message
from bot.discord_ui.posting.poster import NotPosted, Poster
from bot.discord_ui.recent import Recent
from bot.discord_ui.send_errors import SEND_ERRORS
from bot.presenter.cards import Card
from bot.presenter.matches.board_cards import record_card
from bot.presenter.matches.challenges import challenge_card
from bot.presenter.wording import Wording

TOKEN_SECONDS = 14 * 60
TOKENS_KEPT = 2000

logger = logging.getLogger(__name__)


def record_of(update: Update) -> Card:
    """What the message that the channel last saw becomes."""
    table = update.table
    if table.delivery.shown_seq == 0:
        return challenge_card(Challenge.from_table(table))
    return record_card(Wording(table.server.language), table, update.unshown)


class OldBoards:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services = services
        self._poster = poster
        self._tokens: Recent[int, tuple[Sent, float]] = Recent(TOKENS_KEPT)
        self._done: list[int] = []

    def remember(self, sent: Sent) -> None:
        self._tokens[sent.id] = sent, time.monotonic() + TOKEN_SECONDS

    def done(self, board: OldBoard) -> None:
        self._tokens.pop(board.message_id, None)
        self._done.append(board.message_id)

    async def shrink(self, board: OldBoard, record: Card) -> None:
        """After a passing failure the board stays queued in the database."""
        sent, expiry = self._tokens.pop(board.message_id, (None, 0.0))
        if sent and sent.edit and time.monotonic() < expiry:
            with suppress(*SEND_ERRORS):
                await sent.edit(**(await Message.of(record)).to_edit())
                self.done(board)
                return
        try:
            await self._poster.edit(Where(0, board.channel_id), board.message_id, record)
        except NotPosted as failure:
            if not failure.permanent:
                return
        self.done(board)

    async def due(self, shards: Shards) -> list[OldBoard]:
        await self.note_done()
        return await old_messages.due(self._services, shards)

    async def shrink_queued(self, board: OldBoard) -> None:
        await old_messages.postpone(self._services, board)
        try:
            record = await self._stored_record(board)
        except Exception:
            logger.exception("match %d: an old board cannot be read, and is left", board.match_id)
            self.done(board)
        else:
            await self.shrink(board, record)

    async def note_done(self) -> None:
        """They leave the database's queue in batches, which saves each move a transaction."""
        if done := self._done[:]:
            await old_messages.rewritten(self._services, done)
            del self._done[: len(done)]

    async def _stored_record(self, board: OldBoard) -> Card:
        subject = await old_messages.subject_of(self._services, board)
        if isinstance(subject, Challenge):
            return challenge_card(subject)
        table, happened = subject
        return record_card(Wording(table.server.language), table, happened)
