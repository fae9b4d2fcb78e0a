"""What a team game's board shows beside the position."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.app.groups import delivery
from bot.app.groups.group import of_match, save_unseen
from bot.app.groups.teams import judging
from bot.app.groups.teams.judging import BestVoters
from bot.app.groups.teams.voting import OpenVote, open_vote
from bot.app.matches.table import Table
from bot.app.services import Services
from bot.groups.votes import Ballot, tally
from bot.rules.match import Seat
from data import votes


class Tally(NamedTuple):
    seat: Seat
    counts: list[tuple[str, int]]
    """The choice that won comes first."""


@dataclass(frozen=True, slots=True)
class TeamView:
    current: OpenVote
    last: Tally | None
    best_voters: BestVoters | None
    """Once the match is over."""


async def view_of(services: Services, table: Table) -> TeamView:
    db, last = services.db.reader, None
    current = await open_vote(db, await of_match(db, table.id), table)
    if closed := await votes.last_closed(db, table.id):
        seq, seat, chosen = closed
        counts = tally([Ballot(*row) for row in await votes.ballots(db, table.id, seq)])
        last = Tally(Seat(seat), sorted(counts, key=lambda each: each[0] != chosen))
    return TeamView(
        current, last, await judging.best_voters(db, table) if table.match.over else None
    )


async def shown(services: Services, view: TeamView) -> None:
    """A vote's time starts when its position arrives, and again after its channel was closed."""
    table = view.current.table
    async with services.db.transaction() as db:
        now = services.now()
        group = await delivery.once_shown(db, view.current.group, now)
        if not table.match.over and (group.waiting_for != table.seq or table.delivery.parked):
            group = replace(group, waiting_for=table.seq, waiting_since=now, due_at=now)
        await save_unseen(db, group)
