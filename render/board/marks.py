"""The upright sprites that go with arrows. They are shared between threads: never draw on one."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from render.board.layout import CHECKER
from render.drawing.fonts import Style, write
from render.drawing.shapes import Sketch
from render.scene import Colour
from render.themes import Theme

_TIMES = Style(32, weight=700, stretch=85, smallest=22)


@lru_cache(maxsize=12)
def tail(theme: Theme, colour: Colour, draft: bool) -> Image.Image:
    """Returns a dot in the mover's colour, which tells whose arrow it is."""
    sketch = Sketch(24, 24)
    sketch.disc(11, theme.ink)
    sketch.disc(9, theme.draft if draft else theme.played)
    sketch.disc(6, theme.ink)
    sketch.disc(5, theme.material(colour).face)
    return sketch.finish()


@lru_cache(maxsize=6)
def ghost(theme: Theme, colour: Colour) -> Image.Image:
    """Marks where a checker stood. It is dotted, since a white ring looks like a black checker."""
    sketch, radius = Sketch(CHECKER, CHECKER), CHECKER / 2 - 4
    for angle in (index * pi / 8 for index in range(16)):
        sketch.disc(2.25, theme.material(colour).face, (radius * cos(angle), radius * sin(angle)))
    return sketch.finish()


@lru_cache(maxsize=18)
def multiplier(theme: Theme, times: int, draft: bool) -> Image.Image:
    """Returns the tail of an arrow that stands for several steps.

    It is a small dark disc with a bare number, since the cube is a light square that says "×2".
    """
    side, colour = 44, theme.draft if draft else theme.played
    sketch = Sketch(side, side)
    sketch.disc(side / 2, theme.ink)
    sketch.disc(side / 2 - 2, colour)
    sketch.disc(side / 2 - 5.5, theme.ink)
    sprite = sketch.finish()
    write(sprite, str(times), _TIMES, colour, (side / 2, side / 2), side - 12)
    return sprite


@lru_cache(maxsize=3)
def hit_ring(theme: Theme) -> Image.Image:
    """Returns a star, as in the notation, but hollow so that the hitter's colour shows."""
    radius = CHECKER / 2
    sketch = Sketch(CHECKER + 20, CHECKER + 20)
    reaches = [(radius + (7 if index % 2 else 1), index * pi / 12) for index in range(24)]
    corners = [(reach * cos(angle), reach * sin(angle)) for reach, angle in reaches]
    sketch.stroke([*corners, corners[0]], 3, theme.white.face)
    sketch.polygon(corners, theme.hit)
    sketch.hole(radius - 4)
    return sketch.finish()
