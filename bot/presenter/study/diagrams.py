"""A position on its own: its IDs, its picture, and the buttons that carry it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.app.core.parties import Party
from bot.engine.opponent import Strength
from bot.presenter.cards import Button, Card, Tone, lines, small
from bot.presenter.positions import scenes
from bot.presenter.positions.illustration import heading, illustrated
from bot.presenter.positions.scenes import Names
from bot.presenter.positions.text_boards import ids_text
from bot.presenter.study import taps
from bot.presenter.wording import Wording
from bot.presenter.wording.choices import CHOICE
from bot.records.ids.gnubg_id import write_gnubg_id
from bot.records.ids.pasted_ids import read_id
from bot.rules.match import Match, Seat
from bot.rules.position import Step
from render.scene import Scene

NAMELESS: Names = [(), ()]


def diagram_scene(wording: Wording, match: Match, names: Names = NAMELESS) -> Scene:
    return scenes.match_scene(wording, match, names, match.actor)


def with_plays(scene: Scene, seat: Seat, best: Sequence[Step], made: Sequence[Step] = ()) -> Scene:
    """Adds arrows for the play that was made, and for what the best play does instead."""
    instead = [*(Counter(best) - Counter(made)).elements()] if made else best
    arrows = scenes.arrows(seat, made) + scenes.arrows(seat, instead, draft=True)
    return replace(scene, arrows=arrows, arrows_ahead=True)


def analyse_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.analyse"), taps.Analyse(*_in_button(match)), Tone.MAIN)


def deeper_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.deeper"), taps.Deeper(*_in_button(match)), Tone.MAIN)


def share_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.share"), taps.Share(*_in_button(match)))


def play_button(wording: Wording, match: Match) -> Button:
    return Button(wording.say("button.play_from"), taps.PlayFrom(*_in_button(match)))


def play_question_card(wording: Wording, match: Match, usual: Strength, instead_of: int) -> Card:
    """Says what starting from a position would do, and offers each level of the computer."""
    buttons = [
        Button(
            wording.say(CHOICE[level]),
            taps.StartFrom(*_in_button(match), level, instead_of),
            Tone.GO if level is usual else Tone.PLAIN,
        )
        for level in Strength
    ]
    cancels = wording.say("play_from.cancels") if instead_of else ""
    return Card(lines(wording.say("play_from.ask"), cancels), [buttons])


def position_of(tap: taps.PositionTap) -> Match:
    match, beavers = read_id(f"{tap.position_id}:{tap.match_id}"), tap.cube is taps.CubeRule.BEAVERS
    return replace(match, has_cube=tap.cube is not taps.CubeRule.NONE, beavers=beavers)


def _in_button(match: Match) -> tuple[str, str, taps.CubeRule]:
    position_id, match_id = write_gnubg_id(match).split(":")
    cube = taps.CubeRule.BEAVERS if match.beavers else taps.CubeRule(match.has_cube)
    return position_id, match_id, cube


def rules_note(wording: Wording, match: Match) -> str:
    """Names the optional rules that bear on this position."""
    jacoby = match.jacoby and not match.length and match.cube.owner is None
    notes = [wording.say("diagram.jacoby")] if jacoby else []
    if match.beavers:
        notes.append(wording.say("diagram.beavers"))
    return small(" ".join(notes)) if notes else ""


def diagram_card(wording: Wording, match: Match, viewer: Party, shared: bool = False) -> Card:
    text = lines(
        wording.say("diagram.shared", player=viewer) if shared else "",
        heading(wording, match),
        ids_text(wording, match),
        rules_note(wording, match),
    )
    card = Card(text, [[analyse_button(wording, match), play_button(wording, match)]])
    return illustrated(wording, card, diagram_scene(wording, match), viewer)


def with_board_above(wording: Wording, card: Card, scene: Scene, viewer: Party) -> Card:
    """Adds a board to a card of figures. A board in text takes only the room that they leave."""
    shown = illustrated(wording, card, scene, viewer)
    if shown.picture:
        return shown
    return illustrated(wording, Card(card.all_text, card.rows), scene, viewer)
