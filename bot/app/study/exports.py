"""A reviewed match, gathered for writing to a file."""

from collections.abc import Collection
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.study import guard, replays, reviews
from bot.engine.reviews import Review
from bot.records.record import Remark
from bot.rules.events import Event
from bot.rules.match import Match
from bot.rules.position import Position


class Export(NamedTuple):
    start: Match
    log: list[Event]
    names: list[str]
    review: Review
    remarks: list[Remark]
    held_back: Collection[Position]
    """The positions whose analysis must be left out, because they are live."""


async def load(services: Services, caller: Caller, review_id: int) -> Export:
    start, log, names = await replays.log_for_review(services, caller, review_id)
    reviewed = await reviews.load(services, caller, review_id)
    review = reviewed.review
    noted = [each.match.position for each in (*review.errors, *review.inaccuracies)]
    live = await guard.live_among(services, caller, noted, pasted=reviewed.match_id is None)
    return Export(start, log, names, review, reviewed.remarks, live)
