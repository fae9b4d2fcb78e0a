"""A set position, drawn for a learner who plays White."""

from collections.abc import Sequence
from dataclasses import replace

from bot.presenter.positions import scenes
from bot.presenter.wording import Wording
from bot.rules.match import Match, Seat
from bot.rules.position import Step
from render.scene import Scene


def learner_scene(
    wording: Wording, match: Match, steps: Sequence[Step], draft: bool = False
) -> Scene:
    """With these steps made, and their dice used."""
    match = replace(match, position=match.position.after(*steps))
    scene = scenes.match_scene(wording, match, [(wording.say("lesson.you"),), ()], Seat.CHALLENGER)
    used, dice = [step.die for step in steps], []
    for die in scene.dice:
        dice.append(replace(die, used=die.value in used))
        if die.value in used:
            used.remove(die.value)
    return replace(scene, dice=tuple(dice), arrows=scenes.arrows(match.turn, steps, draft))
