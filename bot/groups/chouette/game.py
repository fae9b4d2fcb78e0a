"""The stakes of one game, and what can be read off them. Players are known by their IDs."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from bot.rules.match import CUBE_LIMIT, Level, Match, Phase, Resignation, Seat

FEWEST_PLAYERS = 3
MOST_PLAYERS = 8

BOX = Seat.CHALLENGER
TEAM = Seat.OPPONENT


class Role(StrEnum):
    BOX = auto()
    CAPTAIN = auto()
    CREW = auto()


@dataclass(frozen=True, slots=True)
class Stake:
    """What the box and one opponent are playing for. TEAM stands for that opponent alone."""

    player: int
    follows: bool = True
    value: int = 1
    owner: Seat | None = None
    will_double: bool = False
    """The player has asked to double, which takes effect before the team's next roll."""
    doubled_by: Seat | None = None
    """The side that has doubled, until the double is answered."""
    resignation: Resignation | None = None
    declined: tuple[int, int] = (0, 0)
    """The highest resignation that each side has had declined in this turn."""
    points: int | None = None
    """What the player won, or below zero lost, once it is settled."""

    @property
    def asked(self) -> Seat | None:
        """The side that owes an answer."""
        asker = self.resignation.seat if self.resignation else self.doubled_by
        return None if asker is None else asker.other

    def may_be_turned_by(self, seat: Seat) -> bool:
        return self.points is None and self.owner is not seat.other and self.value < CUBE_LIMIT

    def counts_as(self, level: Level) -> Level:
        """The Jacoby rule: a gammon counts only where the cube has been turned."""
        return Level.SINGLE if self.owner is None else level


@dataclass(frozen=True, slots=True)
class Game:
    box: int
    stakes: tuple[Stake, ...]
    """The stakes are in the game's first order, so the first is its first captain's."""
    step: int = 0
    """Rises whenever a new wait begins, so that a tap meant for an earlier one is refused."""
    has_decided: bool = False
    """The side on turn has had its cube decision, and the dice come once all is answered."""
    crew_may_look: bool = False
    """The crew's few seconds with a new position are not over."""

    @classmethod
    def between(
        cls, order: tuple[int, ...], own_cubes: tuple[int, ...] = (), step: int = 0
    ) -> "Game":
        return cls(order[0], tuple(Stake(each, each not in own_cubes) for each in order[1:]), step)

    @property
    def players(self) -> tuple[int, ...]:
        return (self.box, *(stake.player for stake in self.stakes))

    @property
    def live(self) -> list[Stake]:
        return [stake for stake in self.stakes if stake.points is None]

    @property
    def over(self) -> bool:
        return not self.live

    @property
    def captain(self) -> int:
        """The player who moves the team's checkers now."""
        return (self.live or self.stakes)[0].player

    @property
    def unanswered(self) -> list[Stake]:
        return [stake for stake in self.live if stake.asked is not None]

    @property
    def doubling(self) -> list[Stake]:
        """The stakes of those who asked to double, and of the captain's followers if they did."""
        able = [stake for stake in self.live if stake.may_be_turned_by(TEAM)]
        led = any(stake.will_double and stake.player == self.captain for stake in able)
        return [stake for stake in able if stake.will_double or (led and stake.follows)]

    @property
    def points(self) -> dict[int, int]:
        """Each player's points in this game so far, which sum to zero."""
        theirs = {stake.player: stake.points or 0 for stake in self.stakes}
        return {self.box: -sum(theirs.values())} | theirs

    def stake_of(self, player: int) -> Stake | None:
        """Returns the player's stake, unless it is settled."""
        return next((stake for stake in self.live if stake.player == player), None)

    def mover(self, seat: Seat) -> int:
        return self.box if seat is BOX else self.captain

    def is_led(self, stake: Stake) -> bool:
        """Whether the captain answers its double."""
        together = stake.doubled_by is BOX and self.live[0].doubled_by is BOX
        return together and stake.follows and stake.player != self.captain

    def awaited(self, match: Match) -> list[int]:
        """Returns who must act: nobody once it is over, or while the roll waits for the crew."""
        if unanswered := [stake for stake in self.unanswered if not self.is_led(stake)]:
            return list(dict.fromkeys(self.box if s.asked is BOX else s.player for s in unanswered))
        if self.over or (match.phase is Phase.ROLL and self.has_decided):
            return []
        return [self.mover(match.turn)]

    def on_the_clock(self, match: Match) -> Seat | None:
        return next((seat for seat in Seat if self.mover(seat) in self.awaited(match)), None)

    def next_order(self, present: Sequence[int]) -> tuple[int, ...]:
        """Returns the next game's order of play. Newcomers go behind this game's loser."""
        staying = [each for each in self._rotated() if each in present]
        return (*staying, *(each for each in present if each not in staying))

    def _rotated(self) -> tuple[int, ...]:
        """Returns the order that the first captain's result gives, or the same if they had none."""
        box, captain, *crew = self.players
        if not (points := self.stakes[0].points):
            return self.players
        return (box, *crew, captain) if points < 0 else (captain, *crew, box)
