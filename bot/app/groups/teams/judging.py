"""Finds the best play of each closed vote, so that the result can name who chose it most often."""

import logging
from typing import NamedTuple

from bot.app.core import codec
from bot.app.core.parties import Party, party_from, told_apart
from bot.app.core.services import Services
from bot.app.groups.group import Stage, of_match, save
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches.table import Table
from bot.engine import sage
from bot.rules.errors import Refusal
from data.club import players
from data.play import votes
from data.storage.database import Reader

MOST_NAMED = 5
AFTER_REVIEWS = 1000
"""A rank in the engine's queue, lowest first. A review's rank is the seconds spent on it."""


JUDGE_VOTES = JobKind("judge votes", Subject.MATCH, at_once=1)

logger = logging.getLogger(__name__)


class BestVoters(NamedTuple):
    players: list[Party]
    times: int
    plays: int
    pending: bool = False


async def judge(services: Services, match_id: int) -> None:
    """Has the engine judge the closed votes, leaving out any that it cannot judge."""
    for seq, state in await votes.to_judge(services.db.reader, match_id):
        best = None
        try:
            ranked = await services.engine.review(
                AFTER_REVIEWS, sage.advise, codec.read_match(state)
            )
            best = str(ranked[0].play) if isinstance(ranked, list) else None
        except Refusal:
            pass
        except Exception:
            logger.exception("match %d: a vote cannot be judged", match_id)
        async with services.db.transaction() as db:
            await votes.judged(db, match_id, seq, best)
            group = await of_match(db, match_id)
            if group.stage is Stage.ENDED and not await votes.to_judge(db, match_id):
                await save(services, db, group)


async def best_voters(db: Reader, table: Table) -> BestVoters:
    if await votes.to_judge(db, table.id):
        return BestVoters([], 0, 0, pending=True)
    ranked = await votes.times_right(db, table.id)
    most = ranked[0][1] if ranked else 0
    leaders = [player_id for player_id, times in ranked if times == most][:MOST_NAMED]
    rows = [await players.get(db, table.server.id, player_id) for player_id in leaders]
    named = told_apart(party_from(row) for row in rows if row)
    return BestVoters(named, most, await votes.count_judged(db, table.id))
