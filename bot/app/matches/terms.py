"""What the players agree to before a match."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.records.ids.gnubg_id import read_gnubg_id
from bot.rules.clock import Pace
from bot.rules.match import Match, Session, Variant
from bot.rules.terms import check_together


class Stake(StrEnum):
    RATING = auto()
    RECORD = auto()
    """Wins and points only."""
    NOTHING = auto()
    VOID = auto()
    """A result that a manager has struck out."""


class GroupKind(StrEnum):
    TEAM = auto()
    CHOUETTE = auto()


@dataclass(frozen=True, slots=True)
class Terms:
    length: int = 0
    """Points to win, or 0 for a single game."""
    cube: bool = False
    rated: bool = True
    clock: Pace = Pace.NONE
    event: str | None = None
    """The name of the tournament that it is played for, as its organiser typed it."""
    group: GroupKind | None = None
    """The kind of group table that it is played at, which then decides who acts and when."""
    variant: Variant = Variant.BACKGAMMON
    session: Session | None = None
    position: str | None = None
    """The GNU Backgammon ID at which the first game begins, with the challenger on roll."""

    @classmethod
    def asked_for(
        cls,
        length: int | None,
        cube: bool | None,
        rated: bool | None,
        clock: Pace,
        variant: Variant = Variant.BACKGAMMON,
        session: Session | None = None,
    ) -> "Terms":
        """Fills in the options that were left out, and refuses those that cannot go together.

        The cube is on by default in a match, and never in one of a single point.
        """
        check_together(length, cube, rated, variant, session)
        if session is None:
            wanted = bool(length) if cube is None else cube
            return cls(
                length or 0, wanted and length != 1, rated is not False, clock, variant=variant
            )
        return cls(cube=True, rated=False, clock=clock, variant=variant, session=session)

    @property
    def start(self) -> Match:
        """Returns the match before its first event, from which its log replays."""
        match = Match(self.length, position=self.variant.start, variant=self.variant)
        if self.position:
            match = replace(read_gnubg_id(*self.position.split(":")), from_position=True)
        standard = self.session is Session.STANDARD
        jacoby = standard if self.session else match.jacoby and not match.length
        return replace(
            match, has_cube=self.cube, jacoby=jacoby, beavers=standard, session=self.session
        )

    @property
    def allows_help(self) -> bool:
        """Returns whether the engine may advise on its positions while it lasts."""
        return not self.rated and self.event is None and self.group is None

    @property
    def stake(self) -> Stake:
        if not self.rated:
            return Stake.NOTHING
        # If one game were rated whatever the cube showed, passing could never be right.
        return Stake.RECORD if self.cube and not self.length else Stake.RATING
