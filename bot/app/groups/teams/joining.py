"""Opening a team game, joining and leaving it, and its start and end."""

from dataclasses import replace

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.crowds import one_at_a_time
from bot.app.core.parties import TeamName, party_from
from bot.app.core.services import Services
from bot.app.groups import lobbies
from bot.app.groups.group import (
    Group,
    GroupCause,
    Stage,
    load_to_act,
    load_to_start,
    member_with,
    of_match,
    own_member,
    save,
)
from bot.app.groups.lobbies import Lobby
from bot.app.groups.teams.options import TeamOptions
from bot.app.matches import computer, lifecycle, loading
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind
from bot.engine import sage
from bot.engine.workers import Priority
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.club import players, traces
from data.play import groups, votes
from data.storage.database import Transaction


async def open_game(services: Services, caller: Caller, options: TeamOptions) -> Lobby:
    if options.level:
        await services.engine.run(Priority.MOVE, sage.warm_up)
    return await lobbies.open_lobby(services, caller, GroupKind.TEAM, codec.write(options))


async def join(services: Services, caller: Caller, group_id: int, wanted: Seat | None) -> Seat:
    """Puts the caller on the side that they want, or else on the smaller one."""
    async with one_at_a_time(caller.channel_id), services.db.transaction() as db:
        group = await load_to_act(db, caller, GroupKind.TEAM, group_id)
        return await _seat(services, db, group, caller, wanted)


async def _seat(
    services: Services, db: Transaction, group: Group, caller: Caller, wanted: Seat | None
) -> Seat:
    member, in_lobby = await member_with(db, group, caller.user_id), group.stage is Stage.LOBBY
    trace = await traces.find(db, group.server_id, caller.user_id, "group_id", group.id)
    own = member.seat if member else Seat(trace["seat"]) if trace else None
    if own is not None and wanted not in (None, own) and not in_lobby:
        raise Refusal(GroupCause.FIRST_SIDE)
    if member and wanted in (None, member.seat) and not member.has_left:
        raise Refusal(GroupCause.ALREADY_JOINED)
    if wanted is None:
        first, second = await groups.side_sizes(db, group.id)
        wanted = Seat(not TeamOptions.of(group).level and second < first) if own is None else own
    game = (await loading.load(db, group.match_id)).match.game if group.match_id else 0
    active_at = await votes.count_closed(db, group.match_id or 0, wanted)
    player = await caller.person.enrol(db, caller.server_id)
    if member:
        await groups.update_member(db, member.id, seat=wanted, active_at=active_at, has_left=False)
    else:
        await groups.add_member(
            db,
            group_id=group.id,
            player_id=player.id,
            seat=wanted,
            joined_game=game,
            active_at=active_at,
        )
    await save(services, db, group)
    return wanted


async def leave(services: Services, caller: Caller, group_id: int) -> None:
    async with services.db.transaction() as db:
        group = await load_to_act(db, caller, GroupKind.TEAM, group_id)
        member = await own_member(db, group, caller)
        if group.stage is Stage.LOBBY:
            await lobbies.leave_lobby(services, db, group, member.player_id)
        else:
            await groups.update_member(db, member.id, has_left=True)
            await _after_leaving(services, db, group, member.player_id)


async def forget(services: Services, db: Transaction, group: Group, player_id: int) -> None:
    await groups.remove_member(db, group.id, player_id)
    await _after_leaving(services, db, group, player_id)


async def _after_leaving(services: Services, db: Transaction, group: Group, player_id: int) -> None:
    """A game that everyone has left is cancelled, which frees its channel for another."""
    table = await loading.load(db, group.match_id or 0)
    await votes.withdraw(db, table.id, table.seq, player_id)
    if any(await groups.side_sizes(db, group.id)):
        await save(services, db, group)
    else:
        await lifecycle.cancel(services, db, table)


async def start(services: Services, caller: Caller, group_id: int, message_id: int) -> Table:
    async with services.db.transaction() as db:
        group = await load_to_start(db, caller, GroupKind.TEAM, group_id)
        options, server_id = TeamOptions.of(group), group.server_id
        if options.level:
            first = await players.stand_in(db, server_id, "team", TeamName.CHANNEL)
            second = await players.stand_in(db, server_id, "computer", options.level)
        elif all(await groups.side_sizes(db, group.id)):
            first = await players.stand_in(db, server_id, "team", TeamName.WHITE)
            second = await players.stand_in(db, server_id, "team", TeamName.BLACK)
        else:
            raise Refusal(GroupCause.EMPTY_SIDE)
        sides = party_from(first), party_from(second)
        table = await lobbies.begin_match(
            services, db, group, options.terms, sides, message_id, caller.request_id
        )
    return await computer.take_turns(services, table)


async def ended(services: Services, db: Transaction, table: Table) -> None:
    if table.terms.group is GroupKind.TEAM:
        await save(services, db, replace(await of_match(db, table.id), stage=Stage.ENDED))
