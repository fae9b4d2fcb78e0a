"""The pieces, as small RGBA images. They are shared between threads: never draw on one."""

from functools import lru_cache

from PIL import Image

from render.board.layout import CHECKER, COLUMN, SLAB, TRAY_WIDTH
from render.drawing.fonts import Style, write
from render.drawing.shapes import Sketch
from render.scene import Colour, Die
from render.themes import Theme

DIE = 68
_NEXT_DIE = DIE + 22
"""The die that a tap plays next has a frame, in the colour of the arrow that it would draw."""

_COUNT = Style(38, weight=700, stretch=85)
_CUBE = Style(38, weight=700, stretch=85, smallest=22)
_CORNERS = ((-1, -1), (1, 1), (-1, 1), (1, -1))
_PIPS = {
    1: ((0, 0),),
    2: _CORNERS[2:],
    3: (*_CORNERS[2:], (0, 0)),
    4: _CORNERS,
    5: (*_CORNERS, (0, 0)),
    6: (*_CORNERS, (-1, 0), (1, 0)),
}


@lru_cache(maxsize=12)
def checker(theme: Theme, colour: Colour, diameter: int = CHECKER) -> Image.Image:
    material, radius = theme.material(colour), diameter / 2
    # No shadow or gloss: over thirty checkers they would cost a sixth of the file.
    sketch = Sketch(diameter, diameter)
    sketch.disc(radius, material.rim)
    sketch.disc(radius - 1.75, material.face)
    sketch.disc(radius * 0.66, material.groove)
    sketch.disc(radius * 0.66 - 2.5, material.face)
    return sketch.finish()


@lru_cache(maxsize=40)
def counted_checker(theme: Theme, colour: Colour, count: int) -> Image.Image:
    material = theme.material(colour)
    sketch = Sketch(CHECKER, CHECKER)
    sketch.disc(CHECKER / 2, material.rim)
    sketch.disc(CHECKER / 2 - 1.75, material.face)
    sprite = sketch.finish()
    write(sprite, str(count), _COUNT, material.mark, (CHECKER / 2, CHECKER / 2), CHECKER - 8)
    return sprite


@lru_cache(maxsize=6)
def checker_on_edge(theme: Theme, colour: Colour) -> Image.Image:
    material = theme.material(colour)
    sketch = Sketch(TRAY_WIDTH, SLAB)
    sketch.slab((TRAY_WIDTH - 8, SLAB - 2), 4, material.rim)
    sketch.slab((TRAY_WIDTH - 10, SLAB - 4), 3, material.face)
    return sketch.finish()


def die(theme: Theme, shown: Die) -> Image.Image:
    material, side = theme.material(shown.colour), DIE
    if shown.used:
        # It also shrinks, since a black die has little brightness to lose.
        material, side = theme.faded(material), DIE - 16
    sketch = Sketch(_NEXT_DIE, _NEXT_DIE) if shown.is_next else Sketch(DIE, DIE)
    if shown.is_next:
        sketch.slab((_NEXT_DIE, _NEXT_DIE), 23, theme.ink)
        sketch.slab((_NEXT_DIE - 4, _NEXT_DIE - 4), 21, theme.draft)
        sketch.slab((DIE, DIE), 13, theme.ink)
        side = DIE - 4
    sketch.slab((side, side), 13, material.rim)
    sketch.slab((side - 4, side - 4), 11, material.face)
    for x, y in _PIPS[shown.value]:
        sketch.disc(side * 0.1, material.mark, (x * side * 0.25, y * side * 0.25))
    return sketch.finish()


@lru_cache(maxsize=24)
def cube(theme: Theme, value: int) -> Image.Image:
    sketch = Sketch(COLUMN + 8, COLUMN + 8)
    sketch.slab((COLUMN + 4, COLUMN + 4), 12, theme.ink)
    sketch.slab((COLUMN, COLUMN), 10, theme.accent)
    sprite = sketch.finish()
    # A real cube starts on 64, which beginners take for the stake. "×1" is the stake.
    face = f"×{value}" if value < 100 else str(value)
    write(sprite, face, _CUBE, theme.ink, (sprite.width / 2, sprite.height / 2), COLUMN - 6)
    return sprite


@lru_cache(maxsize=6)
def offer_chevrons(theme: Theme, direction: int) -> Image.Image:
    """Returns chevrons that point up or down, at the player who must answer a double."""
    sketch = Sketch(44, 56)
    for width, colour in ((11, theme.ink), (7, theme.accent)):
        for y in (-10, 10):
            tip, wings = y + 7 * direction, y - 7 * direction
            sketch.stroke([(-14, wings), (0, tip), (14, wings)], width, colour)
    return sketch.finish()
