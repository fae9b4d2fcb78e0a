"""The pages of `/rules`."""

from dataclasses import dataclass, replace

from bot.presenter import scenes
from bot.presenter.cards import Button, Card, Menu, Verb, lines, tap
from bot.presenter.illustration import illustrated
from bot.presenter.voice import Voice
from bot.rules.dice import Roll
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import START, Position, side
from bot.rules.typed import parse_play
from data.players import Player
from render.scene import Scene


@dataclass(frozen=True, slots=True)
class Diagram:
    """White is the learner. Any play is shown made, with its arrows."""

    match: Match
    play: str = ""


def _position(white: dict[int, int], black: dict[int, int]) -> Position:
    return Position(side(white), side(black)).checked()


LESSONS = {
    "setup": Diagram(Match()),
    "moving": Diagram(Match(roll=Roll(6, 3)), "24/18 13/10"),
    "hitting": Diagram(
        Match(
            position=Position(START.mover, side({24: 1, 20: 1, 13: 5, 8: 3, 6: 5})), roll=Roll(3, 1)
        ),
        "24/23 8/5*",
    ),
    "bearing_off": Diagram(
        Match(
            position=_position({5: 3, 4: 3, 3: 3, 2: 2, 1: 2}, {6: 4, 5: 4, 4: 3, 3: 2, 2: 2}),
            roll=Roll(6, 3),
        ),
        "5/off 3/off",
    ),
    "scoring": Diagram(
        Match(position=_position({2: 1, 1: 1}, {14: 1, 9: 2, 6: 5, 5: 4, 4: 3}), roll=Roll(4, 2)),
        "2/off 1/off",
    ),
    "cube": Diagram(
        Match(
            has_cube=True,
            phase=Phase.DOUBLED,
            turn=Seat.OPPONENT,
            position=_position(
                {8: 2, 6: 4, 5: 4, 4: 3, 3: 2}, {10: 1, 8: 3, 6: 4, 5: 3, 4: 2, 3: 2}
            ),
        )
    ),
    "notation": Diagram(Match(roll=Roll(5, 2)), "24/22 13/8"),
}
TOPICS = list(LESSONS)


def lesson_scene(voice: Voice, topic: str) -> Scene:
    match, play = LESSONS[topic].match, LESSONS[topic].play
    steps = parse_play(match.position, match.roll, play).steps if match.roll else ()
    match = replace(match, position=match.position.after(*steps))
    scene = scenes.match_scene(voice, match, [(voice.say("lesson.you"),), ()], Seat.CHALLENGER)
    dice = tuple(replace(die, used=True) for die in scene.dice)
    return replace(scene, dice=dice, arrows=scenes.arrows(match.turn, steps))


def lesson_card(voice: Voice, topic: str, viewer: Player) -> Card:
    at = TOPICS.index(topic)
    text = lines(
        f"**{voice.say(f'choice.{topic}')}**",
        voice.say(f"lesson.{topic}"),
        voice.say("page.number", page=at + 1, pages=len(TOPICS)),
    )
    before, after = TOPICS[at - 1], TOPICS[(at + 1) % len(TOPICS)]
    turning = [
        Button(voice.say("button.previous"), tap(Verb.RULES, before), enabled=at > 0),
        Button(voice.say("button.next"), tap(Verb.RULES, after), enabled=topic != TOPICS[-1]),
    ]
    topics = [Button(voice.say(f"choice.{each}"), tap(Verb.RULES, each)) for each in TOPICS]
    card = Card(text, [turning, Menu("topic", voice.say("menu.topic"), topics)])
    return illustrated(voice, card, lesson_scene(voice, topic), viewer)
