"""What is painted on the frame: point numbers, the way round, and the home board."""

from functools import lru_cache
from math import cos, pi, sin

from PIL import Image

from render.board import layout
from render.board.empty_board import empty_board
from render.board.layout import CENTRE, COLUMN, FELT_BOTTOM, FRAME_BOTTOM, PLATE, RAIL, WIDTH
from render.drawing.canvas import Canvas
from render.drawing.fonts import Style, line_mask, write
from render.drawing.names import drawable
from render.drawing.palette import quantise
from render.drawing.shapes import Point, Sketch, panel, paste_centred
from render.themes import Theme

NUMBER_Y = RAIL // 2
FOOTER_Y = RAIL + 11
"""The middles of a rail's two lines, from its top."""

_NUMBER = Style(43, weight=600, stretch=75)
_HOME = Style(27, weight=700, smallest=23)
_QUARTER = [(cos(step * pi / 16), sin(step * pi / 16)) for step in range(9)]

_LEFTWARDS: list[Point] = [(17, 0), (-17, 0)]
_RIGHTWARDS = _LEFTWARDS[::-1]
_TURN_DOWN = [(22, -9), *((8 - 14 * y, 5 - 14 * x) for x, y in _QUARTER), (-6, 15)]
_TURN_RIGHT = [(-6, -15), *((8 - 14 * x, -10 + 14 * y) for x, y in _QUARTER), (24, 4)]


def _direction_arrow(
    rail: Image.Image, theme: Theme, path: list[Point], x: int, home_left: bool
) -> None:
    """Draws a small arrow that ends level or upright. `path` is as for home on the right."""
    if home_left:
        path = [(-across, down) for across, down in path]
    (from_x, from_y), (tip_x, tip_y) = path[-2:]
    length = abs(tip_x - from_x) + abs(tip_y - from_y)
    dx, dy = 9 * (tip_x - from_x) / length, 9 * (tip_y - from_y) / length
    barbs = [(tip_x - dx - dy, tip_y - dy - dx), path[-1], (tip_x - dx + dy, tip_y - dy + dx)]
    sketch = Sketch(COLUMN, RAIL)
    sketch.stroke(path, 4.5, theme.accent)
    sketch.stroke(barbs, 4.5, theme.accent)
    paste_centred(rail, sketch.finish(), (layout.mirrored(x, home_left), NUMBER_Y))


def _numbers(rail: Image.Image, theme: Theme, points: range, home_left: bool) -> None:
    for point in points:
        x = layout.place_of(point, True, home_left).x
        colour = theme.accent if point <= 6 else theme.text
        write(rail, str(point), _NUMBER, colour, (x, NUMBER_Y), COLUMN)


@lru_cache(maxsize=6)
def _upper_rail(theme: Theme, home_left: bool) -> Image.Image:
    rail = empty_board(theme).crop((0, PLATE, WIDTH, PLATE + RAIL)).convert("RGB")
    _numbers(rail, theme, range(13, 25), home_left)
    _direction_arrow(rail, theme, _LEFTWARDS, WIDTH - layout.TRAY_X, home_left)
    _direction_arrow(rail, theme, _LEFTWARDS, CENTRE, home_left)
    _direction_arrow(rail, theme, _TURN_DOWN, layout.TRAY_X, home_left)
    return quantise(rail, theme)


def _home_bracket(rail: Image.Image, theme: Theme, word: str, home_left: bool) -> None:
    left = layout.HALF_LEFTS[not home_left] + 8
    right = left + layout.HALF - 16
    bracket = Image.new("RGB", (right - left, 24), theme.frame)
    panel(bracket, (0, 0, bracket.width, 24), 10, theme.accent)
    panel(bracket, (3, 3, bracket.width - 3, 21), 7, theme.frame)
    rail.paste(bracket.crop((0, 10, bracket.width, 24)), (left, FOOTER_Y - 12))
    if word:
        mask = line_mask(word, _HOME, bracket.width - 80)
        start = (left + right - mask.width) // 2
        rail.paste(theme.frame, (start - 12, FOOTER_Y - 4, start + mask.width + 12, FOOTER_Y + 4))
        rail.paste(theme.accent, (start, FOOTER_Y - mask.height // 2), mask)


@lru_cache(maxsize=18)
def _lower_rail(theme: Theme, home_left: bool, home: str) -> Image.Image:
    rail = empty_board(theme).crop((0, FELT_BOTTOM, WIDTH, FRAME_BOTTOM)).convert("RGB")
    _numbers(rail, theme, range(1, 13), home_left)
    _direction_arrow(rail, theme, _TURN_RIGHT, layout.TRAY_X, home_left)
    _direction_arrow(rail, theme, _RIGHTWARDS, CENTRE, home_left)
    _direction_arrow(rail, theme, _RIGHTWARDS, WIDTH - layout.TRAY_X, home_left)
    _home_bracket(rail, theme, drawable(home).upper(), home_left)
    return quantise(rail, theme)


def draw_rails(canvas: Canvas, theme: Theme, home_left: bool, home: str) -> None:
    canvas.put(_upper_rail(theme, home_left), 0, PLATE)
    canvas.put(_lower_rail(theme, home_left, home), 0, FELT_BOTTOM)
