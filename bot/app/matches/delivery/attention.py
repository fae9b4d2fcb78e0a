"""Who has lately been at each table, and what the mover has tapped so far.

It is kept in memory alone. After a restart everyone counts as away, which costs one ping.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from cachetools import LRUCache

from bot.app.matches.table import BoardRef, Table
from bot.rules.drafts import Moves

PRESENT_SECONDS = 120
GLANCE_SECONDS = 5
"""A page that is gone for less than this, as for a reload, costs its player no ping."""
TABLES_KEPT = 5000


@dataclass(slots=True)
class _Visits:
    last: dict[int, tuple[float, int]] = field(default_factory=dict)
    """This maps a user ID to when they last acted here, and the sequence number then."""
    draft: tuple[int, Moves] = (0, ())
    offered: dict[int, int] = field(default_factory=dict)
    """This maps a user ID to the sequence number at which this table was last offered to them."""
    left: dict[int, float] = field(default_factory=dict)
    """This maps a user ID to when their last page with this table stopped being visible."""
    told: tuple[int, Collection[int]] = (0, ())
    """This is a sequence number, and those whom another message pings about that moment."""


class Attention:
    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._tables: LRUCache[int, _Visits] = LRUCache(TABLES_KEPT)
        self._looking: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self._last_acted: LRUCache[int, float] = LRUCache(2 * TABLES_KEPT)

    def page_shown(self, match_id: int, user_id: int) -> None:
        """Notes that a page with this table is visible, until `page_hidden` is called."""
        self._looking[match_id][user_id] += 1

    def page_hidden(self, match_id: int, user_id: int) -> None:
        visits = self._tables[match_id] = self._at(match_id)
        visits.left[user_id] = self._steady()
        self._looking[match_id] -= Counter([user_id])
        if not self._looking[match_id]:
            del self._looking[match_id]

    def is_on_a_page(self, table: Table) -> bool:
        return table.id in self._looking

    def is_looking(self, table: Table, user_id: int) -> bool:
        return user_id in self._looking.get(table.id, ())

    def has_just_looked(self, table: Table, user_id: int) -> bool:
        left_at = self._at(table.id).left.get(user_id, float("-inf"))
        return self.is_looking(table, user_id) or self._steady() - left_at < GLANCE_SECONDS

    def note(self, ref: BoardRef, user_id: int, draft: Moves | None = None, ago: float = 0) -> None:
        visits = self._tables[ref.match_id] = self._at(ref.match_id)
        visits.last[user_id] = self._steady() - ago, ref.seq
        self._last_acted[user_id] = self._steady() - ago
        if draft is not None:
            visits.draft = ref.seq, draft

    def note_told(self, ref: BoardRef, user_ids: Collection[int]) -> None:
        """Notes that another message pings these people about this moment, so no board need."""
        visits = self._tables[ref.match_id] = self._at(ref.match_id)
        visits.told = ref.seq, user_ids

    def told(self, table: Table) -> Collection[int]:
        seq, user_ids = self._at(table.id).told
        return user_ids if seq == table.seq else ()

    def offers_first(self, ref: BoardRef, user_id: int) -> bool:
        """Notes that someone is offered this moment, and returns whether it is the first time."""
        visits = self._tables[ref.match_id] = self._at(ref.match_id)
        before, visits.offered[user_id] = visits.offered.get(user_id), ref.seq
        return before != ref.seq

    def carry_over(self, ended: Table, following: Table) -> None:
        """Counts whoever was at one game as present at the next that the same people play."""
        seen = self._at(ended.id).last
        self._tables[following.id] = _Visits({user: (at, 0) for user, (at, _) in seen.items()})

    def seconds_away(self, table: Table, user_id: int) -> float:
        if self.is_looking(table, user_id):
            return 0
        visit = self._at(table.id).last.get(user_id)
        return self._steady() - visit[0] if visit else float("inf")

    def is_present(self, table: Table, user_id: int) -> bool:
        has_acted = self.seconds_away(table, user_id) < PRESENT_SECONDS
        return has_acted or self.has_just_looked(table, user_id)

    def is_around(self, user_id: int) -> bool:
        """Returns whether someone has lately acted at any table, or is looking at one."""
        since = self._steady() - self._last_acted.get(user_id, float("-inf"))
        return since <= PRESENT_SECONDS or any(user_id in at for at in self._looking.values())

    def has_touched_turn(self, table: Table, user_id: int) -> bool:
        visit = self._at(table.id).last.get(user_id)
        return visit is not None and visit[1] == table.seq

    def draft(self, table: Table) -> Moves:
        seq, steps = self._at(table.id).draft
        return steps if seq == table.seq else ()

    def _at(self, match_id: int) -> _Visits:
        return self._tables.get(match_id) or _Visits()
