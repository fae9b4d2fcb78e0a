"""A group table and its members, as they are stored."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from bot.app.core import codec, sight
from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Party, party_from, told_apart
from bot.app.core.places import Where
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches.delivery.feed import Change, Feed
from bot.app.matches.delivery.receipts import EDIT_GAP
from bot.app.matches.table import SHOW_BOARD
from bot.app.matches.terms import GroupKind
from bot.app.outbox import KeptCard
from bot.rules.errors import Refusal
from bot.rules.match import Seat
from data.play import groups, matches
from data.storage.database import Named, Reader, Transaction

LOBBY_LAPSES_AFTER = 3600

LOBBY_CARD = KeptCard(groups.CARD, Subject.GROUP, at_once=16, gap=EDIT_GAP)
ATTEND_GROUP = JobKind("attend to group", Subject.GROUP)


class Stage(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    ENDED = auto()


@dataclass(frozen=True, slots=True)
class Group:
    id: int
    server_id: int
    channel_id: int
    kind: GroupKind
    stage: Stage
    state: str
    """This is JSON, which only the code for the group's kind reads."""
    secret: bytes = field(repr=False)
    message_id: int | None
    """The lobby's. Once there is a match, its board is the table's one message."""
    match_id: int | None
    waiting_for: int | None
    waiting_since: float | None
    """When the decision numbered `waiting_for` reached the channel, or a lobby last changed."""
    countdown_since: float | None
    shown_at: float
    secret_replaced: bool = False
    """Whether a restore has replaced the secret, which the table is to be told."""

    @property
    def where(self) -> Where:
        return Where(self.server_id, self.channel_id)


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    player_id: int
    seat: Seat
    joined_game: int
    """0 for one who joined in the lobby."""
    active_at: int
    has_left: bool


def group_from(row: Named) -> Group:
    return codec.from_row(row, Group)


async def load(db: Reader, group_id: int, caller: Caller | None = None) -> Group:
    """Loads a group. A caller gets only one of their own server that is in their sight."""
    row = await groups.get(db, group_id)
    if row is None or (caller and row["server_id"] != caller.server_id):
        raise Refusal(Cause.GONE)
    if caller:
        await sight.require(db, caller, "group_tables", group_id, row["channel_id"])
    return group_from(row)


async def load_to_act(db: Reader, caller: Caller, kind: GroupKind, group_id: int) -> Group:
    """Loads a group, and refuses one that is over, or is not of the kind that a tap was for."""
    group = await load(db, group_id, caller)
    if group.kind is not kind:
        raise Refusal(Cause.UNKNOWN_CONTROL)
    if group.stage is Stage.ENDED:
        raise Refusal(GroupCause.GROUP_OVER)
    return group


async def load_to_start(db: Reader, caller: Caller, kind: GroupKind, group_id: int) -> Group:
    """Loads a group, and refuses unless it is a lobby and the caller is a member."""
    group = await load_to_act(db, caller, kind, group_id)
    if group.stage is not Stage.LOBBY:
        raise Refusal(GroupCause.GROUP_BEGUN)
    await own_member(db, group, caller)
    return group


async def of_match(db: Reader, match_id: int) -> Group:
    if (row := await groups.of_match(db, match_id)) is None:
        raise Refusal(Cause.OLD_BOARD)
    return group_from(row)


async def members_of(db: Reader, group: Group) -> list[tuple[Member, Party]]:
    found = await groups.members(db, group.id)
    members = [codec.from_row(row, Member) for row, _ in found]
    return list(zip(members, told_apart(party_from(player) for _, player in found), strict=True))


async def member_with(db: Reader, group: Group, user_id: int) -> Member | None:
    """Returns this user's membership, even if they have left."""
    row = await groups.member(db, group.id, user_id)
    return codec.from_row(row, Member) if row else None


async def own_member(db: Reader, group: Group, caller: Caller) -> Member:
    member = await member_with(db, group, caller.user_id)
    if member is None or member.has_left:
        raise Refusal(GroupCause.NOT_JOINED)
    return member


async def save(services: Services, db: Transaction, group: Group) -> Group:
    """Stores a change. Jobs then bring its message up to date, and see what has come due."""
    now = services.now()
    if group.stage is Stage.LOBBY:
        group = replace(group, waiting_since=now)
    if group.match_id:
        services[Feed].tell_on_commit(db, Change(group.server_id, group.match_id, can_wait=True))
    await outdate(db, group, now)
    await ATTEND_GROUP.schedule(db, group.id, None if group.stage is Stage.ENDED else now)
    return await save_unseen(db, group)


async def outdate(db: Transaction, group: Group, now: float) -> None:
    """Has its lobby or its board edited, together with any other change that comes soon."""
    if group.match_id is None:
        await LOBBY_CARD.outdate(db, group.id, now)
    elif not await matches.is_parked(db, group.match_id):
        soonest = min(group.shown_at, now) + EDIT_GAP
        await SHOW_BOARD.schedule_by(db, group.match_id, max(now, soonest))


async def save_unseen(db: Transaction, group: Group) -> Group:
    """Saves a group without updating its card. It must have been loaded in this transaction."""
    row = codec.to_row(group)
    del row["message_id"]
    await groups.update(db, row.pop("id"), **row)
    return group


class GroupCause(StrEnum):
    GROUP_HERE = auto()
    GROUP_OVER = auto()
    GROUP_BEGUN = auto()
    IN_LOBBY = auto()
    BETWEEN_GAMES = auto()
    ALREADY_JOINED = auto()
    NOT_JOINED = auto()
    FIRST_SIDE = auto()
    EMPTY_SIDE = auto()
    NEWCOMER_RESIGNS = auto()
    VOTE_CLOSED = auto()
    CHOUETTE_FULL = auto()
    CHOUETTE_TOO_FEW = auto()
    CAPTAIN_MOVES = auto()
    NOTHING_TO_SUGGEST = auto()
    LEVEL_WITH_VERSUS = auto()
