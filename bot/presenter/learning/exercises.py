"""The set positions of `/learn`, in order, and what solves each. White is the learner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.presenter.positions import scenes
from bot.presenter.wording import Wording
from bot.rules.dice import Roll
from bot.rules.drafts import Draft
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import BAR, OFF, START, Position, Step, side
from render.scene import Scene


class Lesson(StrEnum):
    """Buttons hold these names, so none may change."""

    MOVE = auto()
    BLOCKED = auto()
    HIT = auto()
    SWAP = auto()
    ENTER = auto()
    DOUBLES = auto()
    BEAR_OFF = auto()
    GAMMON = auto()
    CUBE = auto()


@dataclass(frozen=True, slots=True)
class Exercise:
    position: Position
    roll: Roll
    solved_by: Callable[[Position], bool]

    @property
    def match(self) -> Match:
        return Match(position=self.position, phase=Phase.MOVE, roll=self.roll)


def set_up(mover: dict[int, int], opponent: dict[int, int]) -> Position:
    return Position(side(mover), side(opponent)).checked()


EXERCISES = {
    Lesson.MOVE: Exercise(START, Roll(3, 1), lambda after: after.mover[5] == 2),
    Lesson.BLOCKED: Exercise(START, Roll(6, 5), lambda after: after.mover[13] == 6),
    Lesson.HIT: Exercise(
        set_up({24: 2, 13: 5, 8: 3, 6: 5}, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5}),
        Roll(4, 2),
        lambda after: after.opponent[BAR] == 1 and not after.opponent[16],
    ),
    Lesson.SWAP: Exercise(
        set_up({24: 2, 13: 5, 8: 3, 6: 5}, {24: 2, 14: 1, 13: 4, 8: 3, 6: 5}),
        Roll(5, 2),
        lambda after: after.opponent[BAR] == 1 and after.mover[6] == 6,
    ),
    Lesson.ENTER: Exercise(
        set_up({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 4, 10: 1, 8: 3, 6: 5}),
        Roll(6, 4),
        lambda after: after.opponent[BAR] == 1,
    ),
    Lesson.DOUBLES: Exercise(
        START, Roll(6, 6), lambda after: after.mover[18] == after.mover[7] == 2
    ),
    Lesson.BEAR_OFF: Exercise(
        set_up({5: 3, 4: 3, 3: 3, 2: 2, 1: 2}, {6: 2, 5: 3, 4: 3, 3: 2, 2: 2}),
        Roll(6, 3),
        lambda after: after.mover[OFF] == 4,
    ),
    Lesson.GAMMON: Exercise(
        set_up({9: 1, 6: 5, 5: 4, 4: 3, 2: 2}, {1: 2}),
        Roll(3, 2),
        lambda after: after.mover[OFF] == 1,
    ),
}

# Black doubles, and bears both checkers off unless a die shows 1. So White should take.
DOUBLED = Match(
    has_cube=True,
    phase=Phase.DOUBLED,
    turn=Seat.OPPONENT,
    position=set_up({3: 1, 2: 1}, {1: 2}),
)


def learner_scene(wording: Wording, match: Match, steps: Sequence[Step]) -> Scene:
    """Returns the scene that a learner sees with these steps made and their dice used."""
    if match.roll is None:
        return scenes.match_scene(wording, match, _names(wording), Seat.CHALLENGER)
    scene = learner_draft_scene(wording, match, Draft(match.position, match.roll, tuple(steps)))
    dice = tuple(replace(die, is_next=False) for die in scene.dice)
    return replace(scene, dice=dice, arrows=scenes.arrows(match.turn, steps))


def learner_draft_scene(wording: Wording, match: Match, draft: Draft) -> Scene:
    return scenes.drafted_scene(wording, match, _names(wording), draft)


def _names(wording: Wording) -> scenes.Names:
    return [(wording.say("lesson.you"),), ()]
