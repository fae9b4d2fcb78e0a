"""A chouette as it is stored with its group table, and its waits."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto

from bot.app.core import codec
from bot.app.groups.group import Group
from bot.app.matches.clocks import CALL_BETWEEN_GAMES, IDLE_BETWEEN_GAMES
from bot.groups.chouette.game import TEAM, Game
from bot.groups.chouette.moves import Report
from bot.rules.clock import TIME_CONTROLS, Clock, Pace
from bot.rules.match import Match, Phase

LOOK_SECONDS = 5
ANSWER_SECONDS = 60
CALL_AFTER = 20


def fresh_clock() -> Clock:
    live = TIME_CONTROLS[Pace.LIVE]
    free, bank = live.free, live.bank_per_point
    return Clock(free, (bank, bank))


@dataclass(frozen=True, slots=True)
class Sitting:
    """People are known by their player IDs."""

    order: tuple[int, ...] = ()
    """Who is to play the next game. While one is being played, it has yet to be rotated."""
    own_cubes: tuple[int, ...] = ()
    number: int = 0
    game: Game | None = None
    clock: Clock = field(default_factory=fresh_clock)
    reports: tuple[Report, ...] = ()
    suggestions: tuple[tuple[int, str], ...] = ()
    """These are the crew's suggestions for the roll that the captain is to play."""
    for_next_game: tuple[int, ...] = ()
    for_ending: tuple[int, ...] = ()
    called_at_step: int = -1
    is_calling: bool = False
    """Its next showing is to ping those who have not noticed that they are awaited."""

    @classmethod
    def of(cls, group: Group) -> "Sitting":
        return codec.read(group.state, cls)

    def stored_in(self, group: Group) -> Group:
        return replace(group, state=codec.write(self))

    @property
    def step(self) -> int:
        return self.game.step if self.game else 0

    @property
    def is_between_games(self) -> bool:
        return self.game is not None and self.game.over

    def awaited(self, match: Match) -> list[int]:
        if self.game is None or self.game.over:
            return [each for each in self.order[:2] if each not in self.for_next_game]
        return self.game.awaited(match)


class Wait(Enum):
    CLOCK = auto()
    ANSWERS = auto()
    LOOK = auto()
    IDLE = auto()
    CALL = auto()


def waits(group: Group, match: Match, now: float) -> dict[Wait, float]:
    """Returns when each wait runs out, the gravest first. One not yet begun counts from `now`."""
    sitting = Sitting.of(group)
    game, begun = sitting.game, group.waiting_for == sitting.step
    since = group.waiting_since if begun and group.waiting_since else now
    assert game is not None
    ends = {}
    if game.over:
        ends[Wait.IDLE] = since + IDLE_BETWEEN_GAMES
    else:
        if (seat := game.on_the_clock(match)) is not None:
            ends[Wait.CLOCK] = ((begun and group.countdown_since) or now) + sitting.clock.left(seat)
        if set(game.awaited(match)) - {game.box, game.captain}:
            ends[Wait.ANSWERS] = since + ANSWER_SECONDS
        if game.crew_may_look and match.phase is Phase.ROLL and match.turn is TEAM:
            ends[Wait.LOOK] = since + LOOK_SECONDS
    if sitting.called_at_step != sitting.step and sitting.awaited(match):
        ends[Wait.CALL] = since + (CALL_BETWEEN_GAMES if game.over else CALL_AFTER)
    return ends
