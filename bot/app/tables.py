"""A stored match with its players, and the ways to find one."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple, Self

from bot.app import codec
from bot.app.club import Caller
from bot.app.errors import Reason
from bot.app.terms import Terms
from bot.rules.clock import Pace
from bot.rules.dice import Dice, seeded_dice
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.match import Match, Seat
from bot.rules.position import Position
from data import log, matches
from data.database import Connection
from data.matches import MatchRow, Stored
from data.players import Player
from data.servers import Server

# For this many turns a game is in an opening that any number of others may share.
COMMON_OPENING = 6

logger = logging.getLogger(__name__)


class Status(StrEnum):
    OFFERED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    PLAYING = auto()
    FINISHED = auto()


class BoardRef(NamedTuple):
    """The moment of a match that a button was made for."""

    match_id: int
    seq: int


@dataclass(frozen=True, slots=True)
class Booking:
    """What a challenge and a match have in common."""

    row: MatchRow
    server: Server

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def terms(self) -> Terms:
        row = self.row
        return Terms(row.length, bool(row.cube), bool(row.rated), Pace(row.clock))

    async def updated(self, db: Connection, **changes: Any) -> Self:
        await matches.update(db, self.id, **changes)
        return replace(self, row=self.row._replace(**changes))


@dataclass(frozen=True, slots=True)
class Table(Booking):
    """A match that has begun."""

    players: tuple[Player, Player]
    match: Match

    @classmethod
    def of(cls, stored: Stored) -> "Table":
        if stored.row.state is None or stored.opponent is None:
            raise Refusal(Reason.GONE)
        players = stored.challenger, stored.opponent
        return cls(stored.row, stored.server, players, codec.read_match(stored.row.state))

    @property
    def ref(self) -> BoardRef:
        return BoardRef(self.id, self.row.seq)

    @property
    def dice(self) -> Dice:
        return seeded_dice(self.row.secret, self.row.mix)

    @property
    def actor(self) -> Player:
        return self.players[self.match.actor]

    @property
    def computer_to_act(self) -> bool:
        return not self.match.over and self.actor.computer is not None

    def seat_of(self, caller: Caller) -> Seat:
        for seat in Seat:
            if self.players[seat].user_id == caller.person.user_id:
                return seat
        raise Refusal(Reason.NOT_A_PLAYER, first=self.players[0], second=self.players[1])

    def seat_of_player(self, player_id: int) -> Seat:
        return Seat(self.players[Seat.OPPONENT].id == player_id)

    async def events(self, db: Connection, after: int = 0) -> list[Event]:
        return codec.read_events(await log.read(db, self.id, after, self.row.seq))


def position_key(position: Position) -> str:
    """The same whichever side is to move."""
    return min(position.id, position.swapped().id)


async def stored(db: Connection, match_id: int, caller: Caller | None = None) -> Stored:
    """A caller sees only the matches of their own server."""
    found = await matches.get(db, match_id)
    if found is None or (caller and found.server.id != caller.server_id):
        raise Refusal(Reason.GONE)
    return found


async def load(db: Connection, match_id: int, caller: Caller | None = None) -> Table:
    return Table.of(await stored(db, match_id, caller))


async def find(db: Connection, caller: Caller, ref: BoardRef | None = None) -> tuple[Table, Seat]:
    """The match that a button names, or else the caller's match in this channel."""
    if ref is None:
        found = await matches.open_in(
            db, caller.server_id, caller.channel_id, caller.person.user_id
        )
        if found is None:
            raise _no_game(await latest_here(db, caller), caller)
        table = Table.of(found)
    else:
        table = await load(db, ref.match_id, caller)
    seat = table.seat_of(caller)
    replaced = caller.message_id is not None and caller.message_id < (table.row.message_id or 0)
    if ref and (ref != table.ref or replaced):
        raise Refusal(Reason.OLD_BOARD)
    return table, seat


async def latest_here(db: Connection, caller: Caller) -> Stored | None:
    """The caller's newest challenge or match in this channel, whatever became of it."""
    player = await caller.player(db)
    return await matches.latest_in(db, caller.channel_id, player.id) if player else None


def _no_game(latest: Stored | None, caller: Caller) -> Refusal:
    offered = latest is not None and latest.row.status == Status.OFFERED
    if latest and offered and latest.challenger.user_id != caller.person.user_id:
        return Refusal(Reason.ACCEPT_FIRST, player=latest.challenger)
    return Refusal(Reason.NO_GAME)


def readable(found: Iterable[Stored]) -> Iterator[Table]:
    """One match that cannot be read must not stop work on the others."""
    for each in found:
        try:
            table = Table.of(each)
        except (ValueError, TypeError, LookupError, AttributeError) as error:
            logger.error("match %d cannot be read: %r", each.row.id, error)
        else:
            yield table
