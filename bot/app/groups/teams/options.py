"""What a team game is set up with."""

from dataclasses import dataclass

from bot.app.core import codec
from bot.app.groups.group import Group
from bot.app.matches.terms import GroupKind, Terms
from bot.engine.opponent import Strength
from bot.groups.votes import VotePace
from bot.rules.match import Variant


@dataclass(frozen=True, slots=True)
class TeamOptions:
    level: Strength | None
    """The computer plays at this level. It is None for a game between two teams."""
    length: int
    pace: VotePace
    variant: Variant = Variant.BACKGAMMON

    @classmethod
    def of(cls, group: Group) -> "TeamOptions":
        return codec.read(group.state, cls)

    @property
    def terms(self) -> Terms:
        return Terms(
            self.length, self.length > 1, rated=False, group=GroupKind.TEAM, variant=self.variant
        )
