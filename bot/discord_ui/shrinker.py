"""Rewrites a board that has been replaced as a line of the move list."""

import logging
import time
from contextlib import suppress

import discord

from bot.app import challenges, delivery
from bot.app.challenges import Challenge
from bot.app.club import Club
from bot.app.delivery import Update
from bot.discord_ui.messages import Message
from bot.discord_ui.recent import Recent
from bot.discord_ui.replies import SEND_ERRORS, Sent, describe, is_permanent
from bot.presenter.boards import record_card
from bot.presenter.cards import Card
from bot.presenter.challenges import challenge_card
from bot.presenter.voice import Voice
from data.old_boards import OldBoard

TOKEN_SECONDS = 14 * 60
TOKENS_KEPT = 2000

logger = logging.getLogger(__name__)


def record_of(update: Update) -> Card:
    """What the message that the channel last saw becomes."""
    table, voice = update.table, Voice(update.table.server.language)
    if table.row.shown_seq == 0:
        return challenge_card(voice, Challenge(table.row, table.server, *table.players))
    return record_card(voice, table, update.unshown)


class Shrinker:
    def __init__(self, client: discord.Client, club: Club) -> None:
        self._client = client
        self._club = club
        self._tokens: Recent[int, tuple[Sent, float]] = Recent(TOKENS_KEPT)
        self._done: list[int] = []

    def remember(self, sent: Sent) -> None:
        self._tokens[sent.id] = sent, time.monotonic() + TOKEN_SECONDS

    def done(self, board: OldBoard) -> None:
        self._tokens.pop(board.message_id, None)
        self._done.append(board.message_id)

    async def shrink(self, board: OldBoard, record: Card) -> None:
        """After a passing failure the board stays queued in the database."""
        message = await Message.of(record)
        sent, expiry = self._tokens.pop(board.message_id, (None, 0.0))
        if sent and time.monotonic() < expiry:
            with suppress(*SEND_ERRORS):
                await sent.edit(**message.to_edit())
                self.done(board)
                return
        channel = self._client.get_partial_messageable(board.channel_id)
        try:
            await channel.get_partial_message(board.message_id).edit(**message.to_edit())
        except SEND_ERRORS as error:
            logger.info(
                "match %d: an old board did not shrink: %s", board.match_id, describe(error)
            )
            if not is_permanent(error):
                return
        self.done(board)

    async def shrink_queued(self, board: OldBoard) -> None:
        await delivery.postpone_shrinking(self._club, board)
        try:
            record = await self._stored_record(board)
        except Exception:
            logger.exception("match %d: an old board cannot be read, and is left", board.match_id)
            self.done(board)
        else:
            await self.shrink(board, record)

    async def forget_done(self) -> None:
        """In batches, to keep a third write out of every move."""
        if done := self._done[:]:
            await delivery.shrunk(self._club, done)
            del self._done[: len(done)]

    async def _stored_record(self, board: OldBoard) -> Card:
        if board.from_seq == 0:
            challenge = await challenges.load(self._club.db.reader, board.match_id)
            return challenge_card(Voice(challenge.server.language), challenge)
        table, happened = await delivery.record_of(self._club, board)
        return record_card(Voice(table.server.language), table, happened)
