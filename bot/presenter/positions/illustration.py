"""Adds a board to a message, as a picture with alt text or as text, and says whose turn it is."""

from dataclasses import replace

from bot.app.core.parties import Party
from bot.presenter.cards import Card, Menu, lines, room_beside
from bot.presenter.positions import scenes, text_boards
from bot.presenter.wording import Family, Wording
from bot.rules.match import Match, Phase
from render.scene import Scene


def illustrated(wording: Wording, card: Card, scene: Scene, viewer: Party) -> Card:
    """In the viewer's own style."""
    scene = replace(scene, theme=viewer.settings.theme, home_left=viewer.settings.home_left)
    described = text_boards.describe(wording, scene)
    if wording.can_attach and not viewer.settings.text_board:
        return replace(card, picture=scene, alt=text_boards.alt_text(wording, scene, described))
    why = "" if wording.can_attach else wording.say("board.no_files")
    text = lines(card.text, why, *described, _keys(wording, card))
    # The grid comes last, so that a screen reader has said all that matters before it.
    grid = lines("```", *text_boards.grid(scene, narrow=True), "```", text_boards.key(wording))
    return replace(
        card,
        text=lines(text, grid) if room_beside(text, grid, str(card.panel or "")) >= 0 else text,
    )


def room_for_board(wording: Wording, scene: Scene, viewer: Party) -> str:
    """Text as long as the board will add to a message."""
    if wording.can_attach and not viewer.settings.text_board:
        return ""
    return illustrated(wording, Card(""), scene, viewer).text


def _keys(wording: Wording, card: Card) -> str:
    """Tells a screen reader what each key of a pad would do, since its label is only a number."""
    buttons = (b for row in card.rows for b in (row.options if isinstance(row, Menu) else row))
    steps = [f"`{button.does}`" for button in buttons if button.does]
    return wording.say("describe.keys", steps=", ".join(steps)) if steps else ""


HEADING = Family("diagram.", [Phase.ROLL, Phase.MOVE, Phase.DOUBLED])


def heading(wording: Wording, match: Match) -> str:
    colour = scenes.colour_name(wording, scenes.COLOURS[match.actor])
    return wording.say(HEADING[match.phase], colour=colour, roll=match.roll)
