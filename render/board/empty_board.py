"""The empty board: frame, felt, points and trays."""

from functools import lru_cache

from PIL import Image

from render.board import layout
from render.board.layout import CENTRE, COLUMN, FELT_BOTTOM, FELT_TOP, HALF, WIDTH
from render.drawing.palette import quantise
from render.drawing.shapes import Sketch, panel, paste_centred
from render.themes import RGB, THEMES, Theme, mix

_POINT_LENGTH = 276


def _point(colour: RGB, direction: int) -> Image.Image:
    sketch = Sketch(COLUMN, _POINT_LENGTH)
    base, wing = -direction * _POINT_LENGTH / 2, COLUMN / 2 - 1
    sketch.polygon([(-wing, base), (wing, base), (0, -base)], colour)
    return sketch.finish()


def _frame(image: Image.Image, theme: Theme) -> None:
    top, bottom = layout.PLATE, layout.FRAME_BOTTOM
    panel(image, (0, top, WIDTH, bottom), 18, theme.bevel)
    panel(image, (3, top + 3, WIDTH - 3, bottom - 3), 15, theme.frame)
    for x in (layout.TRAY_X, WIDTH - layout.TRAY_X):
        for upper in (True, False):
            left, top, right, bottom = layout.edge_place(x, upper).box(
                layout.TRAY_LENGTH, layout.TRAY_WIDTH
            )
            panel(image, (left - 2, top - 2, right + 2, bottom + 2), 8, theme.bevel)
            panel(image, (left, top, right, bottom), 6, theme.well)


def _felt(image: Image.Image, theme: Theme) -> None:
    for left in layout.HALF_LEFTS:
        panel(image, (left - 3, FELT_TOP - 3, left + HALF + 3, FELT_BOTTOM + 3), 3, theme.bevel)
        image.paste(theme.ink, (left - 1, FELT_TOP - 1, left + HALF + 1, FELT_BOTTOM + 1))
        image.paste(theme.felt, (left, FELT_TOP, left + HALF, FELT_BOTTOM))
    for upper in (True, False):
        points = [_point(colour, 1 if upper else -1) for colour in theme.points]
        for column in range(12):
            centre = layout.edge_place(layout.column_x(column), upper).at(_POINT_LENGTH / 2)
            paste_centred(image, points[(column + upper) % 2], centre)


def _hinges(image: Image.Image, theme: Theme) -> None:
    image.paste(theme.well, (CENTRE - 1, FELT_TOP - 3, CENTRE + 1, FELT_BOTTOM + 3))
    metal = mix(theme.frame, theme.accent, 3 / 4)
    sketch = Sketch(24, 48)
    sketch.slab((24, 48), 4, metal)
    sketch.slab((2, 48), 0, theme.well)
    for x in (-6.5, 6.5):
        for y in (-15, 15):
            sketch.disc(2, theme.frame, (x, y))
    hinge = sketch.finish()
    for y in (FELT_TOP + 87, FELT_BOTTOM - 87):
        paste_centred(image, hinge, (CENTRE, y))


@lru_cache(maxsize=len(THEMES))
def empty_board(theme: Theme) -> Image.Image:
    image = Image.new("RGB", (WIDTH, layout.HEIGHT), theme.backdrop)
    _frame(image, theme)
    _felt(image, theme)
    _hinges(image, theme)
    return quantise(image, theme)
