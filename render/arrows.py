"""Drawing arrows at any angle, quickly.

Arrows differ from board to board, so caching whole ones would rarely help. Each is laid instead
from three cached parts that point right: tail, shaft and head. A part is kept enlarged and already
blurred by one final pixel, so the cheapest kind of rotation, nearest neighbour, gives smooth edges.
The shaft goes down in short lengths, which keeps a long diagonal from touching half the board.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, cos, dist, floor, pi, sin

from PIL import Image, ImageFilter

from render.layout import CHECKER
from render.palette import stamp, stamp_centred
from render.routes import Plan, Route
from render.scene import Colour
from render.shapes import SCALE, Point, Sketch
from render.themes import Theme

_SHAFT = 9
_OUTLINE = 2
_DASH = 22
_LENGTH = 6 * _DASH
_HEAD = 26
_SHORT_OF_END = 7
"""Room for the tail of the next step in a chain."""
_SHORT_OF_HIT = 12


@dataclass(frozen=True, slots=True)
class _Parts:
    shaft: Image.Image
    head: Image.Image


def _softened(sketch: Sketch) -> Image.Image:
    # Premultiplied, or the transparent surroundings would darken the edge.
    blur = ImageFilter.BoxBlur((SCALE - 1) / 2)
    return sketch.enlarged.convert("RGBa").filter(blur).convert("RGBA")


@lru_cache(maxsize=6)
def _parts(theme: Theme, draft: bool) -> _Parts:
    colour = theme.draft if draft else theme.played
    outer = _SHAFT + 2 * _OUTLINE
    shaft = Sketch(_LENGTH, outer + 3)
    if draft:
        for x in range(-_LENGTH // 2 + _DASH // 2, _LENGTH // 2, _DASH):
            shaft.slab((_DASH - 3, outer), 5, theme.ink, (x, 0))
            shaft.slab((_DASH - 3 - 2 * _OUTLINE, _SHAFT), 3, colour, (x, 0))
    else:
        shaft.slab((_LENGTH, outer), 0, theme.ink)
        shaft.slab((_LENGTH, _SHAFT), 0, colour)

    head = Sketch(_HEAD + 10, 38)
    back, tip = -_HEAD / 2, _HEAD / 2
    corners = [(back, -14), (tip, 0), (back, 14)]
    head.stroke([*corners, corners[0]], 2 * _OUTLINE, theme.ink)
    head.polygon(corners, colour)
    if not draft:
        head.slab((8, _SHAFT), 0, colour, (back, 0))
    return _Parts(_softened(shaft), _softened(head))


@lru_cache(maxsize=12)
def _tail(theme: Theme, colour: Colour, draft: bool) -> Image.Image:
    """A dot in the mover's colour, which tells whose arrow it is."""
    sketch = Sketch(24, 24)
    sketch.disc(11, theme.ink)
    sketch.disc(9, theme.draft if draft else theme.played)
    sketch.disc(6, theme.ink)
    sketch.disc(5, theme.material(colour).face)
    return sketch.finish()


@lru_cache(maxsize=6)
def _ghost(theme: Theme, colour: Colour) -> Image.Image:
    """Where a checker stood. Dotted, since a white ring on dark wood looks like a black checker."""
    sketch, radius = Sketch(CHECKER, CHECKER), CHECKER / 2 - 4
    for angle in (index * pi / 8 for index in range(16)):
        sketch.disc(2.25, theme.material(colour).face, (radius * cos(angle), radius * sin(angle)))
    return sketch.finish()


@lru_cache(maxsize=3)
def _burst(theme: Theme) -> Image.Image:
    """The mark of a hit, a star as in the notation."""
    sketch = Sketch(56, 56)
    reaches = [(23 if index % 2 else 13, index * pi / 8) for index in range(16)]
    corners = [(reach * cos(angle), reach * sin(angle)) for reach, angle in reaches]
    sketch.stroke([*corners, corners[0]], 4, theme.white.face)
    sketch.polygon(corners, theme.hit)
    return sketch.finish()


def _lay(
    canvas: Image.Image, theme: Theme, part: Image.Image, centre: Point, heading: Point
) -> None:
    (x, y), (dx, dy) = centre, heading
    reach_x = (abs(dx) * part.width + abs(dy) * part.height) / (2 * SCALE)
    reach_y = (abs(dy) * part.width + abs(dx) * part.height) / (2 * SCALE)
    left, top = floor(x - reach_x), floor(y - reach_y)
    size = ceil(x + reach_x) - left, ceil(y + reach_y) - top
    along = SCALE * ((left - x) * dx + (top - y) * dy) + part.width / 2
    across = SCALE * ((top - y) * dx - (left - x) * dy) + part.height / 2
    matrix = (SCALE * dx, SCALE * dy, along, -SCALE * dy, SCALE * dx, across)
    stamp(canvas, theme, part.transform(size, Image.Transform.AFFINE, matrix), left, top)


class _Line:
    """A route, measured from its start."""

    def __init__(self, route: Route) -> None:
        self.start = route.start
        length = dist(route.start, route.end) or 1
        self.heading = (
            (route.end[0] - route.start[0]) / length,
            (route.end[1] - route.start[1]) / length,
        )
        self.neck = length - _HEAD - (_SHORT_OF_HIT if route.arrow.hit else _SHORT_OF_END)

    def at(self, distance: float) -> Point:
        return (
            self.start[0] + self.heading[0] * distance,
            self.start[1] + self.heading[1] * distance,
        )


def _draw_shaft(canvas: Image.Image, theme: Theme, shaft: Image.Image, line: _Line) -> None:
    # From the head backwards, so that a whole dash meets it; lengths overlap to leave no seam.
    for front in range(ceil(line.neck), 0, -(_LENGTH - 1)):
        length = min(front, _LENGTH)
        piece = shaft
        if length < _LENGTH:
            piece = shaft.crop((shaft.width - length * SCALE, 0, *shaft.size))
        _lay(canvas, theme, piece, line.at(front - length / 2), line.heading)


def draw_arrows(canvas: Image.Image, theme: Theme, plan: Plan) -> None:
    for centre, colour in plan.vacated.items():
        stamp_centred(canvas, theme, _ghost(theme, colour), centre)
    lines = [(route, _Line(route), _parts(theme, route.arrow.draft)) for route in plan.routes]
    for _, line, parts in lines:
        _draw_shaft(canvas, theme, parts.shaft, line)
    # Hits, tails and heads are what people count, so no shaft may cover one.
    for route in plan.routes:
        if route.arrow.hit:
            stamp_centred(canvas, theme, _burst(theme), route.end)
    for route, line, parts in lines:
        tail = _tail(theme, route.arrow.colour, route.arrow.draft)
        stamp_centred(canvas, theme, tail, route.start)
        _lay(canvas, theme, parts.head, line.at(line.neck + _HEAD / 2), line.heading)
