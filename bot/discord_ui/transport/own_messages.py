"""Posts, edits and deletes the bot's messages, through an interaction's token if it can.

A token lasts 15 minutes, and what goes through it does not count against the request limit.
"""

from contextlib import suppress

from cachetools import FIFOCache, TTLCache

from bot.app.core.places import Where
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply, Sent, Token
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
        self._answered: TTLCache[Where, Reply] = TTLCache(TOKENS_KEPT, TOKEN_SECONDS)

    def remember_channel(self, reply: Reply) -> None:
        """Keeps a finished answer as the way into a channel where the bot cannot post."""
        if not reply.is_kept_private:
            self._answered[reply.where] = reply.afterwards()

    async def post(self, where: Where, card: Card, key: str) -> int:
        """Where the bot cannot post, it follows up the channel's latest interaction."""
        return await self.follow_up(where, card) or await self._poster.post(where, card, key)

    async def follow_up(self, where: Where, card: Card) -> int | None:
        """Returns the new message's ID, or None if no interaction there can be followed up."""
        if self._poster.reaches(where) or (reply := self._answered.get(where)) is None:
            return None
        try:
            sent = await reply.public(card)
        except SEND_ERRORS:
            # Its token has expired or used its five follow-ups, unless a newer one has come.
            if self._answered.get(where) is reply:
                del self._answered[where]
            return None
        self.remember(sent)
        return sent.id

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
