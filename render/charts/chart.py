"""A small line chart in a theme's colours, for a rating history or winning chances."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from PIL import Image, ImageDraw

from render.drawing.fonts import Style, line_mask
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.png import encode
from render.drawing.shapes import Point, Sketch, paste_centred
from render.themes import RGB, Theme, theme_named

WIDTH, HEIGHT = 900, 500
_MARGIN = 24
_LEFT, _RIGHT = 128, WIDTH - 32
_SCALE = 3
_LEAST_SPAN = 8
_TITLE = Style(38, weight=600, smallest=30)
_TICK = Style(32, weight=500, smallest=24)
_NAME = Style(32, weight=600)
_NAME_ROW = 34
_SECTIONS_ROW = 44
_LEAST_SECTION = 12
"""Dividers closer than this on average would hide the line."""


@dataclass(frozen=True, slots=True)
class Chart:
    values: tuple[float, ...]
    title: str
    baseline: float
    limits: tuple[float, float] | None = None
    """The bottom and top of the scale. By default, round numbers around the values."""
    unit: str = ""
    high: tuple[str, ...] = ()
    """Names for the top of the scale; the first that the font can draw is used."""
    low: tuple[str, ...] = ()
    dividers: tuple[int, ...] = ()
    """The indexes at which a new game starts."""
    sections: tuple[str, ...] = ()
    """A label for each stretch that the dividers make. Those that have room are shown."""
    sections_name: str = ""
    marks: tuple[int, ...] = ()
    """The indexes to ring with a white checker, for the player at the top."""
    low_marks: tuple[int, ...] = ()
    """The indexes to ring with a black checker, for the player at the bottom."""
    marks_name: str = ""
    theme: str = "club"


@dataclass(frozen=True, slots=True)
class _Axes:
    count: int
    least: float
    most: float
    top: int
    bottom: int

    def x(self, index: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * (index / (self.count - 1) if self.count > 1 else 0.5)

    def y(self, value: float) -> float:
        share = min(max((value - self.least) / (self.most - self.least), 0), 1)
        return self.bottom + (self.top - self.bottom) * share


def _ticks(chart: Chart) -> list[float]:
    if chart.limits and chart.limits[0] < chart.limits[1]:
        least, most = chart.limits
        return [least + (most - least) * quarter / 4 for quarter in range(5)]
    values = (chart.baseline, *chart.values)
    # A nearly flat line should look flat, not fill the picture with its noise.
    slack = max(0, _LEAST_SPAN - (max(values) - min(values))) / 2
    least, most = min(values) - slack, max(values) + slack
    power = 10 ** floor(log10((most - least) / 4))
    step = next(power * n for n in (1, 2, 5, 10) if power * n * 4 >= most - least)
    return [step * n for n in range(floor(least / step), ceil(most / step) + 1)]


def _put(image: Image.Image, mask: Image.Image, colour: RGB, left: int, middle: float) -> None:
    image.paste(colour, (left, round(middle - mask.height / 2)), mask)


def _draw_words(image: Image.Image, theme: Theme, chart: Chart, axes: _Axes) -> None:
    title = line_mask(drawable(chart.title), _TITLE, WIDTH - 2 * _MARGIN)
    _put(image, title, theme.text, _MARGIN, 42)
    below = axes.bottom + 32 + (_SECTIONS_ROW if chart.sections else 0)
    for names, middle in ((chart.high, axes.top - 34), (chart.low, below)):
        name = line_mask(drawable_name(names), _NAME, _RIGHT - _LEFT)
        _put(image, name, theme.accent, _LEFT, middle)


def _draw_sections(image: Image.Image, theme: Theme, chart: Chart, axes: _Axes) -> None:
    """Draws the dividers, and the labels below them."""
    starts = [axes.x(index - 0.5) for index in chart.dividers if 0 < index < axes.count]
    crowded = len(starts) * _LEAST_SECTION > _RIGHT - _LEFT
    for x in map(round, starts):
        if not crowded:
            for y in range(axes.top, axes.bottom - 8, 16):
                image.paste(theme.muted, (x - 1, y, x + 1, y + 8))
        if chart.sections:
            image.paste(theme.muted, (x - 1, axes.bottom, x + 1, axes.bottom + 12))
    if not chart.sections:
        return
    middle = axes.bottom + 38
    name = line_mask(drawable(chart.sections_name), _TICK, _LEFT - 24)
    _put(image, name, theme.muted, _LEFT - 18 - name.width, middle)
    free = _LEFT - 8
    for text, (left, right) in zip(
        chart.sections, pairwise([_LEFT, *starts, _RIGHT]), strict=False
    ):
        label = line_mask(drawable(text), _TICK, _LEFT)
        if (start := round((left + right - label.width) / 2)) >= free:
            _put(image, label, theme.text, start, middle)
            free = start + label.width + 12 * len(text)


def _draw_marks(image: Image.Image, theme: Theme, chart: Chart, path: list[Point]) -> None:
    key = line_mask(drawable(chart.marks_name), _TICK, WIDTH // 3)
    left, keyed = _RIGHT - key.width, False
    for indexes, side in ((chart.low_marks, theme.black), (chart.marks, theme.white)):
        mark = _dot(theme.hit, side.face, 16, 9)
        points = [path[index] for index in indexes if 0 <= index < len(path)]
        for point in points:
            paste_centred(image, mark, point)
        if points and chart.marks_name:
            paste_centred(image, mark, (left - 26, 42))
            left, keyed = left - 38, True
    if keyed:
        _put(image, key, theme.text, _RIGHT - key.width, 42)


def _draw_grid(
    image: Image.Image, theme: Theme, chart: Chart, axes: _Axes, ticks: list[float]
) -> None:
    for tick in ticks:
        y = round(axes.y(tick))
        image.paste(theme.bevel, (_LEFT, y, _RIGHT, y + 1))
        label = line_mask(drawable(f"{tick:g}{chart.unit}"), _TICK, _LEFT - 28)
        _put(image, label, theme.muted, _LEFT - 18 - label.width, y)
    y = round(axes.y(chart.baseline))
    image.paste(theme.muted, (_LEFT, y - 1, _RIGHT, y + 2))


def _paint(image: Image.Image, colour: RGB, path: list[Point], width: int | None = None) -> None:
    """Stroke a path, or fill it if no width is given."""
    mask = Image.new("L", (image.width * _SCALE, image.height * _SCALE))
    pen = ImageDraw.Draw(mask)
    enlarged = [(x * _SCALE, y * _SCALE) for x, y in path]
    if width is None:
        pen.polygon(enlarged, 255)
    else:
        pen.line(enlarged, 255, width * _SCALE)
        for point in enlarged:
            pen.circle(point, (width * _SCALE - 1) / 2, 255)
    image.paste(colour, mask=mask.reduce(_SCALE))


def _dot(ring: RGB, colour: RGB, outer: int = 11, inner: int = 8) -> Image.Image:
    sketch = Sketch(2 * outer + 2, 2 * outer + 2)
    sketch.disc(outer, ring)
    sketch.disc(inner, colour)
    return sketch.finish()


def draw_chart(chart: Chart) -> bytes:
    theme = theme_named(chart.theme)
    ticks = _ticks(chart)
    top = 104 + (_NAME_ROW if chart.high else 0)
    bottom = HEIGHT - 34 - (_NAME_ROW if chart.low else 0)
    axes = _Axes(len(chart.values), ticks[0], ticks[-1], top, bottom)
    path = [(axes.x(index), axes.y(value)) for index, value in enumerate(chart.values)]

    height = HEIGHT + (_SECTIONS_ROW if chart.sections else 0)
    image = Image.new("RGB", (WIDTH, height), theme.backdrop)
    if len(path) > 1:
        level = axes.y(chart.baseline)
        _paint(image, theme.frame, [(_LEFT, level), *path, (_RIGHT, level)])
    _draw_grid(image, theme, chart, axes, ticks)
    _draw_sections(image, theme, chart, axes)
    _draw_words(image, theme, chart, axes)
    if len(path) > 1:
        _paint(image, theme.accent, path, width=5 if len(path) < 150 else 4)
    if path:
        paste_centred(image, _dot(theme.backdrop, theme.accent), path[-1])
    _draw_marks(image, theme, chart, path)
    return encode(quantise(image, theme))
