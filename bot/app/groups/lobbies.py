"""Opening a group table, finding one, and closing one that nobody uses."""

from dataclasses import dataclass, replace
from secrets import token_bytes

from bot.app.core import settings, sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Repeated
from bot.app.core.parties import Party
from bot.app.core.places import Link, Server
from bot.app.core.services import Services
from bot.app.groups.group import (
    ATTEND_GROUP,
    LOBBY_CARD,
    LOBBY_LAPSES_AFTER,
    Group,
    GroupCause,
    Member,
    Stage,
    group_from,
    load,
    member_with,
    members_of,
    save,
)
from bot.app.matches import lifecycle, loading
from bot.app.matches.table import Place, Seed, Table
from bot.app.matches.terms import GroupKind, Terms
from bot.app.outbox import ANSWER_WITHIN
from bot.rules.errors import Refusal
from data.play import groups
from data.storage.database import Reader, Transaction


@dataclass(frozen=True, slots=True)
class Lobby:
    group: Group
    server: Server
    members: list[tuple[Member, Party]]


async def open_lobby(services: Services, caller: Caller, kind: GroupKind, state: str) -> Lobby:
    """A channel has one table of each kind, so that a typed command can only mean that one."""
    async with services.db.transaction() as db:
        now = services.now()
        for other in await all_here(db, caller):
            if other.kind is kind:
                raise Refusal(GroupCause.GROUP_HERE, link=await _link(db, other), group_id=other.id)
        await settings.settle_server(db, caller)
        await sight.note_thread(db, caller)
        group_id = await groups.create(
            db,
            server_id=caller.server_id,
            channel_id=caller.channel_id,
            request_id=caller.request_id,
            kind=kind,
            state=state,
            secret=token_bytes(32),
            waiting_since=now,
        )
        if group_id is None:
            raise Repeated
        await LOBBY_CARD.outdate(db, group_id, now + ANSWER_WITHIN)
        await ATTEND_GROUP.schedule(db, group_id, now + LOBBY_LAPSES_AFTER)
        opener = await caller.person.enrol(db, caller.server_id)
        await groups.add_member(db, group_id=group_id, player_id=opener.id)
        return await lobby_of(db, group_id)


async def _link(db: Reader, group: Group) -> Link:
    if group.match_id:
        return (await loading.load(db, group.match_id)).link
    return Link(group.where, group.message_id)


async def lobby_of(db: Reader, group_id: int) -> Lobby:
    group = await load(db, group_id)
    return Lobby(group, await Server.load(db, group.server_id), await members_of(db, group))


async def begin_match(
    services: Services,
    db: Transaction,
    group: Group,
    terms: Terms,
    sides: tuple[Party, Party],
    message_id: int,
    request_id: int | None = None,
) -> Table:
    """Begins a group's next match. A lobby's message becomes its board.

    The message that showed the dice hash has its ID mixed into the dice, since nobody knew that
    when the secret was drawn.
    """
    place = Place(await Server.load(db, group.server_id), group.channel_id)
    seed, board_id = Seed(group.secret, str(message_id)), None
    if group.stage is Stage.LOBBY:
        await LOBBY_CARD.let_go(db, group.id)
        board_id = message_id
    table = await lifecycle.begin(
        services, db, terms, sides, place, seed, message_id=board_id, request_id=request_id
    )
    group = replace(group, stage=Stage.PLAYING, match_id=table.id, countdown_since=None)
    # The request has the first chance to show the new game.
    await save(services, db, replace(group, shown_at=services.now()))
    return table


async def leave_lobby(services: Services, db: Transaction, group: Group, player_id: int) -> None:
    await groups.remove_member(db, group.id, player_id)
    deserted = not any(await groups.side_sizes(db, group.id))
    await save(services, db, replace(group, stage=Stage.ENDED) if deserted else group)


async def table_here(db: Reader, caller: Caller, own_only: bool) -> Table | None:
    """Returns the caller's group table in this channel, or else any that is there.

    One that has begun comes first, and a lobby is refused with a link to it.
    """
    here = sorted(await all_here(db, caller), key=lambda group: group.stage is Stage.LOBBY)
    own = [g for g in here if (m := await member_with(db, g, caller.user_id)) and not m.has_left]
    for group in own if own or own_only else here:
        if group.match_id is None:
            raise Refusal(GroupCause.IN_LOBBY, link=await _link(db, group))
        return await loading.load(db, group.match_id, caller)
    return None


async def tables_of(db: Reader, player_id: int) -> list[Table]:
    """Returns those at which a player has a place. A chouette between games gives its last."""
    return [await loading.load(db, each) for each in await groups.matches_of(db, player_id)]


async def all_here(db: Reader, caller: Caller) -> list[Group]:
    return [group_from(row) for row in await groups.open_in(db, caller.channel_id)]
