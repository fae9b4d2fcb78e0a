"""Makes the message for each kind of entry in the outbox. A new kind adds its maker to MAKERS."""

import asyncio
import logging
from functools import partial

import aiohttp
import discord

from bot.app.core.services import Services
from bot.app.groups import lobbies
from bot.app.groups.group import LOBBY_CARD
from bot.app.jobs.kinds import PARKED
from bot.app.matches import loading
from bot.app.matches.challenges import offering
from bot.app.matches.challenges.challenge import CHALLENGE_POST, load_challenge
from bot.app.matches.table import Status
from bot.app.outbox import REPLACED_CARD, MessageKind, OutboxEntry
from bot.app.puzzles import posts
from bot.app.study.hints import HINT_TAKEN
from bot.app.study.progress_notes import PROGRESS_NOTE
from bot.app.study.unasked_reviews import REVIEWED_RESULT
from bot.app.tournaments import announcements, finding, reminders
from bot.app.tournaments.fixtures.fixture import FIXTURE_CARD
from bot.app.tournaments.reports import report
from bot.app.tournaments.tournament import EVENT_CARD, card_due
from bot.discord_ui.delivery import fixture_threads, reviewed_results
from bot.discord_ui.delivery.sender import RETRY_SECONDS, Maker, Outgoing
from bot.discord_ui.transport.poster import Poster
from bot.discord_ui.transport.send_errors import SEND_ERRORS, describe, is_permanent
from bot.engine.review_queue import QueueLimit
from bot.presenter.cards import Card
from bot.presenter.matches.challenges import challenge_card
from bot.presenter.puzzles.cards import post_card
from bot.presenter.reports import report_card
from bot.presenter.tables import lobby_card
from bot.presenter.tournaments.announcements import announcement_card, finished_card
from bot.presenter.tournaments.leagues import season_card
from bot.presenter.tournaments.live_card import live_card
from bot.presenter.wording.sentences import Wording
from bot.rules.errors import Refusal

ENGINE_RETRY_SECONDS = 60
WATCH_SECONDS = 5

logger = logging.getLogger(__name__)


async def _lobby(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing:
    lobby = await lobbies.lobby_of(services.db.reader, entry.subject_id)
    return Outgoing(lobby.group.where, lobby_card(Wording(lobby.server.language), lobby))


async def _challenge(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
    challenge = await load_challenge(services.db.reader, entry.subject_id)
    was_missed = challenge.awaits_ready and challenge.status is Status.LAPSED
    if challenge.status is not Status.OFFERED and not was_missed:
        return None
    posted = partial(offering.posted, services, challenge)
    where = challenge.place.where
    card = challenge_card(poster.wording(where, challenge.place.language), challenge)
    return Outgoing(where, card, posted=posted)


async def _event_card(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | float:
    if (due := await card_due(services, entry)) > services.now():
        return due
    overview = await finding.overview(services, entry.subject_id, None)
    where = overview.tournament.where
    wording = poster.wording(where, overview.server.language)
    return Outgoing(where, await asyncio.to_thread(live_card, wording, overview, services.now()))


async def _announcement(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
    announcement = await announcements.read(services, entry)
    if announcement.is_out_of_date:
        return None
    where = announcement.overview.tournament.where
    wording = poster.wording(where, announcement.overview.server.language)
    card = await asyncio.to_thread(announcement_card, wording, announcement)
    posted = partial(announcements.posted, services, announcement)
    return Outgoing(where, card, delivered=partial(announcements.told, announcement), posted=posted)


async def _podium(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing:
    overview = await finding.overview(services, entry.subject_id, None)
    wording = poster.wording(entry.where, overview.server.language)
    card = await asyncio.to_thread(finished_card, wording, overview, services.now())
    return Outgoing(entry.where, card)


async def _report(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing:
    view = await report.view(services.db.reader, entry.subject_id)
    return Outgoing(view.report.where, report_card(Wording(view.report.server.language), view))


async def _season_post(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing | None:
    if (post := await reminders.read(services, entry)) is None:
        return None
    where = post.overview.tournament.where
    card = season_card(poster.wording(where, post.overview.server.language), post)
    return Outgoing(where, card, delivered=partial(reminders.delivered, services, post))


async def _puzzle(
    services: Services, poster: Poster, entry: OutboxEntry
) -> Outgoing | float | None:
    """It waits while the bot may not post or has no engine. A refusal costs that day's post."""
    promised = where, post_at = await posts.next_post(services, entry.server_id)
    if post_at is None or post_at > services.now():
        return post_at
    # This comes before the puzzle is opened: one that nobody could see would break every streak.
    if not poster.may_post(where):
        return PARKED
    try:
        post = await posts.read(services, where)
    except Refusal:
        return services.now() + ENGINE_RETRY_SECONDS
    if await posts.next_post(services, entry.server_id) != promised:
        # A manager changed their mind during the search.
        return services.now()

    async def skip(_: object = None) -> float:
        await posts.skip(services, post)
        return services.now()

    if post.daily.posted:
        return await skip()
    card = post_card(poster.wording(where, post.server.language), post)
    return Outgoing(where, card, delivered=partial(posts.posted, post), refused=skip)


async def _progress_note(services: Services, poster: Poster, entry: OutboxEntry) -> float | None:
    """Tells whoever was left looking at "Reviewing…" that their review was cut off.

    A private message can be edited only with its interaction's token, so this sends it too.
    """
    facts, message_id = entry.facts, entry.message_id or 0
    if message_id in services.reviews.watched:
        return services.now() + WATCH_SECONDS
    if facts["expires_at"] <= services.now():
        return None
    text = Wording(facts["language"]).refusal(Refusal(QueueLimit.REVIEW_CUT_OFF))
    try:
        async with aiohttp.ClientSession() as session:
            hook = discord.Webhook.partial(facts["application_id"], facts["token"], session=session)
            edit = partial(hook.edit_message, message_id, content=text, attachments=[], view=None)
            await poster.traffic.send(edit, message_id, by_token=True)
    except SEND_ERRORS as error:
        logger.warning("could not say that a review was cut off: %s", describe(error))
        if not is_permanent(error):
            return services.now() + RETRY_SECONDS
    return None


async def _hint_taken(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing:
    table = await loading.load(services.db.reader, entry.subject_id)
    player = table.sides[entry.facts["seat"]]
    told = Wording(table.server.language).say("advice.taken", player=player)
    return Outgoing(table.place.where, Card(told))


async def _deleted(services: Services, poster: Poster, entry: OutboxEntry) -> Outgoing:
    return Outgoing(entry.where, None)


MAKERS: dict[MessageKind, Maker] = {
    LOBBY_CARD: _lobby,
    CHALLENGE_POST: _challenge,
    EVENT_CARD: _event_card,
    FIXTURE_CARD: fixture_threads.make_card,
    announcements.ANNOUNCEMENT: _announcement,
    announcements.PODIUM: _podium,
    report.REPORT_CARD: _report,
    reminders.SEASON_POST: _season_post,
    posts.PUZZLE_POST: _puzzle,
    HINT_TAKEN: _hint_taken,
    PROGRESS_NOTE: _progress_note,
    REVIEWED_RESULT: reviewed_results.make,
    REPLACED_CARD: _deleted,
}
