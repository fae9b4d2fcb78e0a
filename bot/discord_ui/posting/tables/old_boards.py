"""Tidies what a newer board has replaced. A challenge and a game's final board stay."""

import logging

from bot.app.matches.challenges.challenge import Challenge
from bot.app.matches.delivery import old_messages
from bot.app.matches.delivery.old_messages import OldBoard
from bot.app.matches.delivery.updates import Update
from bot.app.matches.table import Place
from bot.app.parties import Computer
from bot.app.servers.server import Shards, Where
from bot.app.services import Services
from bot.discord_ui.posting.own_messages import OwnMessages
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.send_errors import NotPosted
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
        self._done: list[OldBoard] = []

    async def lasting_form(self, update: Update) -> Card | None:
        """What the message that the channel last saw becomes. With None it is deleted."""
        table, shown_seq = update.table, update.table.delivery.shown_seq
        if shown_seq == 0:
            return accepted_card(table)
        if not update.begins_another_game:
            return None
        final = await old_messages.final_board(self._services, table, shown_seq, table.seq)
        return final and final_board_card(self._wording(table.place), final)

    def done(self, old: OldBoard) -> None:
        self._done.append(old)

    async def tidy(self, server_id: int, old: OldBoard, card: Card | None) -> None:
        """After a passing failure the message stays queued in the database."""
        where = Where(server_id, old.channel_id)
        try:
            if card:
                await self._messages.edit(where, old.message_id, card)
            else:
                await self._messages.delete(where, old.message_id)
        except NotPosted as failure:
            if not failure.permanent:
                return
        self.done(old)

    async def due(self, shards: Shards) -> list[OldBoard]:
        await self.note_done()
        return await old_messages.due(self._services, shards)

    async def tidy_queued(self, old: OldBoard) -> None:
        await old_messages.postpone(self._services, old)
        try:
            subject, final = await old_messages.subject_of(self._services, old)
        except Exception:
            logger.exception("match %d: an old message cannot be read, and is left", old.match_id)
            self.done(old)
            return
        if isinstance(subject, Challenge):
            # Nobody was waiting for a practice game that never began.
            card = None if isinstance(subject.opponent, Computer) else challenge_card(subject)
        elif old.from_seq == 0:
            card = accepted_card(subject)
        else:
            card = final and final_board_card(self._wording(subject.place), final)
        await self.tidy(subject.place.server.id, old, card)

    async def note_done(self) -> None:
        """They leave the database's queue in batches, which saves each move a transaction."""
        if done := self._done[:]:
            await old_messages.tidied(self._services, done)
            del self._done[: len(done)]

    def _wording(self, place: Place) -> Wording:
        return Wording(place.language, can_attach=self._poster.may_attach(place.where))
