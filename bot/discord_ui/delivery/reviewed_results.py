"""Rewrites a match's result once it has a review. Nothing is posted if the message has gone."""

from contextlib import suppress

from bot.app import outbox
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.games import open_games
from bot.app.matches.delivery import updates
from bot.app.outbox import OutboxEntry
from bot.app.study import reviews
from bot.discord_ui.delivery.sender import RETRY_SECONDS, Outgoing
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import ARCHIVED, NotPosted
from bot.presenter.cards import Card
from bot.presenter.matches.board_cards import board_card
from bot.presenter.review_figures import result_notes


async def make(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
    table, where = await open_games.numbered(services, entry.subject_id), entry.where
    message_id, review = entry.message_id or 0, await reviews.figures_of(services, table)
    if review is None or message_id != table.delivery.message_id:
        return None
    wording = poster.wording(where, table.place.language)
    notes = result_notes(wording, table, review)
    card = board_card(wording, await updates.update_for(services, table), notes=notes)

    async def refused(failure: NotPosted) -> float | None:
        try:
            if failure.code == ARCHIVED:
                await _edit_in_archive(poster, where, message_id, card)
        except NotPosted as second:
            if not second.permanent:
                return services.now() + RETRY_SECONDS
        await outbox.done(services, entry)
        return None

    return Outgoing(where, card, refused=refused)


async def _edit_in_archive(poster: Poster, where: Where, message_id: int, card: Card) -> None:
    """Discord edits nothing in an archived thread, so the thread is opened for a moment."""
    await poster.threads.set_archived(where.channel_id, False)
    try:
        await poster.edit(where, message_id, card)
    finally:
        with suppress(NotPosted):
            await poster.threads.set_archived(where.channel_id, True)
