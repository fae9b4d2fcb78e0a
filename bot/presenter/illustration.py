"""Adds a board to a message: as a picture with alt text, or as text."""

from dataclasses import replace

from bot.presenter import text_boards
from bot.presenter.cards import ALT_LIMIT, Card, lines, room_beside
from bot.presenter.markup import plain
from bot.presenter.voice import Voice
from data.players import Player
from render.scene import Scene


def illustrated(voice: Voice, card: Card, scene: Scene, viewer: Player) -> Card:
    """In the viewer's own style."""
    scene = replace(scene, theme=viewer.theme, home_left=bool(viewer.home_left))
    described = text_boards.describe(voice, scene)
    if voice.can_attach and not viewer.text_board:
        return replace(card, picture=scene, alt=plain(" ".join(described))[:ALT_LIMIT])
    why = "" if voice.can_attach else voice.say("board.no_files")
    text = lines(card.text, why, *described)
    # The grid comes last, so that a screen reader has said all that matters before it.
    grid = lines("```", *text_boards.grid(scene), "```", text_boards.key(voice))
    return replace(card, text=lines(text, grid) if room_beside(text, grid) >= 0 else text)


def room_for_board(voice: Voice, scene: Scene, viewer: Player) -> str:
    """Text as long as the board will add to a message."""
    if voice.can_attach and not viewer.text_board:
        return ""
    return illustrated(voice, Card(""), scene, viewer).text
