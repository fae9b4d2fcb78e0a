"""Opens the services, and joins the subjects together: their hooks, and their jobs."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.app.admin import chats, membership
from bot.app.admin.membership import ERASE_SERVER
from bot.app.core.ledger import Ledger
from bot.app.core.rate_limits import RateLimits
from bot.app.core.services import Services
from bot.app.core.steady_clock import SteadyClock
from bot.app.groups import kinds as groups
from bot.app.groups import lobbies
from bot.app.groups.chouettes import scoring
from bot.app.groups.group import ATTEND_GROUP
from bot.app.groups.teams import joining as teams
from bot.app.groups.teams import judging
from bot.app.groups.teams.judging import JUDGE_VOTES
from bot.app.hosting import restoring
from bot.app.jobs.kinds import JobFunction, JobKind
from bot.app.matches import due_work
from bot.app.matches.challenges.seeking import Acceptances
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.delivery.feed import Feed
from bot.app.matches.delivery.showing import Sightings
from bot.app.matches.duel import Duel
from bot.app.matches.hooks import Hooks
from bot.app.matches.table import ATTEND_MATCH
from bot.app.puzzles import preparing
from bot.app.puzzles.preparing import PREPARE_PUZZLE, Searches
from bot.app.ranking import fair_play, importing, ratings, recounting
from bot.app.ranking.ratings import RECOUNT
from bot.app.sign_ins import ERASE_VISITORS, Links, erase_lapsed
from bot.app.study import coaching, guard, unasked_reviews, uploads
from bot.app.study.background_reviews import BackgroundReviews
from bot.app.study.unasked_reviews import REVIEW_MATCH
from bot.app.study.uploads import ERASE_UPLOADS
from bot.app.tournaments import advancing
from bot.app.tournaments.fixtures import results
from bot.app.tournaments.fixtures.deadlines import call_again
from bot.app.tournaments.fixtures.fixture import CALL_AGAIN
from bot.app.tournaments.reports import reporting
from bot.app.tournaments.reports.report import LAPSE_REPORT
from bot.app.tournaments.tournament import ADVANCE_EVENT
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.play import deadlines
from data.storage.database import Database

HOOKS = Hooks(
    duel=Duel(),
    group_kinds=groups.KINDS,
    group_here=lobbies.table_here,
    groups_of=lobbies.tables_of,
    on_end=[ratings.ended, results.ended, teams.ended, scoring.ended, unasked_reviews.ended],
    on_void=[ratings.voided, results.voided, reporting.voided],
    on_park=[results.parked],
    allowed_terms=fair_play.allowed_terms,
    coach=coaching.check,
    is_held_back=guard.is_live,
    consequences=ratings.consequences,
)

JOBS: dict[JobKind, JobFunction] = {
    ATTEND_MATCH: due_work.attend,
    ATTEND_GROUP: groups.attend,
    JUDGE_VOTES: judging.judge,
    ADVANCE_EVENT: advancing.advance,
    CALL_AGAIN: call_again,
    LAPSE_REPORT: reporting.lapse,
    PREPARE_PUZZLE: preparing.prepare_ahead,
    RECOUNT: recounting.recount_all,
    importing.EXPIRE_RATINGS: importing.expire,
    REVIEW_MATCH: unasked_reviews.review,
    ERASE_UPLOADS: uploads.erase_expired,
    ERASE_VISITORS: erase_lapsed,
    ERASE_SERVER: membership.erase,
    chats.ERASE_CHAT: chats.erase,
}
"""A front end adds the jobs that send something."""


@asynccontextmanager
async def open_services(
    path: Path,
    now: SteadyClock | None = None,
    backups: Path | None = None,
    reviews_unasked: bool = False,
) -> AsyncIterator[Services]:
    """Opens the services, or raises StorageError. `backups` overrides the backups' usual folder."""
    async with Database.open(path) as db:
        engine = Engine()
        reviews = ReviewQueue(engine)
        clock = now or SteadyClock()
        clock.resume(await deadlines.last_served(db.reader))
        services = Services(db, clock, engine, reviews, Ledger.of(path, backups), reviews_unasked)
        services.add(HOOKS, Feed(), Attention(clock.steady), Sightings(), Searches())
        services.add(Links(services), RateLimits(clock.steady), BackgroundReviews(services))
        services.add(importing.Previews(services), Acceptances())
        try:
            await restoring.make_safe(services)
            yield services
        finally:
            await reviews.close()
            await engine.close()
