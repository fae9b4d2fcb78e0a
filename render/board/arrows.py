"""Drawing arrows at any angle, quickly.

Arrows differ from board to board, so caching whole ones would rarely help. Each is laid instead
from three cached parts that point right: tail, shaft and head. A part is kept enlarged and already
blurred by one final pixel, so the cheapest kind of rotation, nearest neighbour, gives smooth edges.
The shaft goes down in short lengths, which keeps a long diagonal from touching half the board.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil, dist, floor

from PIL import Image, ImageFilter

from render.board import marks
from render.board.routes import Plan, Route
from render.drawing.canvas import Canvas
from render.drawing.shapes import SCALE, Point, Sketch
from render.themes import Theme

_SHAFT = 9
_OUTLINE = 2
_DASH = 22
_LENGTH = 6 * _DASH
_HEAD = 26
_SHORT_OF_END = 7
"""Room for the tail of the next step in a chain."""
_SHORT_OF_MARK = 20
"""Leaves the face of a hitter clear, and the multiplier of the next step."""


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


def _lay(canvas: Canvas, part: Image.Image, centre: Point, heading: Point) -> None:
    (x, y), (dx, dy) = centre, heading
    reach_x = (abs(dx) * part.width + abs(dy) * part.height) / (2 * SCALE)
    reach_y = (abs(dy) * part.width + abs(dx) * part.height) / (2 * SCALE)
    left, top = floor(x - reach_x), floor(y - reach_y)
    size = ceil(x + reach_x) - left, ceil(y + reach_y) - top
    along = SCALE * ((left - x) * dx + (top - y) * dy) + part.width / 2
    across = SCALE * ((top - y) * dx - (left - x) * dy) + part.height / 2
    matrix = (SCALE * dx, SCALE * dy, along, -SCALE * dy, SCALE * dx, across)
    canvas.stamp(part.transform(size, Image.Transform.AFFINE, matrix), left, top)


class _Line:
    """A route, measured from its start."""

    def __init__(self, route: Route, short_of_end: int) -> None:
        self.start = route.start
        length = dist(route.start, route.end) or 1
        self.heading = (
            (route.end[0] - route.start[0]) / length,
            (route.end[1] - route.start[1]) / length,
        )
        self.neck = length - _HEAD - short_of_end

    def at(self, distance: float) -> Point:
        return (
            self.start[0] + self.heading[0] * distance,
            self.start[1] + self.heading[1] * distance,
        )


def _draw_shaft(canvas: Canvas, shaft: Image.Image, line: _Line) -> None:
    # From the head backwards, so that a whole dash meets it; lengths overlap to leave no seam.
    for front in range(ceil(line.neck), 0, -(_LENGTH - 1)):
        length = min(front, _LENGTH)
        piece = shaft
        if length < _LENGTH:
            piece = shaft.crop((shaft.width - length * SCALE, 0, *shaft.size))
        _lay(canvas, piece, line.at(front - length / 2), line.heading)


def _short_of_end(route: Route, plan: Plan) -> int:
    if route.beside_count:
        return 0
    multiplied = any(other.times > 1 and other.start == route.end for other in plan.routes)
    return _SHORT_OF_MARK if route.arrow.hit or multiplied else _SHORT_OF_END


def draw_arrows(canvas: Canvas, theme: Theme, plan: Plan) -> None:
    for centre, colour in plan.vacated.items():
        canvas.stamp_centred(marks.ghost(theme, colour), centre)
    lines = [
        (route, _Line(route, _short_of_end(route, plan)), _parts(theme, route.arrow.draft))
        for route in plan.routes
    ]
    for _, line, parts in lines:
        _draw_shaft(canvas, parts.shaft, line)
    # Hits, tails and heads are what people count, so no shaft may cover one.
    for route in plan.routes:
        if route.arrow.hit:
            canvas.stamp_centred(marks.hit_ring(theme), route.end)
    for route, line, parts in lines:
        if route.times == 1:
            tail = marks.tail(theme, route.arrow.colour, route.arrow.draft)
            canvas.stamp_centred(tail, route.start)
        _lay(canvas, parts.head, line.at(line.neck + _HEAD / 2), line.heading)
    for route in plan.routes:
        if route.times > 1:
            multiplier = marks.multiplier(theme, route.times, route.arrow.draft)
            canvas.stamp_centred(multiplier, route.start)
