"""Opening a chouette, joining and leaving it, beginning each game, and ending it."""

from dataclasses import replace

from bot.app.core import codec
from bot.app.core.callers import Caller
from bot.app.core.parties import TeamName, parties_by_id, party_from
from bot.app.core.services import Services
from bot.app.groups import lobbies
from bot.app.groups.chouettes import playing
from bot.app.groups.chouettes.sitting import Sitting
from bot.app.groups.group import (
    Group,
    GroupCause,
    Stage,
    load_to_act,
    load_to_start,
    members_of,
    outdate,
    own_member,
    save,
)
from bot.app.groups.lobbies import Lobby
from bot.app.matches.delivery.attention import Attention
from bot.app.matches.table import Table
from bot.app.matches.terms import GroupKind, Terms
from bot.groups.chouette.game import FEWEST_PLAYERS, MOST_PLAYERS, Game
from bot.groups.chouette.moves import ChouetteCause
from bot.rules.errors import Refusal
from data.club import players
from data.play import groups
from data.storage.database import Transaction

TERMS = Terms(rated=False, group=GroupKind.CHOUETTE)


async def open_chouette(services: Services, caller: Caller) -> Lobby:
    return await lobbies.open_lobby(services, caller, GroupKind.CHOUETTE, codec.write(Sitting()))


async def _sitting(db: Transaction, group: Group) -> Sitting:
    """Returns who sits where. In the lobby, the order is that of joining."""
    if group.stage is not Stage.LOBBY:
        return Sitting.of(group)
    return Sitting(order=tuple(member.player_id for member, _ in await members_of(db, group)))


async def join(services: Services, caller: Caller, group_id: int) -> Group:
    """Adds the caller to a chouette. During a game, they sit down for the next one."""
    async with services.db.transaction() as db:
        group = await load_to_act(db, caller, GroupKind.CHOUETTE, group_id)
        sitting, player = await _sitting(db, group), await caller.person.enrol(db, caller.server_id)
        if player.id in sitting.order:
            raise Refusal(GroupCause.ALREADY_JOINED)
        if len(sitting.order) >= MOST_PLAYERS:
            raise Refusal(GroupCause.CHOUETTE_FULL, limit=MOST_PLAYERS)
        await groups.add_member(db, group_id=group.id, player_id=player.id)
        joined = replace(sitting, order=(*sitting.order, player.id))
        return await _save_activity(services, db, joined.stored_in(group))


async def leave(services: Services, caller: Caller, group_id: int) -> Group:
    """Takes the caller out of a chouette. During a game, they leave once it has ended."""
    async with services.db.transaction() as db:
        group = await load_to_act(db, caller, GroupKind.CHOUETTE, group_id)
        player_id = (await own_member(db, group, caller)).player_id
        if group.stage is Stage.LOBBY:
            await lobbies.leave_lobby(services, db, group, player_id)
            return group
        return await _take_out(services, db, group, player_id)


async def _take_out(services: Services, db: Transaction, group: Group, player_id: int) -> Group:
    sitting = Sitting.of(group)
    order = tuple(each for each in sitting.order if each != player_id)
    if sitting.is_between_games or (sitting.game and player_id not in sitting.game.players):
        await groups.remove_member(db, group.id, player_id)
    if sitting.is_between_games and len(order) < FEWEST_PLAYERS:
        group = replace(group, stage=Stage.ENDED)
    if sitting.is_between_games and sitting.game and order[:2] != sitting.order[:2]:
        # Other people are now awaited, and are called as at the end of a game.
        sitting = replace(sitting, game=replace(sitting.game, step=sitting.step + 1))
    return await _save_activity(services, db, replace(sitting, order=order).stored_in(group))


async def forget(services: Services, db: Transaction, group: Group, player_id: int) -> None:
    await playing.forfeit_stake(
        services, db, await _take_out(services, db, group, player_id), player_id
    )


async def start(services: Services, caller: Caller, group_id: int, message_id: int) -> Table:
    async with services.db.transaction() as db:
        group = await load_to_start(db, caller, GroupKind.CHOUETTE, group_id)
        sitting = await _sitting(db, group)
        if len(sitting.order) < FEWEST_PLAYERS:
            raise Refusal(GroupCause.CHOUETTE_TOO_FEW, fewest=FEWEST_PLAYERS, n=len(sitting.order))
        table = await _begin(services, db, group, sitting, message_id)
    services[Attention].note(table.ref, caller.user_id)
    return table


async def agree(
    services: Services, caller: Caller, match_id: int, to_end: bool
) -> tuple[Table, Table | None]:
    """Notes that the next box or captain wants another game, or to stop. Both must agree.

    Returns the game that has ended, and the next if this begins it.
    """
    async with services.db.transaction() as db:
        at = await playing.seated(services, caller, match_id, None, db)
        group, sitting, deciders = at.group, at.sitting, at.sitting.order[:2]
        if at.player not in deciders:
            named = await parties_by_id(db, group.server_id, deciders)
            raise Refusal(
                ChouetteCause.NOT_YOUR_DECISION, awaited=[named[each] for each in deciders]
            )
        for_next = tuple({*sitting.for_next_game, at.player} - ({at.player} if to_end else set()))
        for_ending = tuple({*sitting.for_ending, at.player} - (set() if to_end else {at.player}))
        sitting = replace(sitting, for_next_game=for_next, for_ending=for_ending)
        if set(deciders) <= set(for_next):
            mix = caller.message_id or at.table.delivery.message_id or 0
            # The last game's board loses its buttons.
            await outdate(db, group, services.now())
            following = await _begin(services, db, group, sitting, mix)
        else:
            stage = Stage.ENDED if set(deciders) <= set(for_ending) else group.stage
            await _save_activity(services, db, replace(sitting.stored_in(group), stage=stage))
            return at.table, None
    services[Attention].carry_over(at.table, following)
    return at.table, following


async def _save_activity(services: Services, db: Transaction, group: Group) -> Group:
    """Saves a group, and between games starts its idle minutes again."""
    if Sitting.of(group).is_between_games and group.waiting_since:
        group = replace(group, waiting_since=services.now())
    return await save(services, db, group)


async def _begin(
    services: Services, db: Transaction, group: Group, sitting: Sitting, mix: int
) -> Table:
    """Begins a game. `mix` is the ID of the message that showed the dice hash."""
    game = Game.between(sitting.order, sitting.own_cubes, sitting.step + 1)
    box = (await parties_by_id(db, group.server_id, [game.box]))[game.box]
    team = party_from(await players.stand_in(db, group.server_id, "team", TeamName.CREW))
    group = Sitting(sitting.order, sitting.own_cubes, sitting.number + 1, game).stored_in(group)
    return await lobbies.begin_match(services, db, group, TERMS, (box, team), mix)
