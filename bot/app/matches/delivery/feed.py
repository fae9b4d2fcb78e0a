"""Tells the front ends that a table has changed. It is in memory.

A change is told once its transaction has committed, in the task that made it. It names the table
alone, and a subscriber reads the table again. What must be stored with a change, such as a rating,
belongs in a `MatchListener` instead.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from data.storage.database import Transaction

logger = logging.getLogger(__name__)


class Change(NamedTuple):
    server_id: int
    match_id: int
    can_wait: bool = False
    """A change that can wait, such as a ballot, is gathered with others into one edit."""
    is_new: bool = False
    """Whether the match has just been offered or begun, and so may follow one that has ended."""


Subscriber = Callable[[Change], None]
"""It must return at once, and leave any work to a task of its own."""


class Feed:
    def __init__(self) -> None:
        self._subscribers: list[Subscriber] = []

    def subscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.append(subscriber)

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._subscribers.remove(subscriber)

    def tell_on_commit(self, db: Transaction, change: Change) -> None:
        db.after_commit(partial(self.tell, change))

    def tell(self, change: Change) -> None:
        for subscriber in self._subscribers:
            try:
                subscriber(change)
            except Exception:
                # The change is stored, and must not be reported as lost.
                logger.exception("match %d: a front end could not be told", change.match_id)
