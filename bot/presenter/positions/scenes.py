"""A match as the scene that `render` draws."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.app.core.parties import Computer, Party
from bot.app.matches.table import Table
from bot.presenter.wording import Wording
from bot.presenter.wording.markup import plain
from bot.rules.drafts import Draft
from bot.rules.events import GameWon, Played
from bot.rules.match import Match, Phase, Seat
from bot.rules.position import Step, pips
from render import scene
from render.drawing.fonts import cut_short
from render.drawing.names import drawable_name
from render.scene import Arrow, Colour, Die, Scene

COLOURS = (Colour.WHITE, Colour.BLACK)

BANNER_NAME_LENGTH = 16

Names = Sequence[tuple[str, ...]]
"""For each seat, the names to try drawing."""


def names_of(wording: Wording, players: Sequence[Party]) -> Names:
    return [(plain(wording.name(player)), player.username) for player in players]


def table_scene(
    wording: Wording, table: Table, bottom: Seat, last_play: Played | None, won: GameWon | None
) -> Scene:
    """`won` is for the final board of a game, when the match goes on."""
    match = replace(table.match, roll=None) if won else table.match
    return replace(
        match_scene(wording, match, names_of(wording, table.sides), bottom),
        arrows=arrows(last_play.seat, last_play.steps) if last_play else (),
        banner=_banner(wording, table, won),
        note=_note(wording, _before(won, match) if won else match),
    )


def draft_scene(wording: Wording, table: Table, draft: Draft) -> Scene:
    return drafted_scene(wording, table.match, names_of(wording, table.sides), draft)


def drafted_scene(wording: Wording, match: Match, names: Names, draft: Draft) -> Scene:
    drawn = match_scene(wording, replace(match, position=draft.position), names, match.turn)
    steps = arrows(match.turn, draft.steps, draft=True)
    return replace(drawn, dice=draft_dice(match, draft), arrows=steps)


def draft_dice(match: Match, draft: Draft) -> tuple[Die, ...]:
    used = [step.die for step in draft.steps]
    # The next die is the left one, unless no key can play it.
    upcoming = next((step.die for step in draft.legal_steps()), None)
    dice: list[Die] = []
    for value in draft.dice:
        is_next = value == upcoming and value not in used and not any(die.is_next for die in dice)
        dice.append(Die(value, COLOURS[match.turn], used=value in used, is_next=is_next))
        if value in used:
            used.remove(value)
    return tuple(dice)


def match_scene(wording: Wording, match: Match, names: Names, bottom: Seat) -> Scene:
    def player(seat: Seat) -> scene.Player:
        colour = COLOURS[seat]
        return scene.Player(
            names=(*names[seat], colour_name(wording, colour), colour.name.title()),
            colour=colour,
            checkers=match.checkers(seat),
            pips=wording.say("board.pips", n=pips(match.checkers(seat))),
            score=_score(match, seat),
        )

    return Scene(
        bottom=player(bottom),
        top=player(bottom.other),
        dice=_dice(match),
        cube=_cube(match),
        home=wording.say("board.home"),
        note=_note(wording, match),
    )


def _score(match: Match, seat: Seat) -> str:
    if match.length:
        return f"{match.points(seat)}/{match.length}"
    return str(match.score[seat]) if match.session else ""


def colour_name(wording: Wording, colour: Colour) -> str:
    return wording.say("colour.white" if colour is Colour.WHITE else "colour.black")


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


def _before(won: GameWon, match: Match) -> Match:
    """Returns the match at the score that the game was played at, which says what kind it was."""
    return replace(match, score=won.seat.put(match.score, match.score[won.seat] - won.points))


def _note(wording: Wording, match: Match) -> str:
    if match.session:
        return wording.say("board.session_jacoby" if match.jacoby else "board.session")
    if not match.length:
        return ""
    note = wording.say("terms.match", n=match.length)
    if match.crawford:
        return wording.say("board.crawford", match=note)
    at_match_point = match.length > 1 and match.length - 1 in match.score
    after_crawford = match.has_cube and at_match_point and not match.over
    return wording.say("board.post_crawford", match=note) if after_crawford else note


def _banner(wording: Wording, table: Table, won: GameWon | None) -> str:
    match = table.match
    winner = won.seat if won else match.winner
    if match.drawn:
        return wording.say("banner.level")
    if winner is None:
        return wording.say("banner.cancelled") if match.over else ""
    names = names_of(wording, table.sides)[winner]
    if isinstance(table.sides[winner], Computer):
        names = (wording.say("banner.computer"), "")
    if match.session and not won:
        return wording.say("banner.session", name=_banner_name(wording, names, winner))
    points = won.points if won else None if match.length else match.score[winner]
    return winner_banner(wording, names, winner, points)


def _banner_name(wording: Wording, names: Sequence[str], seat: Seat) -> str:
    name = drawable_name((*names, colour_name(wording, COLOURS[seat])))
    return cut_short(name, BANNER_NAME_LENGTH) if len(name) > BANNER_NAME_LENGTH else name


def winner_banner(wording: Wording, names: Sequence[str], seat: Seat, points: int | None) -> str:
    """With no `points`, for a whole match."""
    name = _banner_name(wording, names, seat)
    if points is None:
        return wording.say("banner.match", name=name)
    return wording.say("banner.won", name=name, n=points)
