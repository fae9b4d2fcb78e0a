"""Edits and deletes messages that the bot has sent, through an interaction's token if it can.

A token lasts 15 minutes, and what goes through it does not count against the request limit.
"""

from contextlib import suppress

from cachetools import FIFOCache, TTLCache

from bot.app.core.places import Where
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Sent, Token
from bot.discord_ui.transport.send_errors import SEND_ERRORS, NotPosted
from bot.discord_ui.transport.traffic import EDIT_SECONDS
from bot.presenter.cards import Card

TOKEN_SECONDS = 14 * 60
TOKENS_KEPT = 2000


class OwnMessages:
    """Its methods raise NotPosted, as the Poster's do."""

    def __init__(self, poster: Poster) -> None:
        self._poster = poster
        self._tokens: TTLCache[int, Token] = TTLCache(TOKENS_KEPT, TOKEN_SECONDS)
        self._deleted: FIFOCache[int, None] = FIFOCache(TOKENS_KEPT)

    def remember(self, sent: Sent) -> None:
        if sent.token:
            self._tokens[sent.id] = sent.token

    async def edit(self, where: Where, message_id: int, card: Card) -> None:
        if token := self._token(message_id):
            try:
                return await token.edit(card, EDIT_SECONDS)
            except TimeoutError as error:
                raise NotPosted(error) from None
            except SEND_ERRORS:
                self._tokens.pop(message_id, None)
        return await self._poster.edit(where, message_id, card)

    async def delete(self, where: Where, message_id: int) -> None:
        if message_id not in self._deleted and not await self._delete_by_token(message_id):
            await self._poster.delete(where, message_id)
        self._deleted[message_id] = None

    async def _delete_by_token(self, message_id: int) -> bool:
        if token := self._token(message_id):
            self._tokens.pop(message_id, None)
            with suppress(*SEND_ERRORS):
                await token.delete()
                return True
        return False

    def _token(self, message_id: int) -> Token | None:
        return None if self._poster.traffic.banned else self._tokens.get(message_id)
