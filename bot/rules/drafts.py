"""A play built one step at a time, and what each tap on a pad does to it."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, reduce

from bot.rules.dice import Roll
from bot.rules.errors import IllegalPlay, RuleCause
from bot.rules.plays import Play, plays_this_turn
from bot.rules.position import BAR, OFF, Position, Step

Moves = tuple[tuple[int, int], ...]
"""Each step's starting point and die. The taps on a pad are written in the same way."""

ANY_DIE = 0
"""A tap on a point's key has this in place of a die."""
SWAP, UNDO = (BAR + 1, ANY_DIE), (BAR + 2, ANY_DIE)


@dataclass(frozen=True, slots=True)
class Draft:
    start: Position
    roll: Roll
    steps: tuple[Step, ...] = ()
    swapped: bool = False
    """Whether the lower die is on the left, where it is played first."""
    undos: int = 0
    """How often Undo was tapped. It tells a late Done that its play has been taken back."""

    @classmethod
    def of(cls, start: Position, roll: Roll, moves: Iterable[tuple[int, int]]) -> "Draft":
        """A draft from each step's starting point and die, which are checked."""
        draft = cls(start, roll)
        for move in moves:
            step = next((s for s in draft._possible_steps() if (s.start, s.die) == move), None)
            if step is None:
                raise IllegalPlay(RuleCause.BAD_DRAFT)
            draft = draft.then(step)
        return draft

    @classmethod
    def tapped(cls, start: Position, roll: Roll, taps: Iterable[tuple[int, int]]) -> "Draft":
        """Returns the draft that these taps add up to."""
        return reduce(cls.after, taps, cls(start, roll))

    @property
    def moves(self) -> Moves:
        return tuple((step.start, step.die) for step in self.steps)

    @property
    def dice(self) -> tuple[int, ...]:
        """All of the roll's dice, from the left."""
        return self.roll.dice[::-1] if self.swapped else self.roll.dice

    @property
    def keys(self) -> tuple[int, ...]:
        """Every point from which a checker could move at some time this turn, highest first."""
        return _keys(self.start, self.roll)

    @property
    def is_whole(self) -> bool:
        return not self.legal_steps()

    @property
    def position(self) -> Position:
        return self.start.after(*self.steps)

    @property
    def dice_left(self) -> tuple[int, ...]:
        dice = list(self.dice)
        for step in self.steps:
            dice.remove(step.die)
        return tuple(dice)

    def then(self, step: Step) -> "Draft":
        return Draft(self.start, self.roll, (*self.steps, step), self.swapped, self.undos)

    def after(self, tap: tuple[int, int]) -> "Draft":
        """Returns the draft after one more tap. A key that cannot move does nothing."""
        if tap == SWAP:
            return replace(self, swapped=not self.swapped)
        if tap == UNDO:
            return replace(self, steps=self.steps[:-1], undos=self.undos + 1)
        step = self.step_from(*tap)
        return self.then(step) if step else self

    def step_from(self, point: int, die: int = ANY_DIE) -> Step | None:
        """A key plays the left die, or the other where that cannot lead to a legal play."""
        steps = (step for step in self.legal_steps() if step.start == point)
        return next((step for step in steps if die in (ANY_DIE, step.die)), None)

    def steps_by_key(self) -> dict[int, Step]:
        """Returns the step that each key would make now, leaving out those that cannot move."""
        return {step.start: step for step in reversed(self.legal_steps())}

    def next_steps(self) -> list[Step]:
        """Returns the steps that can lead to a legal play: left die and rear checkers first."""
        # Where either die bears off the same checker, which one did makes no difference.
        distinct: dict[tuple[int, int], Step] = {}
        for step in self.legal_steps():
            distinct.setdefault((step.start, step.end), step)
        return list(distinct.values())

    def completions(self) -> list[Play]:
        """Returns the legal plays that begin with these steps."""
        plays = plays_this_turn(self.start, self.roll)
        if not self.steps:
            return list(plays)
        if self.roll.is_double:
            # Steps of one size can be made in any order, and only one set of them gives a result.
            made = Counter(step.start for step in self.steps)
            return [play for play in plays if made <= Counter(step.start for step in play.steps)]
        endings = [self.then(step) for step in self._possible_steps()] or [self]
        legal = self._legal_results()
        found = {each.position: each.steps for each in reversed(endings) if each.position in legal}
        return [Play(steps, result) for result, steps in reversed(found.items())]

    def only_play(self) -> Play | None:
        """Returns the play that the steps so far have settled, if they leave no choice."""
        plays = self.completions() if self.steps else []
        return plays[0] if len(plays) == 1 else None

    def play(self) -> Play:
        """The draft as a finished play."""
        if any(self._possible_steps()) or self.position not in self._legal_results():
            raise IllegalPlay(RuleCause.BAD_DRAFT)
        return Play(self.steps, self.position)

    def _legal_results(self) -> set[Position]:
        return {play.result for play in plays_this_turn(self.start, self.roll)}

    def _possible_steps(self) -> Iterator[Step]:
        position = self.position
        for die in dict.fromkeys(self.dice_left):
            for start in _starts(position, die):
                yield position.step(start, die)

    def legal_steps(self) -> tuple[Step, ...]:
        return _legal_steps(self)


# One message asks for these several times, and each tap of a turn asks again.
@lru_cache(maxsize=64)
def _legal_steps(draft: Draft) -> tuple[Step, ...]:
    steps = tuple(draft._possible_steps())
    # Only the first of two different dice can be a dead end: steps of one size never get in
    # each other's way. One that nothing can follow must be a whole legal play itself.
    if draft.steps or draft.roll.is_double:
        return steps
    stuck = [step for step in steps if not any(draft.then(step)._possible_steps())]
    legal = draft._legal_results() if stuck else set()
    return tuple(s for s in steps if s not in stuck or draft.start.after(s) in legal)


@lru_cache(maxsize=256)
def _keys(start: Position, roll: Roll) -> tuple[int, ...]:
    if roll.is_double:
        keys = {step.start for play in plays_this_turn(start, roll) for step in play.steps}
    else:
        firsts = Draft(start, roll).legal_steps()
        keys = {step.start for step in firsts}
        for first in firsts:
            after, other_die = start.after(first), sum(roll.dice) - first.die
            keys.update(_starts(after, other_die, but=keys))
    return tuple(sorted(keys, reverse=True))


def _starts(position: Position, die: int, but: Container[int] = ()) -> Iterator[int]:
    """Yields the points from which this die can be played, highest first."""
    for point in range(BAR, OFF, -1):
        if position.mover[point] and point not in but and not position.objection(point, die):
            yield point
