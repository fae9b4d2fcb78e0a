"""The pages of `/rules`."""

from dataclasses import dataclass

from bot.app.core.parties import Party
from bot.presenter.cards import Button, Card, Menu, lines
from bot.presenter.learning import taps
from bot.presenter.learning.exercises import learner_scene, set_up
from bot.presenter.navigation import page_rows
from bot.presenter.positions.illustration import illustrated
from bot.presenter.wording import Family, Wording
from bot.presenter.wording.choices import CHOICE, TOPICS
from bot.rules.dice import Roll
from bot.rules.match import Match, Phase, Seat, Variant
from bot.rules.position import BAR, START, Position, side
from bot.rules.typed.parsing import parse_play
from render.scene import Scene


@dataclass(frozen=True, slots=True)
class Diagram:
    """White is the learner. Any play is shown made, with its arrows."""

    match: Match
    play: str = ""


LESSONS = {
    "setup": Diagram(Match()),
    "board": Diagram(Match()),
    "moving": Diagram(Match(roll=Roll(6, 3)), "24/18 13/10"),
    "hitting": Diagram(
        Match(
            position=Position(START.mover, side({24: 1, 20: 1, 13: 5, 8: 3, 6: 5})), roll=Roll(3, 1)
        ),
        "24/23 8/5*",
    ),
    "entering": Diagram(
        Match(
            position=set_up({BAR: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 2, 13: 4, 8: 2, 6: 5, 5: 2}),
            roll=Roll(6, 4),
        )
    ),
    "bearing_off": Diagram(
        Match(
            position=set_up({5: 3, 4: 3, 3: 3, 2: 2, 1: 2}, {6: 4, 5: 4, 4: 3, 3: 2, 2: 2}),
            roll=Roll(6, 3),
        ),
        "5/off 3/off",
    ),
    "scoring": Diagram(
        Match(position=set_up({2: 1, 1: 1}, {14: 1, 9: 2, 6: 5, 5: 4, 4: 3}), roll=Roll(4, 2)),
        "2/off 1/off",
    ),
    "cube": Diagram(
        Match(
            has_cube=True,
            phase=Phase.DOUBLED,
            turn=Seat.OPPONENT,
            position=set_up({8: 2, 6: 4, 5: 4, 4: 3, 3: 2}, {10: 1, 8: 3, 6: 4, 5: 3, 4: 2, 3: 2}),
        )
    ),
    "notation": Diagram(Match(roll=Roll(5, 2)), "24/22 13/8"),
    "sessions": Diagram(Match(has_cube=True)),
    "nackgammon": Diagram(Match(position=Variant.NACKGAMMON.start)),
    "positions": Diagram(
        Match(
            position=set_up(
                {13: 2, 8: 3, 6: 4, 5: 2, 4: 2, 3: 2}, {24: 2, 13: 2, 8: 3, 6: 4, 5: 2, 4: 2}
            ),
            roll=Roll(6, 1),
        )
    ),
}
LESSON = Family("lesson.", TOPICS)


def lesson_scene(wording: Wording, topic: str) -> Scene:
    match, play = LESSONS[topic].match, LESSONS[topic].play
    steps = parse_play(match.position, match.roll, play).steps if match.roll and play else ()
    return learner_scene(wording, match, steps)


def _to_page(page: int) -> taps.RulesPage:
    return taps.RulesPage(TOPICS[(page - 1) % len(TOPICS)])


def lesson_card(wording: Wording, topic: str, viewer: Party) -> Card:
    at = TOPICS.index(topic)
    text = lines(
        f"**{wording.say(CHOICE[topic])}**",
        wording.say(LESSON[topic]),
        wording.say("page.number", page=at + 1, pages=len(TOPICS)),
    )
    topics = [Button(wording.say(CHOICE[each]), taps.RulesPage(each)) for each in TOPICS]
    menu = Menu("topic", wording.say("menu.topic"), topics)
    card = Card(text, page_rows(wording, at + 1, len(TOPICS), _to_page, [menu]))
    return illustrated(wording, card, lesson_scene(wording, topic), viewer)
