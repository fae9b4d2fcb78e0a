"""A match as it stands, with what is needed to show it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.app.core.errors import Cause
from bot.app.matches.clocks import Notice
from bot.app.matches.table import Table
from bot.app.matches.terms import Stake
from bot.engine.workers import Outage
from bot.rules.drafts import Moves
from bot.rules.events import Event, GameBegan, GameWon, Rolled
from bot.rules.match import Seat


class File(NamedTuple):
    name: str
    content: bytes


class Consequences(NamedTuple):
    """What a finished match has done to its players' standing."""

    stake: Stake
    """What the result counted for, which can be less than the terms say."""
    ratings: Sequence[tuple[float, float]]
    """Each side's rating before and after, if the match moved them."""
    walked_out: Seat | None


@dataclass(frozen=True, slots=True)
class Update:
    table: Table
    unshown: list[Event]
    """What has happened since the board that the channel last saw."""
    news: list[Event]
    """The same, or else the last thing worth telling."""
    earlier: list[Event]
    """What came just before the news."""
    now: float
    draft: Moves = ()
    engine_outage: Outage | Cause | None = None
    """Why the computer cannot take its turn, if it cannot."""
    notice: Notice | None = None
    for_a_newcomer: bool = False
    """Whether the person whom the board awaits is in one of their first games."""
    is_untimed: bool = False
    """Whether clocks are stopped, because Discord or the table's channel is out of reach."""
    consequences: Consequences | None = None
    record: File | None = None
    """This and the consequences are set once the match is over."""

    @property
    def is_only_a_roll(self) -> bool:
        return only_a_roll(self.unshown)

    @property
    def ends_between_games(self) -> bool:
        """Returns whether all that is new is a session's end, after its last game was shown."""
        match = self.table.match
        has_result = match.session is not None and match.over and not match.cancelled
        return has_result and not any(isinstance(event, GameWon) for event in self.unshown)

    @property
    def begins_another_game(self) -> bool:
        return begins_another_game(self.unshown)


def begins_another_game(events: list[Event]) -> bool:
    return any(isinstance(event, GameBegan) and event.game > 1 for event in events)


def only_a_roll(events: list[Event]) -> bool:
    return len(events) == 1 and isinstance(events[0], Rolled)
