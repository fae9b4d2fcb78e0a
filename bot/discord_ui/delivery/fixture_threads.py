"""Looks after each fixture's thread: opening it, its card, its deadlines, and archiving it."""

from functools import partial

from bot.app.core.services import Services
from bot.app.matches.due_work import LISTEN_AGAIN_SECONDS
from bot.app.outbox import OutboxEntry
from bot.app.tournaments.fixtures import deadlines, delivery
from bot.app.tournaments.fixtures.delivery import FixtureView
from bot.app.tournaments.tournament import Delay, Status
from bot.discord_ui.delivery.sender import RETRY_SECONDS, Outgoing
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import (
    NAME_REFUSED,
    THREAD_LIMIT,
    UNKNOWN_MESSAGE,
    NotPosted,
)
from bot.presenter.tournaments.fixture_cards import fixture_card, thread_name, thread_prefix
from bot.presenter.wording.sentences import Wording

OPEN_AGAIN_SECONDS = 30
REFUSED_SECONDS = 600


async def open_all(poster: Poster, services: Services, tournament_id: int) -> float | None:
    """It opens one at a time, which leaves most of the bot's requests to other games."""
    await delivery.announce_unopened(services, tournament_id)
    look_again = False
    for fixture_id in await delivery.needing_threads(services, tournament_id):
        view = await delivery.view(services, fixture_id)
        if view.tournament.status is not Status.RUNNING:
            return None
        if view.fixture.thread_id and not await poster.is_closed(view.thread):
            # Its match is parked for want of a permission, and resumes when that is back.
            look_again = True
        elif view.fixture.is_open:
            try:
                await _open(services, poster, view)
            except NotPosted as failure:
                look_again = True
                if failure.code in NAME_REFUSED:
                    continue
                if failure.permanent:
                    full = failure.code == THREAD_LIMIT
                    delay = Delay.THREAD_LIMIT if full else Delay.NO_PERMISSION
                    await delivery.delayed(services, tournament_id, delay)
                break
    return services.now() + OPEN_AGAIN_SECONDS if look_again else None


async def _open(services: Services, poster: Poster, view: FixtureView) -> None:
    where = view.tournament.where
    if not poster.thread_parent(where):
        await delivery.delayed(services, view.tournament.id, Delay.NO_PERMISSION)
        raise NotPosted
    thread_id = await poster.threads.start_alone(
        where,
        thread_name(Wording(view.server.language), view),
        thread_prefix(view.fixture),
        [user_id for side in view.sides for user_id in side.user_ids],
    )
    await delivery.thread_opened(services, view.fixture.id, thread_id)


async def make_card(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
    view = await delivery.view(services, entry.subject_id)
    fixture = view.fixture
    if fixture.thread_id is None:
        return None
    return Outgoing(
        view.thread,
        fixture_card(Wording(view.server.language), view),
        afresh=fixture.call is not None,
        # The card of a match that has begun stays, since its ID is in the dice.
        keep_replaced=fixture.match_id is not None,
        delivered=partial(delivery.shown, services, fixture),
        refused=partial(_failed, services, view),
    )


async def attend(poster: Poster, services: Services, fixture_id: int) -> float | None:
    """Nobody forfeits unless the card with their Ready button is current, and is in its place.

    A league match that nobody has opened has no card, and runs out with the season.
    """
    view = await delivery.view(services, fixture_id)
    fixture = view.fixture
    unopened = fixture.is_unopened(view.tournament)
    has_card = fixture.thread_id and await delivery.is_card_current(services, fixture_id)
    if not (unopened or has_card):
        # Delivering the card schedules this job again.
        return None
    try:
        if not fixture.is_open:
            return await _archive(services, poster, view)
        if (due_at := deadlines.next_due(view.tournament, fixture)) is None or due_at > view.now:
            return due_at
        needs_card = fixture.is_waiting and not unopened
        if needs_card and poster.is_forbidden(view.thread):
            await delivery.card_gone(services, fixture_id)
        elif needs_card and await poster.is_closed(view.thread):
            await delivery.thread_gone(services, view.thread.channel_id)
        elif await services.can_hear(view.thread.server_id):
            if needs_card:
                await poster.look_at(view.thread, fixture.message_id or 0)
            await deadlines.do_due_work(services, fixture)
    except NotPosted as failure:
        return await _failed(services, view, failure)
    return services.now() + LISTEN_AGAIN_SECONDS


async def _archive(services: Services, poster: Poster, view: FixtureView) -> float | None:
    if not await delivery.may_archive(services, view.fixture):
        return services.now() + RETRY_SECONDS
    try:
        await poster.threads.set_archived(view.thread.channel_id, True)
    except NotPosted as failure:
        if not failure.permanent:
            raise
    return None


async def _failed(services: Services, view: FixtureView, failure: NotPosted) -> float | None:
    if failure.channel_closed:
        await delivery.thread_gone(services, view.thread.channel_id)
    elif failure.code == UNKNOWN_MESSAGE:
        await delivery.card_gone(services, view.fixture.id)
    else:
        return services.now() + (REFUSED_SECONDS if failure.permanent else RETRY_SECONDS)
    return None
