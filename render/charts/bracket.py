"""A few rounds of a knockout: a box for each match, and lines to where its winner goes."""

from dataclasses import dataclass
from statistics import mean

from PIL import Image

from render.drawing.banner import BANNER, WIDTH, put, under_banner
from render.drawing.fonts import Style, line_mask, write
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.png import encode
from render.drawing.shapes import panel
from render.themes import RGB, Theme, theme_named

MOST_COLUMNS = 4
MOST_ROWS = 8
"""No more than these can be read on a phone."""

_MARGIN, _HEADS, _FOOT = 14, 64, 8
_LINE, _PITCH, _GUTTER, _PADDING = 45, 104, 22, 9

_HEAD = Style(30, weight=600, smallest=26)
_WINNER = Style(32, weight=700, smallest=30)
_NAME = Style(32, weight=500, smallest=30)
_NOTE = Style(28, weight=400, smallest=26)


@dataclass(frozen=True, slots=True)
class Line:
    """One side of a match."""

    names: tuple[str, ...] = ()
    """The first that the font can draw is used. With none, the note shows."""
    note: str = ""
    score: str = ""
    won: bool = False
    lost: bool = False
    marked: bool = False
    struck: bool = False
    """No longer playing, so the name is crossed out."""


@dataclass(frozen=True, slots=True)
class Box:
    column: int
    lines: tuple[Line, Line]
    fed_by: tuple["Box", ...] = ()
    """The matches whose winners play this one, from the top."""


@dataclass(frozen=True, slots=True)
class Bracket:
    title: str
    subtitle: str
    heads: tuple[str, ...]
    """Each column has a heading."""
    last: tuple[Box, ...]
    """The matches that feed no other in this picture, from the top."""
    theme: str = "club"


def rows_of(box: Box) -> int:
    """Returns how many boxes tall it is, with all that feed it."""
    return sum(map(rows_of, box.fed_by)) or 1


def draw_bracket(bracket: Bracket) -> bytes:
    theme = theme_named(bracket.theme)
    height = BANNER + _HEADS + _PITCH * sum(map(rows_of, bracket.last)) + _FOOT
    image = under_banner(theme, bracket.title, bracket.subtitle, height)
    painter = _Painter(image, theme, len(bracket.heads))
    for column, head in enumerate(bracket.heads):
        centre = painter.left(column) + painter.width / 2, BANNER + _HEADS / 2 + 3
        write(image, drawable(head), _HEAD, theme.muted, centre, painter.width)
    for box in bracket.last:
        painter.draw_tree(box)
    return encode(quantise(image, theme))


class _Painter:
    """Works down the picture, giving the next free row to each box that nothing feeds."""

    def __init__(self, image: Image.Image, theme: Theme, columns: int) -> None:
        self.image = image
        self.theme = theme
        self.width = (WIDTH - 2 * _MARGIN - (columns - 1) * _GUTTER) // columns
        self.free = BANNER + _HEADS

    def left(self, column: int) -> int:
        return _MARGIN + column * (self.width + _GUTTER)

    def draw_tree(self, box: Box) -> int:
        """Draw a box and all that feed it. Returns the height of its middle."""
        feeders = [(feeder, self.draw_tree(feeder)) for feeder in box.fed_by]
        if feeders:
            middle = round(mean(y for _, y in feeders))
        else:
            middle = self.free + _PITCH // 2
            self.free += _PITCH
        # The marked player's path goes on top.
        for feeder, y in sorted(feeders, key=lambda pair: _marked_won(pair[0])):
            colour = self.theme.accent if _marked_won(feeder) else self.theme.bevel
            start = self.left(feeder.column) + self.width
            self._join((start, y), (self.left(box.column), middle), colour)
        self._draw_box(box, middle)
        return middle

    def _join(self, start: tuple[int, int], end: tuple[int, int], colour: RGB) -> None:
        bend = end[0] - _GUTTER // 2
        top, bottom = sorted((start[1], end[1]))
        self.image.paste(colour, (start[0], start[1] - 2, bend, start[1] + 2))
        self.image.paste(colour, (bend - 2, top - 2, bend + 2, bottom + 2))
        self.image.paste(colour, (bend, end[1] - 2, end[0], end[1] + 2))

    def _draw_box(self, box: Box, middle: int) -> None:
        left = self.left(box.column)
        right = left + self.width
        panel(self.image, (left, middle - _LINE, right, middle + _LINE), 8, self.theme.frame)
        for line, top in zip(box.lines, (middle - _LINE, middle), strict=True):
            if line.marked:
                panel(self.image, (left, top, right, top + _LINE), 8, self.theme.accent)
            self._write(line, left + _PADDING, right - _PADDING, top + _LINE // 2)
        self.image.paste(self.theme.backdrop, (left, middle - 1, right, middle + 1))

    def _write(self, line: Line, left: int, right: int, middle: int) -> None:
        theme = self.theme
        if not line.names:
            note = line_mask(drawable(line.note), _NOTE, right - left)
            put(self.image, note, theme.muted, left, middle)
            return
        ink = theme.ink if line.marked else theme.muted if line.lost else theme.text
        style = _WINNER if line.won else _NAME
        if line.score:
            score = line_mask(drawable(line.score), style, (right - left) // 3)
            right -= score.width
            put(
                self.image,
                score,
                theme.accent if line.won and not line.marked else ink,
                right,
                middle,
            )
            right -= _PADDING // 2
        name = line_mask(drawable_name(line.names) or "?", style, right - left)
        put(self.image, name, ink, left, middle)
        if line.struck:
            self.image.paste(ink, (left, middle + 1, left + name.width, middle + 4))


def _marked_won(box: Box) -> bool:
    return any(line.marked and line.won for line in box.lines)
