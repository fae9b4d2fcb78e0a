"""A tournament and its entries, as they are stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.app.core import codec, sight
from bot.app.core.callers import Caller, Person
from bot.app.core.errors import Cause
from bot.app.core.places import Link, Where
from bot.app.core.services import Services
from bot.app.jobs.kinds import JobKind, Subject
from bot.app.outbox import KeptCard, OutboxEntry
from bot.app.tournaments.errors import EventCause
from bot.app.tournaments.options import Choices, EventPace, Options, Plan
from bot.rules.errors import Refusal
from bot.tournaments.competition import Competition, Entrant, Pairing
from data.play import tournaments
from data.storage.database import Named, Reader, Transaction

CHECK_IN_SECONDS = tournaments.CHECK_IN_SECONDS
CHECK_IN_KEPT = 3600
"""If the start moves by more than this, everyone checks in again."""
EVENT_CARD = KeptCard(tournaments.CARD, Subject.EVENT, gap=3)
CARD_SECONDS_AN_ENTRANT = 1 / 8
ADVANCE_EVENT = JobKind("advance event", Subject.EVENT, at_once=1)
OPEN_THREADS = JobKind("open threads", Subject.EVENT)


class Status(StrEnum):
    OPEN = auto()
    RUNNING = auto()
    PAUSED = auto()
    FINISHED = auto()
    CANCELLED = auto()


UNDER_WAY = (Status.RUNNING, Status.PAUSED)
NOT_OVER = (Status.OPEN, *UNDER_WAY)


class Delay(StrEnum):
    """Why matches are waiting for their threads."""

    THREAD_LIMIT = auto()
    NO_PERMISSION = auto()


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    server_id: int
    channel_id: int
    organiser_id: int
    name: str
    """This is as the organiser typed it, so it must be escaped before it is shown."""
    options: Options
    status: Status
    secret: bytes = field(repr=False)
    starts_at: float | None
    checking_in: bool
    held_until: float | None
    """An event that is short of players at its start waits for more until then."""
    ended_early: bool
    paused_at: float | None
    ended_at: float | None
    season_ends_at: float | None
    """A league has this from its draw. It is the deadline that each of its matches is given."""
    season_reminders: int
    """How many reminders of the season's end have been dealt with."""
    delay: Delay | None
    next_plan: str | None
    """The stored `plan`, once an edit has made this event differ from those to come."""
    revision: int
    message_id: int | None

    @classmethod
    def of(cls, row: Named) -> "Tournament":
        return codec.from_row({**row, "options": row}, cls)

    @property
    def choices(self) -> Choices:
        return Plan(self.name, self.options, self.starts_at).choices

    @property
    def plan(self) -> Plan:
        """Returns what the events that repeat this one will be like."""
        if self.next_plan:
            return codec.read(self.next_plan, Plan)
        return Plan(self.name, self.options, self.starts_at)

    @property
    def where(self) -> Where:
        return Where(self.server_id, self.channel_id)

    @property
    def link(self) -> Link:
        return Link(self.where, self.message_id)

    @property
    def check_in_at(self) -> float | None:
        """Returns when the check-in opens. Only a live event with a start time has one."""
        if self.starts_at is None or self.options.pace is not EventPace.LIVE:
            return None
        return self.starts_at - CHECK_IN_SECONDS

    @property
    def entry_closes_at(self) -> float | None:
        """Returns the middle of a league's season, from when it takes no latecomer."""
        return self.season_ends_at and self.season_ends_at - (self.options.time_allowed or 0) / 2

    def competition(self, entrants: Iterable[Entrant], pairings: Iterable[Pairing]) -> Competition:
        format, rounds, lives = self.options.format, self.options.rounds, self.options.lives
        return Competition(
            format, tuple(entrants), tuple(pairings), self.secret, rounds, lives, self.ended_early
        )

    def require(self, *statuses: Status) -> None:
        if self.status not in statuses:
            running = EventCause.EVENT_NOT_PAUSED if Status.PAUSED in statuses else None
            cause = {
                Status.OPEN: EventCause.EVENT_NOT_BEGUN,
                Status.RUNNING: running or EventCause.EVENT_BEGUN,
                Status.PAUSED: EventCause.EVENT_PAUSED,
            }.get(self.status, EventCause.EVENT_OVER)
            raise Refusal(cause)


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    tournament_id: int
    player_id: int
    checked_in: bool
    seed: int
    division: int
    first_round: int
    late: bool
    seat: int | None
    no_shows: int
    withdrawn: bool
    champion: bool
    placed_in: int | None
    """The division that an organiser chose for them before the draw."""


async def load(db: Reader, tournament_id: int, caller: Caller | None = None) -> Tournament:
    """A caller gets only an event of their own server that is in their sight."""
    row = await tournaments.get(db, tournament_id)
    if row is None or (caller and row["server_id"] != caller.server_id):
        raise Refusal(Cause.GONE)
    if caller:
        await sight.require(db, caller, "tournaments", tournament_id, row["channel_id"])
    return Tournament.of(row)


async def load_entry(db: Reader, entrant_id: int) -> Entry:
    if (row := await tournaments.entrant(db, entrant_id)) is None:
        raise Refusal(Cause.GONE)
    return codec.from_row(row, Entry)


async def find_entry(db: Reader, tournament: Tournament, person: Person) -> Entry | None:
    row = await tournaments.entrant_of(db, tournament.id, person.user_id)
    return codec.from_row(row, Entry) if row else None


async def entry_of(db: Reader, tournament: Tournament, person: Person) -> Entry:
    if (entry := await find_entry(db, tournament, person)) is None:
        raise Refusal(EventCause.NOT_ENTERED, player=person.unstored())
    return entry


async def card_due(services: Services, card: OutboxEntry) -> float:
    """Returns the earliest time for the next edit of an event's card.

    A larger field has more results and takes longer to draw, so while it plays, its changes are
    gathered for longer: 32 seconds for 256 players.
    """
    db = services.db.reader
    if card.message_id is None or (await load(db, card.subject_id)).status is not Status.RUNNING:
        return 0
    gap = CARD_SECONDS_AN_ENTRANT * await tournaments.count_entrants(db, card.subject_id)
    return card.shown_at + gap if gap > EVENT_CARD.gap else 0


async def change(services: Services, db: Transaction, tournament_id: int, **new: object) -> None:
    """Every change to an event, its entries or its results ends with this. Jobs then edit its
    card, and pair whatever can now be paired."""
    if new:
        await tournaments.update(db, tournament_id, **new)
    await tournaments.note_change(db, tournament_id)
    await EVENT_CARD.outdate(db, tournament_id, services.now())
    await ADVANCE_EVENT.schedule(db, tournament_id, services.now())
