"""One decision of a team: who wins the vote, and when it closes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.groups.choices import RESIGNING

PRESENT_FOR = 3
"""A member counts as present for this many decisions after they join or vote."""


class VotePace(StrEnum):
    LIVE = auto()
    SLOW = auto()


class Limits(NamedTuple):
    after_majority: float
    in_all: float
    silence: float
    """A team that casts no ballot for this long has abandoned the match."""


LIMITS = {VotePace.LIVE: Limits(5, 60, 30 * 60), VotePace.SLOW: Limits(3600, 86400, 7 * 86400)}


class Ballot(NamedTuple):
    voter: int
    choice: str
    with_aid: bool = False
    """Whether the team should also stop being asked: to roll, or to play out a race."""


def tally(ballots: Sequence[Ballot]) -> list[tuple[str, int]]:
    """Counts the choices, with the most chosen first, and among equals the one cast first."""
    return Counter(ballot.choice for ballot in ballots).most_common()


@dataclass(frozen=True, slots=True)
class Vote:
    ballots: tuple[Ballot, ...]
    """The ballots are in the order in which they were cast."""
    present: frozenset[int]
    newcomers: frozenset[int] = frozenset()
    """Those who joined in this game, and so have no say in resigning."""

    @property
    def _resignation(self) -> str | None:
        with_a_say = self.present - self.newcomers
        wishes = [b for b in self.ballots if b.choice in RESIGNING and b.voter in with_a_say]
        return next((each for each, count in tally(wishes) if 2 * count > len(with_a_say)), None)

    @property
    def _others(self) -> list[tuple[str, int]]:
        return tally([ballot for ballot in self.ballots if ballot.choice not in RESIGNING])

    @property
    def leader(self) -> str | None:
        """The choice that is ahead, or None while no ballot could decide the vote."""
        return self._resignation or next((choice for choice, _ in self._others), None)

    @property
    def has_majority(self) -> bool:
        most = next((count for _, count in self._others), 0)
        return self._resignation is not None or 2 * most > len(self.present)

    @property
    def wants_aid(self) -> bool:
        return 2 * sum(ballot.with_aid for ballot in self.ballots) > len(self.ballots)

    def closes_at(
        self, pace: VotePace, opened_at: float, majority_at: float | None
    ) -> float | None:
        """Returns when the vote closes, or None until a ballot that could decide it is cast."""
        if self.leader is None:
            return None
        if self.present <= {ballot.voter for ballot in self.ballots}:
            return opened_at
        limits = LIMITS[pace]
        early = [] if majority_at is None else [majority_at + limits.after_majority]
        return min([opened_at + limits.in_all, *early])
