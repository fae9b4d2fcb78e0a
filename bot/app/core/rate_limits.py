"""How often one person may ask for the things that cost most or make most noise."""

from collections import deque
from collections.abc import Callable
from enum import Enum

from cachetools import LRUCache

from bot.app.core.errors import Cause
from bot.rules.errors import Refusal

WINDOW_SECONDS = 60
PEOPLE_KEPT = 5000


class Allowance(Enum):
    """Each with its uses in a window."""

    CHALLENGES = "challenges", 40
    STEPS = "steps", 150
    DIAGRAMS = "diagrams", 40
    REVIEWS = "reviews", 15
    SEARCHES = "searches", 6
    SHARES = "shares", 5


class RateLimits:
    def __init__(self, steady: Callable[[], float]) -> None:
        self._steady = steady
        self._uses: LRUCache[tuple[Allowance, int], deque[float]] = LRUCache(PEOPLE_KEPT)

    def spend(self, allowance: Allowance, user_id: int) -> None:
        limit, now = allowance.value[1], self._steady()
        uses = self._uses.get((allowance, user_id)) or deque(maxlen=limit)
        if len(uses) == limit and (wait := uses[0] + WINDOW_SECONDS - now) > 0:
            raise Refusal(Cause.TOO_OFTEN, limit=limit, n=int(wait) + 1)
        uses.append(now)
        self._uses[allowance, user_id] = uses
