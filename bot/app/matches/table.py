"""A table: a match that has begun, with who plays it, where, and how far it has been shown."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum, auto
from secrets import token_bytes
from typing import NamedTuple

from bot.app.core.callers import Caller
from bot.app.core.errors import Cause
from bot.app.core.parties import Computer, Namesakes, Party
from bot.app.core.places import Link, Server, Where
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.matches.terms import Terms
from bot.app.outbox import Facts, OneOff
from bot.rules.actions import Automatic
from bot.rules.clock import Clock
from bot.rules.dice import Dice, LaterSecret, commitment, seeded_dice, with_later_secrets
from bot.rules.errors import Refusal
from bot.rules.events import Event
from bot.rules.match import Match, Phase, Seat
from data.play import matches
from data.play.holds import UNTIL_RESUMED
from data.storage.database import Transaction

# How long the request that made a change has to show it, and to tidy the message that it
# replaced, before a job does.
SHOW_WITHIN = 3
TIDY_WITHIN = 10

SHOW_BOARD = JobKind(matches.SHOW_JOB, Subject.MATCH)
"""A match has this job for as long as its channel is behind."""
ATTEND_MATCH = JobKind("attend to match", Subject.MATCH)

Log = tuple[tuple[Event, ...], ...]
"""What came of each action, oldest first."""


class Status(StrEnum):
    """The first five are a challenge's."""

    OFFERED = auto()
    DECLINED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()
    REPLACED = auto()
    """Its players began the same game by another challenge."""
    PLAYING = auto()
    FINISHED = auto()


class Parked(IntEnum):
    """Why a table's boards are not being posted. Its clock is stopped meanwhile."""

    NO = 0
    REFUSED = 1
    SERVER_AWAY = 2


class BoardRef(NamedTuple):
    """The moment of a match that a button was made for."""

    match_id: int
    seq: int


@dataclass(frozen=True, slots=True)
class Seed:
    """What a match's dice come from. The secret's hash is shown before the mix is known."""

    # Kept out of the repr, so that no traceback or log line can hold it.
    secret: bytes = field(default_factory=lambda: token_bytes(32), repr=False)
    mix: str = ""
    later: tuple[LaterSecret, ...] = ()
    """One for each time that the match was restored from a backup."""
    announced: bool = True
    """Whether the table has been told of the last of those."""

    @property
    def commitment(self) -> str:
        """Returns the hash of the secret that gives the next roll."""
        return commitment(self.later[-1].secret if self.later else self.secret)


@dataclass(frozen=True, slots=True)
class Place:
    server: Server
    channel_id: int
    moved_by: Seat | None = None
    """Who moved the match to this channel, until the other side has acted here too."""
    parent: Link | None = None
    """The channel above the match's own thread, with the challenge if the thread hangs from one."""
    own_language: str | None = None
    """A practice game is in its player's language."""

    @property
    def language(self) -> str:
        return self.own_language or self.server.language

    @property
    def where(self) -> Where:
        return Where(self.server.id, self.channel_id)


@dataclass(frozen=True, slots=True)
class Delivery:
    """What the channel has seen."""

    shown_seq: int = 0
    message_id: int | None = None
    behind: int | None = None
    """While the channel was behind when this was loaded, the revision of its SHOW_BOARD job."""
    parked: Parked = Parked.NO


class Hold(NamedTuple):
    """Before `until`, a side uses neither its slow clock nor the match's idle days."""

    until: float = 0
    holiday_until: float = 0

    @property
    def is_pause(self) -> bool:
        return self.until >= UNTIL_RESUMED

    def is_holiday(self, now: float) -> bool:
        return now < self.holiday_until


@dataclass(frozen=True, slots=True)
class Timer:
    touched_at: float
    """When somebody last acted."""
    clock: Clock | None = None
    """This is None in an untimed match."""
    started_at: float | None = None
    """This is None while the clock is stopped."""
    claim_seq: int | None = None
    """The moment at which a claim was last offered."""
    call_at: float | None = None
    """When to ping the player to act, unless they have touched their turn by then."""
    holds: tuple[Hold, Hold] = (Hold(), Hold())
    idle_used: float = 0
    """How long the match had lain untouched before the mover's latest hold."""
    redraw_at: float | None = None
    """When to redraw the board, because a hold has begun or ended."""


class Switches(NamedTuple):
    """What one side has switched on for the current game."""

    roll: bool | None = None
    """If this is None, the player's own Auto-roll setting decides."""
    finish: bool = False


NO_SWITCHES = Switches(), Switches()


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    terms: Terms
    place: Place
    sides: tuple[Party, Party]
    seed: Seed
    match: Match
    seq: int
    """How many actions have been taken, the opening roll included."""
    timer: Timer
    delivery: Delivery = Delivery()
    switches: tuple[Switches, Switches] = NO_SWITCHES
    whole_log: Log | None = field(default=None, compare=False, repr=False)
    """Kept from the transaction that ends the match, since its ratings and record both need it."""

    @property
    def ref(self) -> BoardRef:
        return BoardRef(self.id, self.seq)

    @property
    def server(self) -> Server:
        return self.place.server

    @property
    def dice(self) -> Dice:
        seed = self.seed
        return with_later_secrets(seeded_dice(seed.secret, seed.mix), seed.later, seed.mix)

    @property
    def actor(self) -> Party:
        return self.sides[self.match.actor]

    @property
    def is_between_games(self) -> bool:
        return self.match.phase is Phase.BETWEEN

    @property
    def awaited(self) -> list[Seat]:
        """Returns the seat that is to act, or between games each that is not yet ready."""
        if self.is_between_games:
            return [seat for seat in Seat if not self.match.ready[seat]]
        return [self.match.actor]

    @property
    def awaited_ids(self) -> list[int]:
        return [user_id for seat in self.awaited for user_id in self.sides[seat].user_ids]

    @property
    def link(self) -> Link:
        return Link(self.place.where, self.delivery.message_id)

    @property
    def is_practice(self) -> bool:
        return any(isinstance(side, Computer) for side in self.sides)

    @property
    def is_elsewhere(self) -> bool:
        """Returns whether it was played elsewhere and reported, so that its dice were not ours."""
        return not self.seed.secret

    @property
    def has_moves(self) -> bool:
        """Only a match that was reported without a record has none."""
        return self.seq > 0

    def require_moves(self) -> None:
        if not self.has_moves:
            raise Refusal(Cause.NO_MOVES)

    @property
    def automatic(self) -> tuple[Automatic, Automatic]:
        def of(seat: Seat) -> Automatic:
            roll, finish = self.switches[seat]
            roll = self.sides[seat].settings.auto_roll if roll is None else roll
            is_computer = isinstance(self.sides[seat], Computer)
            return Automatic(roll and self.terms.cube, finish, ready=is_computer)

        return of(Seat.CHALLENGER), of(Seat.OPPONENT)

    @property
    def user_ids(self) -> tuple[int, ...]:
        return self.sides[0].user_ids + self.sides[1].user_ids

    @property
    def computer_to_act(self) -> bool:
        return not self.match.over and isinstance(self.actor, Computer)

    def seat_of(self, caller: Caller) -> Seat:
        for seat in Seat:
            if self.sides[seat].includes(caller.user_id):
                return seat
        raise Refusal(Cause.NOT_A_PLAYER, first=self.sides[0], second=self.sides[1])

    def seat_of_party(self, party_id: int) -> Seat:
        return Seat(self.sides[Seat.OPPONENT].id == party_id)


OLD_BOARD = OneOff("old board", Subject.MATCH)


class OldBoard(NamedTuple):
    """A message about a match that no longer shows how things stand, and is rewritten or deleted.

    It showed the match at `from_seq`, and was replaced at `to_seq`. A challenge has `from_seq` 0.
    """

    message_id: int
    match_id: int
    channel_id: int
    from_seq: int
    to_seq: int

    @classmethod
    def of(cls, table: Table, to_seq: int) -> "OldBoard | None":
        """Returns the message that shows a table now, if it has one."""
        message_id, shown_seq = table.delivery.message_id, table.delivery.shown_seq
        if message_id is None:
            return None
        return cls(message_id, table.id, table.place.channel_id, shown_seq, to_seq)

    @property
    def facts(self) -> Facts:
        return {"from_seq": self.from_seq, "to_seq": self.to_seq}

    async def queue(self, db: Transaction, at: float) -> None:
        await OLD_BOARD.rewrite(db, self.match_id, self.channel_id, self.message_id, self.facts, at)


def listed_together(tables: list[Table]) -> list[Table]:
    """Returns the tables with namesakes told apart, also those who sit at different ones."""
    mark = Namesakes(side for table in tables for side in table.sides).mark
    return [replace(each, sides=(mark(each.sides[0]), mark(each.sides[1]))) for each in tables]
