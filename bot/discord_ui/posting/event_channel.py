"""Keeps a tournament's card current, and posts its news."""

import asyncio

from bot.app.services import Services
from bot.app.tournaments import announcements, card_delivery, finding
from bot.app.tournaments.overview import Overview
from bot.discord_ui.posting.poster import Poster
from bot.discord_ui.send_errors import EDITED_TOO_OFTEN, NotPosted
from bot.presenter.tournaments.announcements import announcement_card
from bot.presenter.tournaments.event_cards import event_card
from bot.presenter.wording import Wording


async def show_card(services: Services, poster: Poster, tournament_id: int) -> None:
    overview = await finding.overview(services, tournament_id, None)
    tournament = overview.tournament
    card, message_id = event_card(_wording(poster, overview), overview), tournament.message_id
    try:
        message_id = await poster.keep(tournament.where, message_id, card, f"event {tournament.id}")
    except NotPosted as failure:
        if not failure.permanent or failure.code == EDITED_TOO_OFTEN:
            await card_delivery.put_off(services, tournament_id)
            return
    await card_delivery.shown(services, tournament, message_id)


async def announce(services: Services, poster: Poster, announcement_id: int) -> None:
    """News waits while the bot may not post in the channel, and is dropped if that is gone."""
    announcement = await announcements.read(services, announcement_id)
    overview = announcement.overview
    where = overview.tournament.where
    if announcement.is_out_of_date:
        await announcements.remove(services, announcement_id)
        return
    if poster.is_forbidden(where):
        await announcements.put_off(services, announcement_id)
        return
    card = await asyncio.to_thread(announcement_card, _wording(poster, overview), announcement)
    try:
        await poster.post(where, card, f"announcement {announcement_id}")
    except NotPosted as failure:
        if not failure.permanent:
            await announcements.put_off(services, announcement_id)
            return
    await announcements.remove(services, announcement_id)


def _wording(poster: Poster, overview: Overview) -> Wording:
    return Wording(
        overview.server.language, can_attach=poster.may_attach(overview.tournament.where)
    )
