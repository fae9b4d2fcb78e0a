"""A match as the scene that `render` draws."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.app.tables import Table
from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from bot.rules.drafts import Draft
from bot.rules.events import Played
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import Step, pips
from data.players import Player
from render import scene
from render.scene import Arrow, Colour, Die, Scene

COLOURS = (Colour.WHITE, Colour.BLACK)

Names = Sequence[tuple[str, ...]]
"""For each seat, the names to try drawing."""


def names_of(voice: Voice, players: Sequence[Player]) -> Names:
    return [(plain(voice.name(player)), player.username) for player in players]


def table_scene(voice: Voice, table: Table, bottom: Seat, last_play: Played | None) -> Scene:
    return replace(
        match_scene(voice, table.match, names_of(voice, table.players), bottom),
        arrows=arrows(last_play.seat, last_play.steps) if last_play else (),
        banner=_banner(voice, table),
    )


def draft_scene(voice: Voice, table: Table, draft: Draft) -> Scene:
    match = replace(table.match, position=draft.position)
    drawn = match_scene(voice, match, names_of(voice, table.players), match.turn)
    used, dice = [step.die for step in draft.steps], []
    for die in drawn.dice:
        dice.append(replace(die, used=die.value in used))
        if die.value in used:
            used.remove(die.value)
    return replace(drawn, dice=tuple(dice), arrows=arrows(match.turn, draft.steps, draft=True))


def match_scene(voice: Voice, match: Match, names: Names, bottom: Seat) -> Scene:
    def player(seat: Seat) -> scene.Player:
        colour = COLOURS[seat]
        return scene.Player(
            names=(*names[seat], colour_name(voice, colour), colour.name.title()),
            colour=colour,
            checkers=match.checkers(seat),
            pips=voice.say("board.pips", n=pips(match.checkers(seat))),
            score=f"{match.score[seat]}/{match.length}" if match.length else "",
        )

    return Scene(
        bottom=player(bottom),
        top=player(bottom.other),
        dice=_dice(match),
        cube=_cube(match),
        home=voice.say("board.home"),
        note=_note(voice, match),
    )


def colour_name(voice: Voice, colour: Colour) -> str:
    return voice.say(f"colour.{colour.name.lower()}")


def arrows(seat: Seat, steps: Iterable[Step], draft: bool = False) -> tuple[Arrow, ...]:
    return tuple(Arrow(COLOURS[seat], step.start, step.end, step.hit, draft) for step in steps)


def _dice(match: Match) -> tuple[Die, ...]:
    if match.roll is None or match.over:
        return ()
    return tuple(Die(value, COLOURS[match.turn]) for value in match.roll.dice)


def _cube(match: Match) -> scene.Cube | None:
    if not match.has_cube or match.crawford or match.length == 1:
        return None
    if match.phase is Phase.DOUBLED:
        return scene.Cube(match.cube.value * 2, COLOURS[match.turn.other], offered=True)
    owner = match.cube.owner
    return scene.Cube(match.cube.value, None if owner is None else COLOURS[owner])


def _note(voice: Voice, match: Match) -> str:
    if not match.length:
        return ""
    note = voice.say("terms.match", n=match.length)
    if match.crawford:
        return voice.say("board.crawford", match=note)
    after_crawford = match.has_cube and match.length - 1 in match.score and not match.over
    return voice.say("board.post_crawford", match=note) if after_crawford else note


def _banner(voice: Voice, table: Table) -> str:
    match = table.match
    if not match.over:
        return ""
    if match.winner is None:
        return voice.say("banner.cancelled")
    # By colour, since the font may lack the letters of a name.
    colour = colour_name(voice, COLOURS[match.winner])
    if match.length:
        return voice.say("banner.match", colour=colour)
    return voice.say("banner.won", colour=colour, n=match.score[match.winner])
