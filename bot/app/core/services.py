"""What every use case works with."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from bot.app.core.crowds import SharedReads
from bot.app.core.ledger import Ledger
from bot.app.core.steady_clock import SteadyClock
from bot.engine.review_queue import ReviewQueue
from bot.engine.workers import Engine
from data.storage.database import Database

T = TypeVar("T")


async def _always(server_id: int) -> bool:
    return True


@dataclass(slots=True)
class Services:
    db: Database
    now: SteadyClock
    engine: Engine
    reviews: ReviewQueue
    ledger: Ledger
    reviews_unasked: bool = False
    """Whether each finished match between people is reviewed without anybody asking."""
    can_hear: Callable[[int], Awaitable[bool]] = _always
    """Asks whether a move made in a server would be reaching us. If not, nobody's time runs out."""
    is_cut_off: Callable[[int], bool] = lambda server_id: False
    """Says whether a server is known to be out of reach. Play on pages is then untimed."""
    open_to_all: Callable[[int], tuple[str, list[int]]] = lambda server_id: ("", [])
    """Returns a server's name, and the IDs of the channels that @everyone can view now."""
    is_local: bool = False
    """Whether this process serves the page to its own machine, with no Discord."""
    searching: set[int] = field(default_factory=set)
    """The user IDs of those who have a deeper analysis under way."""
    event_reads: SharedReads = field(default_factory=SharedReads)
    """Shares the reading of a whole tournament among those who look at it together."""
    _parts: dict[type, Any] = field(default_factory=dict)

    def __getitem__(self, kind: type[T]) -> T:
        """Returns what a subject keeps for itself in memory, such as `services[Feed]`."""
        part: T = self._parts[kind]
        return part

    def add(self, *parts: object) -> None:
        self._parts |= {type(part): part for part in parts}
