"""A ranked table in a theme's colours, for a leaderboard or a tournament's standings."""

from dataclasses import dataclass
from functools import lru_cache

from PIL import Image, ImageDraw

from render.fonts import Style, line_mask, write
from render.names import drawable, drawable_name
from render.palette import quantise
from render.png import encode
from render.shapes import Sketch, paste_centred
from render.themes import RGB, THEMES, Theme, theme_named

WIDTH = 900
_MARGIN = 28
_BANNER, _HEADS, _ROW, _BREAK, _FOOT = 148, 60, 66, 22, 14
_EMBLEM = 180
_PLACE_MIDDLE, _PLACE_ROOM, _NAME_LEFT = 60, 84, 112
_COLUMN_GAP = 30
_CELLS_ROOM = 420
"""The columns share this at most, and the names have the rest."""

_TITLE = Style(56, weight=700, smallest=40)
_SUBTITLE = Style(34, weight=500, smallest=30)
_HEAD = Style(30, weight=600, smallest=26)
_PLACE = Style(34, weight=700, smallest=22)
_NAME = Style(40, weight=600, smallest=36)
_SCORE = Style(40, weight=700, smallest=28)
_CELL = Style(36, weight=500, smallest=28)


@dataclass(frozen=True, slots=True)
class RankedRow:
    place: int
    names: tuple[str, ...]
    """The first that the font can draw is used."""
    cells: tuple[str, ...]
    """One for each of the table's heads."""
    apart: bool = False
    """Rows were left out before this one."""


@dataclass(frozen=True, slots=True)
class RankedTable:
    """Up to about a dozen rows and four columns can be read on a phone."""

    title: str
    subtitle: str
    heads: tuple[str, ...]
    """The first column stands out, so it should be the one that decides the places."""
    rows: tuple[RankedRow, ...]
    marked: int | None = None
    """The index of a row to highlight."""
    theme: str = "club"


def draw_ranked_table(table: RankedTable) -> bytes:
    """The table as a PNG."""
    theme = theme_named(table.theme)
    height = _BANNER + _HEADS + sum(_ROW + _BREAK * row.apart for row in table.rows) + _FOOT
    image = Image.new("RGB", (WIDTH, height), theme.backdrop)
    _draw_banner(image, theme, table)

    middles, top = [], _BANNER + _HEADS
    for index, row in enumerate(table.rows):
        if row.apart:
            for x in (-14, 0, 14):
                ImageDraw.Draw(image).circle((_PLACE_MIDDLE + x, top + _BREAK / 2), 3, theme.muted)
            top += _BREAK
        image.paste(theme.frame, (_MARGIN, top, WIDTH - _MARGIN, top + 2))
        if index == table.marked:
            image.paste(theme.frame, (0, top, WIDTH, top + _ROW + 2))
            image.paste(theme.accent, (0, top, 10, top + _ROW + 2))
        middles.append(top + _ROW // 2 + 1)
        top += _ROW

    names_end = _draw_columns(image, theme, table, middles)
    for row, middle in zip(table.rows, middles, strict=True):
        _draw_place(image, theme, row.place, middle)
        name = line_mask(drawable_name(row.names) or "?", _NAME, names_end - _NAME_LEFT)
        _put(image, name, theme.text, _NAME_LEFT, middle)
    return encode(quantise(image, theme))


def _put(image: Image.Image, mask: Image.Image, colour: RGB, left: int, middle: int) -> None:
    image.paste(colour, (left, middle - mask.height // 2), mask)


def _draw_banner(image: Image.Image, theme: Theme, table: RankedTable) -> None:
    image.paste(theme.frame, (0, 0, WIDTH, _BANNER))
    image.paste(_emblem(theme), (WIDTH - _EMBLEM, 0))
    image.paste(theme.accent, (0, _BANNER - 4, WIDTH, _BANNER))
    room = WIDTH - _EMBLEM - 2 * _MARGIN
    _put(image, line_mask(drawable(table.title), _TITLE, room), theme.text, _MARGIN, 50)
    _put(image, line_mask(drawable(table.subtitle), _SUBTITLE, room), theme.muted, _MARGIN, 108)


@lru_cache(maxsize=len(THEMES))
def _emblem(theme: Theme) -> Image.Image:
    """A corner of the board: three points and three checkers."""
    scale = 3
    image = Image.new("RGB", (_EMBLEM * scale, _BANNER * scale), theme.felt)
    pen, point = ImageDraw.Draw(image), image.width / 3
    for at in range(3):
        tip = ((at + 0.5) * point, image.height * 0.9)
        pen.polygon([(at * point, 0), ((at + 1) * point, 0), tip], theme.points[at % 2])
    for at, depth, side in ((1, 0, theme.white), (1, 1, theme.white), (2, 0, theme.black)):
        centre, radius = ((at + 0.5) * point, (depth + 0.5) * point * 0.86), point * 0.43
        pen.circle(centre, radius, side.face, side.rim, 2 * scale)
        pen.circle(centre, radius * 0.6, None, side.groove, 2 * scale)
    return image.reduce(scale)


def _draw_columns(image: Image.Image, theme: Theme, table: RankedTable, middles: list[int]) -> int:
    """From the right, each as wide as its widest entry. Returns where the names must end."""
    right = WIDTH - _MARGIN
    for at, head in reversed(list(enumerate(table.heads))):
        room = _CELLS_ROOM // len(table.heads)
        style, colour = (_CELL, theme.muted) if at else (_SCORE, theme.accent)
        masks = [line_mask(drawable(head), _HEAD, room)]
        masks += [line_mask(drawable(row.cells[at]), style, room) for row in table.rows]
        for mask, middle in zip(masks, [_BANNER + _HEADS // 2, *middles], strict=True):
            _put(image, mask, colour, right - mask.width, middle)
        right -= max(mask.width for mask in masks) + _COLUMN_GAP
    return right


def _draw_place(image: Image.Image, theme: Theme, place: int, middle: int) -> None:
    """The first three places have medals."""
    medals = {
        1: (theme.accent, theme.ink),
        2: (theme.white.groove, theme.ink),
        3: (theme.points[1], theme.text),
    }
    centre, ink = (_PLACE_MIDDLE, middle), theme.muted
    if place in medals:
        metal, ink = medals[place]
        medal = Sketch(54, 54)
        medal.disc(26, metal)
        paste_centred(image, medal.finish(), centre)
    write(image, str(place), _PLACE, ink, centre, _PLACE_ROOM)
