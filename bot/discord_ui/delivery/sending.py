"""Chooses how one board reaches its channel: by editing the live message, or as a new one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

import discord

from bot.app.matches.delivery.showing import Showing
from bot.app.matches.delivery.update import Update
from bot.discord_ui.delivery import match_threads
from bot.discord_ui.transport.own_messages import OwnMessages
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.replies import Reply
from bot.discord_ui.transport.send_errors import NotPosted, cannot_edit
from bot.presenter.cards import Card
from bot.presenter.matches.challenges import restored_card
from bot.presenter.tables import shared_card


@dataclass(slots=True)
class Sending:
    poster: Poster
    messages: OwnMessages
    showing: Showing
    reply: Reply | None
    lasting: Card | None
    """What the old message becomes, if it is one that stays."""
    announced: Callable[[int], Awaitable[None]]
    """Notes the message that tells a restored table of its new dice."""
    rewrote_old: bool = False

    @property
    def update(self) -> Update:
        return self.showing.update

    @property
    def request_id(self) -> int:
        return self.reply.request_id if self.reply else 0

    async def send(self, afresh: bool) -> int:
        """The ID of the message that now shows the board. Raises NotPosted or a send error."""
        place, reply = self.update.table.place, self.reply
        wording = self.poster.wording(place.where, place.language)
        wording = replace(wording, can_attach=reply.can_attach) if reply else wording
        card = shared_card(wording, self.showing)
        if match_threads.awaits_players(self.update.table):
            card = await match_threads.bring_players_in(self.poster, wording, self.update, card)
        typed = reply is not None and reply.tapped is None
        # An edit pings nobody.
        in_place = not (afresh or typed or self.showing.view.to_ping or self.lasting)
        if not (reply or afresh or self.poster.reaches(place.where)):
            # Only tokens work here: a recent one for a ping, or else the live message's own.
            must_ping = self.showing.view.to_ping and self.update.table.seed.announced
            if must_ping and (message_id := await self.messages.follow_up(place.where, card)):
                return message_id
            in_place = True
        in_place &= self.update.table.seed.announced
        if in_place and (message_id := await self._edit(card)):
            return message_id
        return await (self._answer(card, reply) if reply else self._post(card))

    async def _edit(self, card: Card) -> int | None:
        table, reply = self.update.table, self.reply
        if reply and self._tapped_the_live_one(reply):
            try:
                sent = await reply.edit(card)
            except discord.HTTPException as error:
                if cannot_edit(error):
                    return None
                raise
            self.messages.remember(sent)
            return sent.id
        if (message_id := table.delivery.message_id) is None:
            return None
        if reply:
            await reply.acknowledge()
        try:
            await self.messages.edit(table.place.where, message_id, card)
        except NotPosted as failure:
            if failure.permanent:
                return None
            # It is tried again later. It may yet arrive, and a post would then be a second board.
            raise
        return message_id

    def _tapped_the_live_one(self, reply: Reply) -> bool:
        """Or a newer copy. An older one was replaced while the tap waited, and is being deleted."""
        if reply.tapped is None or not reply.on_public_message:
            return False
        return reply.tapped.id >= (self.update.table.delivery.message_id or 0)

    async def _answer(self, card: Card, reply: Reply) -> int:
        if reply.tapped and reply.tapped.id == self.update.table.delivery.message_id:
            if self.lasting:
                await self._rewrite_tapped(self.lasting, reply)
            else:
                self.messages.remember(await reply.leave_tapped())
        if not self.update.table.seed.announced:
            await self.announced((await reply.public(restored_card(self.update.table))).id)
        sent = await reply.public(card)
        self.messages.remember(sent)
        return sent.id

    async def _rewrite_tapped(self, card: Card, reply: Reply) -> None:
        try:
            await reply.edit(card)
            self.rewrote_old = True
        except discord.HTTPException as error:
            if not cannot_edit(error):
                raise

    async def _post(self, card: Card) -> int:
        table = self.update.table
        # With the hash, a restored table's board is not taken for one of the lost history.
        match_key = f"{table.id} {table.seed.commitment}"
        if not table.seed.announced:
            news = restored_card(table)
            await self.announced(await self.poster.post(table.place.where, news, match_key))
        key = f"{match_key} {table.seq} {table.delivery.message_id}"
        return await self.messages.post(table.place.where, card, key)
