"""How the subjects that are built on matches take part in them, without being imported here.

`startup.py` fills these in.
"""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeVar

from bot.app.core.callers import Caller
from bot.app.core.parties import Party
from bot.app.core.services import Services
from bot.app.matches.delivery.update import Consequences, Update
from bot.app.matches.table import BoardRef, Table
from bot.app.matches.terms import GroupKind, Terms
from bot.rules.actions import Action
from bot.rules.events import Event
from bot.rules.match import Match, Seat
from data.storage.database import Reader, Transaction

Listener = Callable[[Services, Transaction, Table], Awaitable[None]]
"""It is told inside the transaction that made a change, so both are stored or neither is."""


class TableView(Protocol):
    """What a kind of table shows beside its position."""

    @property
    def to_ping(self) -> Sequence[int]:
        """Returns the user IDs of those whom a channel's message is to notify."""


class Seating(NamedTuple):
    """Where one person sits at a table."""

    seat: Seat | None
    """It is None for someone who is waiting for the next game."""
    ref: BoardRef
    """The moment that their next action must name."""
    is_awaited: bool = False
    choices: frozenset[str] = frozenset()
    """The kinds of decision that are open to them, from `bot.groups.choices.KINDS`."""


class Waiting(NamedTuple):
    """Whom a table is waiting for."""

    user_ids: Sequence[int]
    is_unstarted: bool
    """Whether a clock or a wait is still to start, once they have been shown this moment."""


class PrivateAnswer:
    """The base of what an action shows to its caller alone, such as a ballot or a question."""


@dataclass(frozen=True, slots=True)
class Noted(PrivateAnswer):
    """The action was stored but moved no game on, so it is shown on the caller's private board."""

    match_id: int


Answer = Table | PrivateAnswer
"""An action is answered with its table, whose board is then to be shown, or else privately."""

V = TypeVar("V", bound=TableView)


class TableKind(Protocol[V]):
    """What differs between a duel, a team game and a chouette."""

    async def seating(self, db: Reader, table: Table, user_id: int) -> Seating | None:
        """Returns None for an onlooker."""

    async def waiting(self, db: Reader, table: Table) -> Waiting: ...

    async def act(
        self, services: Services, caller: Caller, table: Table, action: Action, ref: BoardRef | None
    ) -> Answer:
        """A tapped action counts only at the moment `ref`. A typed one names no moment, so it
        counts only if its sender could see this one. Otherwise a second copy of it would play the
        next roll, or resign the next game."""

    async def ask(
        self, services: Services, caller: Caller, table: Table, choice: str, ref: BoardRef
    ) -> Answer:
        """Returns the question before "double", "pass" or "resign", if it needs one."""

    async def view(self, services: Services, update: Update, asked_for: bool) -> V:
        """Returns what to show of a table.

        `asked_for` is true when it answers somebody's request.
        """

    async def shown(
        self, services: Services, db: Transaction, table: Table, view: V, sides: Sequence[Seat]
    ) -> Table:
        """Starts the clocks and waits of these sides, who have been shown the present moment."""


@dataclass(frozen=True, slots=True)
class Hooks:
    duel: TableKind[Any]
    group_kinds: Mapping[GroupKind, TableKind[Any]]
    group_here: Callable[[Reader, Caller, bool], Awaitable[Table | None]]
    """Returns the caller's group table in their channel, or if the flag is false any there."""
    groups_of: Callable[[Reader, int], Awaitable[list[Table]]]
    """Returns the group tables at which the player with this ID has a place."""
    on_end: Sequence[Listener]
    on_void: Sequence[Listener]
    on_park: Sequence[Listener]
    allowed_terms: Callable[
        [Services, Reader, int, Terms, Iterable[Party | None]], Awaitable[Terms]
    ]
    """Returns the terms on which these sides may play in a server, or raises Refusal."""
    coach: Callable[[Services, Table, Seat, Action], Awaitable[None]]
    """Raises its doubts about an action as a Refusal. It may think for a while."""
    is_held_back: Callable[[Services, Caller, Match], Awaitable[bool]]
    """Returns whether advice on a position that this person chose must wait."""
    consequences: Callable[[Services, Table, list[Event]], Awaitable[Consequences]]

    def kind_of(self, table: Table) -> TableKind[Any]:
        return self.group_kinds[table.terms.group] if table.terms.group else self.duel
