"""Casting ballots, and closing a vote."""

from dataclasses import dataclass, replace

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.crowds import one_at_a_time
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.groups.group import (
    Group,
    GroupCause,
    Member,
    load,
    load_to_act,
    member_with,
    members_of,
    of_match,
    own_member,
    save,
    save_unseen,
)
from bot.app.groups.teams import joining
from bot.app.groups.teams.judging import JUDGE_VOTES
from bot.app.groups.teams.options import TeamOptions
from bot.app.matches import computer, lifecycle, loading, saving
from bot.app.matches.delivery import showing, updates
from bot.app.matches.delivery.update import Update
from bot.app.matches.hooks import PrivateAnswer
from bot.app.matches.table import BoardRef, Switches, Table
from bot.app.matches.terms import GroupKind
from bot.groups.choices import NAMED, RESIGNING, action_for, choice_for
from bot.groups.votes import LIMITS, PRESENT_FOR, Ballot, Vote, tally
from bot.rules import racing, referee
from bot.rules.actions import Action, Move, RollDice
from bot.rules.drafts import Draft, Moves
from bot.rules.errors import Refusal, RuleCause
from bot.rules.events import Ending
from bot.rules.match import Seat
from bot.rules.plays import legal_plays
from data.play import groups, votes
from data.storage.database import Reader, Transaction


@dataclass(frozen=True, slots=True)
class OpenVote:
    group: Group
    table: Table
    members: list[tuple[Member, Party]]
    vote: Vote

    @property
    def opened_at(self) -> float | None:
        """Returns when the vote opened, or None until the channel has seen the position."""
        return self.group.waiting_since if self.group.waiting_for == self.table.seq else None

    def closes_at(self, now: float) -> float | None:
        majority_at = (self.group.countdown_since or now) if self.vote.has_majority else None
        pace = TeamOptions.of(self.group).pace
        return self.vote.closes_at(pace, min(self.opened_at or now, now), majority_at)

    def abandoned_at(self, now: float) -> float:
        return (self.opened_at or now) + LIMITS[TeamOptions.of(self.group).pace].silence


async def open_vote(db: Reader, group: Group, table: Table) -> OpenVote:
    members, match = await members_of(db, group), table.match
    team = [member for member, _ in members if member.seat is match.actor]
    decisions = await votes.count_closed(db, table.id, match.actor)
    vote = Vote(
        tuple(Ballot(*row) for row in await votes.ballots(db, table.id, table.seq)),
        frozenset(each.player_id for each in team if decisions - each.active_at <= PRESENT_FOR),
        frozenset(each.player_id for each in team if each.joined_game == match.game),
    )
    return OpenVote(group, table, members, vote)


@dataclass(frozen=True, slots=True)
class BallotPaper(PrivateAnswer):
    update: Update
    seat: Seat
    draft: Draft | None
    cast: str | None
    """What the caller has voted for so far."""
    is_late: bool
    """Whether they tapped a ballot for a vote that has since closed."""
    follows: bool = False
    """Whether their ballot has just closed the vote before this one."""


@dataclass(frozen=True, slots=True)
class Voted(PrivateAnswer):
    table: Table
    choice: str
    with_aid: bool
    has_closed: bool = False
    """Whether the vote closed with this ballot. The table is then as it stands afterwards."""


async def ballot_paper(
    services: Services,
    caller: Caller,
    match_id: int,
    ref: BoardRef | None = None,
    taps: Moves = (),
) -> BallotPaper:
    """Returns the present ballot, with the `taps` that were made at `ref` if that is now.

    Against the computer there is only one side to be on, so asking for this joins it.
    """
    db = services.db.reader
    group = await _team_game(db, caller, match_id)
    member = await member_with(db, group, caller.user_id)
    if (member is None or member.has_left) and TeamOptions.of(group).level:
        await joining.join(services, caller, group.id, None)
    async with one_at_a_time(caller.channel_id):
        member, table = await own_member(db, group, caller), await loading.load(db, match_id)
        cast_so_far = {voter: choice for voter, choice, _ in await votes.ballots(db, *table.ref)}
        update = await updates.update_for(services, table)
    if table.match.over:
        # The ballots that this waited behind have ended the game.
        raise Refusal(GroupCause.GROUP_OVER)
    match, draft, is_late = table.match, None, ref not in (None, table.ref)
    if match.roll and not match.resignation:
        draft = Draft.tapped(match.position, match.roll, () if is_late else taps)
    return BallotPaper(update, member.seat, draft, cast_so_far.get(member.player_id), is_late)


async def redraft(
    services: Services, caller: Caller, ref: BoardRef, taps: Moves, quick: bool
) -> BallotPaper | Voted:
    """Shows the taps on a ballot's pad. In quick mode, those that leave no choice are cast."""
    paper = await ballot_paper(services, caller, ref.match_id, ref, taps)
    if quick and paper.draft and (play := paper.draft.only_play()):
        return await cast(services, caller, ref, Move(str(play)))
    return paper


async def vote_for_aid(services: Services, caller: Caller, ref: BoardRef) -> BallotPaper | Voted:
    """Votes for the roll or the racing rule's play, and for making such choices with no vote."""
    match = (await loading.load(services.db.reader, ref.match_id, caller)).match
    action: Action = RollDice()
    if match.roll:
        action = Move(str(racing.choose(legal_plays(match.position, match.roll))))
    return await cast(services, caller, ref, action, with_aid=True)


async def cast(
    services: Services, caller: Caller, ref: BoardRef, action: Action, with_aid: bool = False
) -> BallotPaper | Voted:
    """Casts or replaces a ballot.

    It returns the present ballot paper if the ballot came too late, or if it closed the vote and
    the next decision is the same team's.
    """
    async with one_at_a_time(caller.channel_id):
        voted = await _store_ballot(services, caller, ref, action, with_aid)
    if voted is None:
        return await ballot_paper(services, caller, ref.match_id, ref)
    if not voted.has_closed:
        return voted
    table = await computer.take_turns(services, voted.table)
    if table.match.over or not await _is_to_vote(services.db.reader, table, caller):
        return replace(voted, table=table)
    return replace(await ballot_paper(services, caller, table.id), follows=True)


async def _team_game(db: Reader, caller: Caller, match_id: int) -> Group:
    return await load_to_act(db, caller, GroupKind.TEAM, (await of_match(db, match_id)).id)


async def _is_to_vote(db: Reader, table: Table, caller: Caller) -> bool:
    member = await member_with(db, await of_match(db, table.id), caller.user_id)
    return member is not None and member.seat is table.match.actor


async def _store_ballot(
    services: Services, caller: Caller, ref: BoardRef, action: Action, with_aid: bool
) -> Voted | None:
    async with services.db.transaction() as db:
        group = await _team_game(db, caller, ref.match_id)
        member, table = await own_member(db, group, caller), await loading.load(db, ref.match_id)
        if table.ref != ref:
            return None
        with lifecycle.adding_match_facts(table, member.seat):
            referee.check(table.match, member.seat, action)
            if member.seat is not table.match.actor:
                raise Refusal(RuleCause.NOT_YOUR_TURN)
        choice = choice_for(table.match, action)
        if choice in RESIGNING and member.joined_game == table.match.game:
            raise Refusal(GroupCause.NEWCOMER_RESIGNS)
        leader = await _leader(db, table) if group.countdown_since else None
        await votes.cast(
            db,
            match_id=table.id,
            seq=table.seq,
            player_id=member.player_id,
            choice=choice,
            with_aid=with_aid,
        )
        if leader and leader != await _leader(db, table):
            # The majority has passed to another choice, whose countdown starts afresh.
            group = replace(group, countdown_since=None)
        active_at = await votes.count_closed(db, table.id, member.seat)
        await groups.update_member(db, member.id, active_at=active_at)
        await save(services, db, group)
        if vote := await _complete_vote(services, db, group, table, active_at):
            closed = await _close(services, db, group, table, vote)
            return Voted(closed, choice, with_aid, has_closed=True)
    return Voted(table, choice, with_aid)


async def _complete_vote(
    services: Services, db: Reader, group: Group, table: Table, decisions: int
) -> Vote | None:
    """Returns the vote if all who are present have decided it. `attend` closes any other."""
    # This is asked first because, in a crowd, loading every member for each ballot is slow.
    since = decisions - PRESENT_FOR
    if await votes.lacks_a_ballot(db, group.id, *table.ref, table.match.actor, since):
        return None
    vote = (await open_vote(db, group, table)).vote
    if table.delivery.parked and not await showing.everyone_is_looking(services, db, table):
        return None
    return vote if vote.leader else None


async def _leader(db: Reader, table: Table) -> str | None:
    counts = tally([Ballot(*row) for row in await votes.ballots(db, *table.ref)])
    return next((choice for choice, _ in counts), None)


async def stop_aids(services: Services, caller: Caller, match_id: int) -> None:
    """Turns off auto-roll and auto-finish. Any member may, since the team then votes as usual."""
    async with services.db.transaction() as db:
        group = await _team_game(db, caller, match_id)
        seat, table = (await own_member(db, group, caller)).seat, await loading.load(db, match_id)
        await saving.save(db, replace(table, switches=seat.put(table.switches, Switches())))
        await save(services, db, group)


async def attend(services: Services, group: Group) -> float | None:
    """Closes the vote if it is time. Otherwise returns when it will be."""
    # Ballots that have arrived and are waiting their turn go first, and so count.
    async with one_at_a_time(group.channel_id), services.db.transaction() as db:
        now, group = services.now(), await load(db, group.id)
        table = await loading.load(db, group.match_id or 0)
        current = await open_vote(db, group, table)
        # Ballots to resign that lack a majority decide nothing, and count as no ballots.
        silent = current.vote.leader is None
        due_at = current.abandoned_at(now) if silent else current.closes_at(now)
        if table.match.over or table.computer_to_act or (silent and current.opened_at is None):
            due_at = None
        if due_at is None or now < due_at:
            majority_at = (group.countdown_since or now) if current.vote.has_majority else None
            await save_unseen(db, replace(group, countdown_since=majority_at))
            return due_at
        if silent:
            await save(services, db, replace(group, countdown_since=None, shown_at=now))
            await lifecycle.forfeit(services, db, table, table.match.actor, Ending.TIMED_OUT)
            return None
        table = await _close(services, db, group, table, current.vote)
    await computer.take_turns(services, table)
    return None


async def _close(
    services: Services, db: Transaction, group: Group, table: Table, vote: Vote
) -> Table:
    await save(services, db, replace(group, countdown_since=None, shown_at=services.now()))
    match, choice = table.match, vote.leader
    assert choice is not None
    is_play = choice not in NAMED
    state = codec.write(match) if is_play else None
    await votes.close(
        db, match_id=table.id, seq=table.seq, seat=match.actor, chosen=choice, state=state
    )
    if is_play:
        await JUDGE_VOTES.schedule(db, table.id, services.now())
    if vote.wants_aid:
        own = table.switches[match.actor]
        own = own._replace(finish=True) if match.roll else own._replace(roll=True)
        table = replace(table, switches=match.actor.put(table.switches, own))
    return await lifecycle.perform(services, db, table, match.actor, action_for(choice))
