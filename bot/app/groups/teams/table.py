"""A team game as a kind of table: who sits where, what an action does and what is shown."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.services import Services
from bot.app.groups.group import (
    ATTEND_GROUP,
    GroupCause,
    load,
    member_with,
    members_of,
    of_match,
    save_unseen,
)
from bot.app.groups.teams import joining, judging, voting
from bot.app.groups.teams.judging import BestVoters
from bot.app.groups.teams.voting import OpenVote, open_vote
from bot.app.matches.delivery.showing import Sightings
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import Answer, PrivateAnswer, Seating, Waiting
from bot.app.matches.table import BoardRef, Table
from bot.groups.choices import action_for, open_choices
from bot.groups.votes import Ballot, tally
from bot.rules import referee
from bot.rules.actions import Action
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.play import votes
from data.storage.database import Reader, Transaction


class Tally(NamedTuple):
    seat: Seat
    counts: list[tuple[str, int]]
    """The choice that won comes first."""


@dataclass(frozen=True, slots=True)
class TeamView:
    current: OpenVote
    last: Tally | None
    best_voters: BestVoters | None
    """It is set once the match is over."""
    to_ping: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class ResignationBallot(PrivateAnswer):
    table: Table


class TeamGame:
    attend = staticmethod(voting.attend)
    forget = staticmethod(joining.forget)

    async def seating(self, db: Reader, table: Table, user_id: int) -> Seating | None:
        member = await member_with(db, await of_match(db, table.id), user_id)
        if member is None:
            return None
        if member.has_left or table.match.over or member.seat is not table.match.actor:
            return Seating(member.seat, table.ref)
        voters = [row[0] for row in await votes.ballots(db, *table.ref)]
        choices = open_choices(partial(referee.check, table.match, member.seat))
        return Seating(member.seat, table.ref, member.player_id not in voters, choices)

    async def waiting(self, db: Reader, table: Table) -> Waiting:
        """Those who have voted count too, since they may change their ballots."""
        if table.match.over:
            return Waiting((), False)
        group = await of_match(db, table.id)
        team = [
            user_id
            for member, party in await members_of(db, group)
            if member.seat is table.match.actor and not member.has_left
            for user_id in party.user_ids
        ]
        return Waiting(team, group.waiting_for != table.seq)

    async def ask(
        self, services: Services, caller: Caller, table: Table, choice: str, ref: BoardRef
    ) -> Answer:
        """A ballot can be changed, so only a vote to resign needs a question, for its level."""
        if choice != "resign":
            return await voting.cast(services, caller, ref, action_for(choice))
        paper = await voting.ballot_paper(services, caller, table.id, ref)
        return paper if paper.is_late else ResignationBallot(paper.update.table)

    async def act(
        self, services: Services, caller: Caller, table: Table, action: Action, ref: BoardRef | None
    ) -> Answer:
        """Casts the action as a ballot. One typed for the decision before does not count."""
        if not (ref or await services[Sightings].could_see(table, table.match.actor, caller)):
            raise Refusal(GroupCause.VOTE_CLOSED)
        return await voting.cast(services, caller, ref or table.ref, action)

    async def view(self, services: Services, update: Update, asked_for: bool) -> TeamView:
        db, table, last = services.db.reader, update.table, None
        current = await open_vote(db, await of_match(db, table.id), table)
        if closed := await votes.last_closed(db, table.id):
            seq, seat, chosen = closed
            counts = tally([Ballot(*row) for row in await votes.ballots(db, table.id, seq)])
            last = Tally(Seat(seat), sorted(counts, key=lambda each: each[0] != chosen))
        return TeamView(
            current, last, await judging.best_voters(db, table) if table.match.over else None
        )

    async def shown(
        self,
        services: Services,
        db: Transaction,
        table: Table,
        view: TeamView,
        sides: Sequence[Seat],
    ) -> Table:
        """A vote starts when its position arrives, and again after its channel was closed."""
        now = services.now()
        group = replace(await load(db, view.current.group.id), shown_at=now)
        is_new = group.waiting_for != table.seq or table.delivery.parked
        if is_new and table.match.actor in sides and not table.match.over:
            group = replace(group, waiting_for=table.seq, waiting_since=now)
            await ATTEND_GROUP.schedule(db, group.id, now)
        await save_unseen(db, group)
        return table
