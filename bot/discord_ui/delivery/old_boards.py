"""Tidies what a newer board has replaced. A challenge and a game's final board stay."""

import logging

from bot.app.core.parties import Computer
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery import old_messages
from bot.app.matches.delivery.update import Update
from bot.app.matches.table import OldBoard, Place
from bot.app.outbox import OutboxEntry
from bot.app.sign_ins import Links
from bot.discord_ui.delivery.sender import Outgoing
from bot.discord_ui.transport.own_messages import OwnMessages
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import NotPosted
from bot.presenter.cards import Card
from bot.presenter.matches.challenges import accepted_card, challenge_card
from bot.presenter.matches.results import final_board_card
from bot.presenter.wording import Wording

logger = logging.getLogger(__name__)


class OldBoards:
    def __init__(self, services: Services, poster: Poster, messages: OwnMessages) -> None:
        self._services = services
        self._poster = poster
        self._messages = messages
        self.done: list[OldBoard] = []
        """Those that a request has tidied. They leave the outbox with the next receipts."""

    async def lasting_form(self, update: Update) -> Card | None:
        """What the message that the channel last saw becomes. With None it is deleted."""
        table, shown_seq = update.table, update.table.delivery.shown_seq
        if shown_seq == 0:
            return accepted_card(table)
        if not update.begins_another_game:
            return None
        final = await old_messages.final_board(self._services, table, shown_seq, table.seq)
        return final and final_board_card(self._wording(table.place), final)

    async def tidy(self, server_id: int, old: OldBoard, card: Card | None) -> None:
        """After a passing failure the message stays in the outbox."""
        where = Where(server_id, old.channel_id)
        try:
            if card:
                await self._messages.edit(where, old.message_id, card)
            else:
                await self._messages.delete(where, old.message_id)
        except NotPosted as failure:
            if not failure.permanent:
                return
        self.done.append(old)

    async def make(self, services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
        """Makes what an old message in the outbox becomes."""
        old = OldBoard(
            entry.message_id or 0, entry.subject_id, entry.where.channel_id, **entry.facts
        )
        if old in self.done:
            return None
        try:
            subject, final = await old_messages.subject_of(services, old)
        except (ValueError, TypeError, LookupError, AttributeError):
            logger.exception("match %d: an old message cannot be read, and is left", old.match_id)
            return None
        if isinstance(subject, Challenge):
            # Nobody was waiting for a practice game that never began.
            is_practice = isinstance(subject.opponent, Computer)
            wording, has_live_board = self._wording(subject.place), bool(services[Links].address)
            card = None if is_practice else challenge_card(wording, subject, has_live_board)
        elif old.from_seq == 0:
            card = accepted_card(subject)
        else:
            card = final and final_board_card(self._wording(subject.place), final)
        return Outgoing(entry.where, card)

    def _wording(self, place: Place) -> Wording:
        return self._poster.wording(place.where, place.language)
