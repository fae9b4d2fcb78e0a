"""Reviews each finished match between people unasked, and adds the figures to its result."""

import asyncio
from functools import partial

from bot.app.core.callers import TERMINAL
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches import loading
from bot.app.matches.table import Table
from bot.app.outbox import OneOff
from bot.app.ranking import fair_play
from bot.app.study import reviews
from bot.engine.workers import Outage
from bot.rules.errors import Refusal
from data import jobs
from data.storage.database import Transaction

MAX_WAITING = 1000
MAX_WAITING_IN_A_SERVER = 200
"""A match that ends while either queue is full is reviewed only when somebody asks."""
RETRY_SECONDS = 60
GIVE_UP_SECONDS = 86400
"""This long after a match, an engine that fails on it or a closed channel is not tried again."""
RESULT_SECONDS = 5

REVIEW_MATCH = JobKind("review match", Subject.MATCH, at_once=1, is_slow=True)
REVIEWED_RESULT = OneOff("reviewed result", Subject.MATCH)
"""The message with a match's result, which is rewritten once the match has a review."""


async def ended(services: Services, db: Transaction, table: Table) -> None:
    """Queues a match's review, in the transaction that ends the match."""
    if not (_is_on(services) and _is_between_people(table)) or table.match.cancelled:
        return
    if table.terms.position:
        # Its figures could be advice on a live position, and a result is there for all to read.
        return
    if not fair_play.both_played(await loading.events_of(db, table)):
        return
    in_all, here = await jobs.count(db, REVIEW_MATCH.name, table.server.id)
    if in_all < MAX_WAITING and here < MAX_WAITING_IN_A_SERVER:
        await REVIEW_MATCH.schedule(db, table.id, services.now())


async def review(services: Services, match_id: int) -> float | None:
    """Runs REVIEW_MATCH. A review that a restart cuts off begins again."""
    if not _is_on(services):
        return None
    table = await loading.load(services.db.reader, match_id)
    if await reviews.figures_of(services, table) is None:
        try:
            await _work_out(services, table)
        except Refusal as refusal:
            is_hopeless = _is_old(services, table) and refusal.cause is Outage.ENGINE_BROKEN
            return None if is_hopeless else services.now() + RETRY_SECONDS
    # A chat's result cannot be edited unprompted. The review still counts for profiles and drills.
    return None if table.place.where.is_chat else await _rewrite_result(services, table)


def _is_on(services: Services) -> bool:
    return services.reviews_unasked and services.engine.outage is not Outage.ENGINE_MISSING


def _is_between_people(table: Table) -> bool:
    return not (table.is_practice or table.terms.group or table.server.id == TERMINAL)


def _is_old(services: Services, table: Table) -> bool:
    return services.now() > table.timer.touched_at + GIVE_UP_SECONDS


async def _work_out(services: Services, table: Table) -> None:
    match = await reviews.of_table(services, table, unasked=True)
    # A player's own request may have finished it while its turns were being read.
    if await reviews.figures_of(services, table) is None:
        keep = partial(reviews.save_match, services, table, remarks=match.remarks)
        progress = services.reviews.start_unasked(match.key, match.turns, match.winner, keep)
        await asyncio.wait([progress.task])
        progress.result()


async def _rewrite_result(services: Services, table: Table) -> float | None:
    async with services.db.transaction() as db:
        table, now = await loading.reload(db, table), services.now()
        shown = table.delivery
        if shown.behind is not None:
            # The result may be on its way at this moment, without the figures.
            return now + RESULT_SECONDS
        if shown.shown_seq < table.seq:
            # Its channel has refused the result, and may yet take it.
            return None if _is_old(services, table) else now + RETRY_SECONDS
        if shown.message_id:
            channel_id = table.place.channel_id
            await REVIEWED_RESULT.rewrite(db, table.id, channel_id, shown.message_id, {}, now)
    return None
