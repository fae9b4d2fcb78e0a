"""A play built one step at a time."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.rules.dice import Roll
from bot.rules.errors import IllegalPlay, RuleCause
from bot.rules.plays import Play, legal_plays
from bot.rules.position import BAR, OFF, Position, Step


@dataclass(frozen=True, slots=True)
class Draft:
    start: Position
    roll: Roll
    steps: tuple[Step, ...] = ()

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

    @property
    def position(self) -> Position:
        return self.start.after(*self.steps)

    @property
    def dice_left(self) -> tuple[int, ...]:
        dice = list(self.roll.dice)
        for step in self.steps:
            dice.remove(step.die)
        return tuple(dice)

    def then(self, step: Step) -> "Draft":
        return Draft(self.start, self.roll, (*self.steps, step))

    def next_steps(self) -> list[Step]:
        """The steps that can still lead to a legal play: larger die first, rear checkers first."""
        steps = list(self._possible_steps())
        # Only the first of two different dice can be a dead end: steps of one size never get
        # in each other's way. One that nothing can follow must be a whole legal play itself.
        if not self.steps and not self.roll.is_double:
            stuck = [step for step in steps if not any(self.then(step)._possible_steps())]
            legal = self._legal_results() if stuck else set()
            steps = [s for s in steps if s not in stuck or self.start.after(s) in legal]
        # Where either die bears off the same checker, which one did makes no difference.
        distinct: dict[tuple[int, int], Step] = {}
        for step in steps:
            distinct.setdefault((step.start, step.end), step)
        return list(distinct.values())

    def completions(self) -> list[Play]:
        """The legal plays that begin with these steps."""
        if not self.steps:
            return legal_plays(self.start, self.roll)
        legal = self._legal_results()
        endings = self._endings()
        return [Play(steps, result) for result, steps in endings.items() if result in legal]

    def play(self) -> Play:
        """The draft as a finished play."""
        if any(self._possible_steps()) or self.position not in self._legal_results():
            raise IllegalPlay(RuleCause.BAD_DRAFT)
        return Play(self.steps, self.position)

    def _legal_results(self) -> set[Position]:
        return {play.result for play in legal_plays(self.start, self.roll)}

    def _possible_steps(self) -> Iterator[Step]:
        position = self.position
        for die in dict.fromkeys(self.dice_left):
            for start in range(BAR, OFF, -1):
                if position.mover[start] and not position.objection(start, die):
                    yield position.step(start, die)

    def _endings(self) -> dict[Position, tuple[Step, ...]]:
        """Where the draft can end up when played on until no die can be."""
        endings: dict[Position, tuple[Step, ...]] = {}
        drafts = [self]
        while drafts:
            longer: dict[tuple[Position, tuple[int, ...]], Draft] = {}
            for draft in drafts:
                following = [draft.then(step) for step in draft._possible_steps()]
                if not following:
                    endings.setdefault(draft.position, draft.steps)
                for each in following:
                    longer.setdefault((each.position, each.dice_left), each)
            drafts = list(longer.values())
        return endings
