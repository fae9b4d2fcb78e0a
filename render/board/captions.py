"""The words around the board: each player's name, score and pips, and the note."""

from functools import lru_cache

from PIL import Image

from render.board import layout, sprites
from render.board.layout import PLATE, WIDTH
from render.board.rails import FOOTER_Y
from render.drawing.canvas import Canvas
from render.drawing.fonts import Style, line_mask
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.shapes import panel, paste_centred
from render.scene import Colour, Player, Scene
from render.themes import RGB, Theme

_NAME = Style(38, weight=600, smallest=34)
_PIPS = Style(34, weight=500, smallest=26)
_SCORE = Style(34, weight=700, smallest=26)
_NOTE = Style(28, weight=500, smallest=24)
_MARGIN = 14
_GAP = 22
_FIGURE_ROOM = 240
_NAME_LEFT = 76


@lru_cache(maxsize=64)
def _label(theme: Theme, text: str, style: Style, room: int, colour: RGB) -> Image.Image:
    mask = line_mask(text, style, room)
    tile = Image.new("RGB", mask.size, theme.backdrop)
    tile.paste(colour, mask=mask)
    return quantise(tile, theme)


@lru_cache(maxsize=48)
def _score(theme: Theme, text: str) -> Image.Image:
    mask = line_mask(drawable(text), _SCORE, _FIGURE_ROOM)
    tile = Image.new("RGB", (mask.width + 28, 44), theme.backdrop)
    panel(tile, (0, 0, *tile.size), 10, theme.accent)
    tile.paste(theme.ink, (14, (tile.height - mask.height) // 2), mask)
    return quantise(tile, theme)


@lru_cache(maxsize=6)
def _badge(theme: Theme, colour: Colour) -> Image.Image:
    tile = Image.new("RGB", (48, 48), theme.backdrop)
    paste_centred(tile, sprites.checker(theme, colour, 42), (24, 24))
    return quantise(tile, theme)


@lru_cache(maxsize=32)
def _note(theme: Theme, text: str) -> Image.Image:
    mask = line_mask(drawable(text), _NOTE, layout.CENTRE - _MARGIN)
    # The line is cropped so that it covers neither the numbers nor the edge of the frame.
    tile = Image.new("RGB", (mask.width, 34), theme.frame)
    tile.paste(theme.muted, (0, (tile.height - mask.height) // 2), mask)
    return quantise(tile, theme)


def _put(canvas: Canvas, tile: Image.Image, left: int, middle: int) -> None:
    canvas.put(tile, left, middle - tile.height // 2)


def _draw_plate(canvas: Canvas, theme: Theme, player: Player, middle: int) -> None:
    _put(canvas, _badge(theme, player.colour), layout.TRAY_X - 24, middle)
    figures = [_score(theme, player.score)] if player.score else []
    if player.pips:
        figures.append(_label(theme, drawable(player.pips), _PIPS, _FIGURE_ROOM, theme.muted))
    right = WIDTH - _MARGIN
    for figure in figures:
        _put(canvas, figure, right - figure.width, middle)
        right -= figure.width + _GAP
    # The room is rounded down so that the name stays cached while the pips change width.
    room = (right - _NAME_LEFT) // 40 * 40
    name = _label(theme, drawable_name(player.names), _NAME, room, theme.text)
    _put(canvas, name, _NAME_LEFT, middle)


def draw_captions(canvas: Canvas, theme: Theme, scene: Scene) -> None:
    _draw_plate(canvas, theme, scene.top, PLATE // 2)
    _draw_plate(canvas, theme, scene.bottom, layout.HEIGHT - PLATE // 2)
    if scene.note:
        note = _note(theme, scene.note)
        inset = layout.FELT_LEFT + (layout.HALF - note.width) // 2
        left = WIDTH - inset - note.width if scene.home_left else inset
        _put(canvas, note, left, layout.FELT_BOTTOM + FOOTER_Y)
