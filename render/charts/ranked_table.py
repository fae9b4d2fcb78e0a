"""A ranked table in a theme's colours, for a leaderboard or a tournament's standings."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from render.drawing.banner import BANNER, WIDTH, put, under_banner
from render.drawing.fonts import Style, line_mask, write
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.png import encode
from render.drawing.shapes import Sketch, paste_centred
from render.themes import RGB, Theme, theme_named

_MARGIN = 28
_HEADS, _ROW, _BREAK, _SECTION, _FOOT = 60, 66, 22, 54, 14
_PLACE_MIDDLE, _PLACE_ROOM, _NAME_LEFT = 60, 84, 112
_COLUMN_GAP, _NOTE_GAP = 30, 14
_ARROW, _ARROW_ROOM = 14, 42
_CELLS_ROOM = 420
"""The columns share this at most, and the names have the rest."""

_HEAD = Style(30, weight=600, smallest=26)
_PLACE = Style(34, weight=700, smallest=22)
_NAME = Style(40, weight=600, smallest=36)
_NOTE = Style(30, weight=400, smallest=26)
_SCORE = Style(40, weight=700, smallest=28)
_CELL = Style(36, weight=500, smallest=28)


@dataclass(frozen=True, slots=True)
class RankedRow:
    place: int
    names: tuple[str, ...]
    """The first that the font can draw is used."""
    cells: tuple[str, ...]
    """There is a cell for each of the table's heads."""
    apart: bool = False
    """Rows were left out before this one."""
    struck: bool = False
    """No longer playing, so the name is crossed out."""
    note: str = ""
    """The note goes in small print after the name."""
    move: int = 0
    """1 puts an arrow up before the name, and -1 an arrow down."""
    section: str = ""
    """The heading of a section, such as a division, that begins with this row."""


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
    medals: bool = True


def draw_ranked_table(table: RankedTable) -> bytes:
    theme = theme_named(table.theme)
    rows = sum(_ROW + _BREAK * row.apart + _SECTION * bool(row.section) for row in table.rows)
    image = under_banner(theme, table.title, table.subtitle, BANNER + _HEADS + rows + _FOOT)

    middles, top = [], BANNER + _HEADS
    for index, row in enumerate(table.rows):
        if row.apart:
            for x in (-14, 0, 14):
                ImageDraw.Draw(image).circle((_PLACE_MIDDLE + x, top + _BREAK / 2), 3, theme.muted)
            top += _BREAK
        if row.section:
            image.paste(theme.frame, (0, top, WIDTH, top + _SECTION))
            heading = line_mask(drawable(row.section), _PLACE, WIDTH - 2 * _MARGIN)
            put(image, heading, theme.text, _MARGIN, top + _SECTION // 2)
            top += _SECTION
        image.paste(theme.frame, (_MARGIN, top, WIDTH - _MARGIN, top + 2))
        if index == table.marked:
            image.paste(theme.frame, (0, top, WIDTH, top + _ROW + 2))
            image.paste(theme.accent, (0, top, 10, top + _ROW + 2))
        middles.append(top + _ROW // 2 + 1)
        top += _ROW

    names_end = _draw_columns(image, theme, table, middles)
    left = _NAME_LEFT + _ARROW_ROOM * any(row.move for row in table.rows)
    for row, middle in zip(table.rows, middles, strict=True):
        _draw_place(image, theme, row.place, middle, table.medals)
        if row.move:
            _draw_arrow(image, theme, row.move, middle)
        _draw_name(image, theme, row, middle, left, names_end - left)
    return encode(quantise(image, theme))


def _draw_arrow(image: Image.Image, theme: Theme, move: int, middle: int) -> None:
    x, base, tip = _NAME_LEFT + _ARROW, middle + move * _ARROW, middle - move * _ARROW
    corners = [(x - _ARROW, base), (x + _ARROW, base), (x, tip)]
    ImageDraw.Draw(image).polygon(corners, theme.accent if move > 0 else theme.text)


def _draw_name(
    image: Image.Image, theme: Theme, row: RankedRow, middle: int, left: int, room: int
) -> None:
    note = line_mask(drawable(row.note), _NOTE, room // 2)
    if row.note:
        room -= note.width + _NOTE_GAP
    name = line_mask(drawable_name(row.names) or "?", _NAME, room)
    end = left + name.width
    put(image, name, theme.muted if row.struck else theme.text, left, middle)
    put(image, note, theme.muted, end + _NOTE_GAP, middle + 4)
    if row.struck:
        image.paste(theme.muted, (left, middle + 2, end, middle + 5))


def _draw_columns(image: Image.Image, theme: Theme, table: RankedTable, middles: list[int]) -> int:
    """Draws the columns from the right, and returns where the names must end."""
    right = WIDTH - _MARGIN
    for at, head in reversed(list(enumerate(table.heads))):
        room = _CELLS_ROOM // len(table.heads)
        style, colour = (_CELL, theme.muted) if at else (_SCORE, theme.accent)
        masks = [line_mask(drawable(head), _HEAD, room)]
        masks += [line_mask(drawable(row.cells[at]), style, room) for row in table.rows]
        for mask, middle in zip(masks, [BANNER + _HEADS // 2, *middles], strict=True):
            put(image, mask, colour, right - mask.width, middle)
        right -= max(mask.width for mask in masks) + _COLUMN_GAP
    return right


def medal_colours(theme: Theme) -> dict[int, tuple[RGB, RGB]]:
    """Returns the metal of each of the first three places, and the ink that shows on it."""
    return {
        1: (theme.accent, theme.ink),
        2: (theme.white.groove, theme.ink),
        3: (theme.points[1], theme.text),
    }


def _draw_place(image: Image.Image, theme: Theme, place: int, middle: int, medals: bool) -> None:
    centre, ink = (_PLACE_MIDDLE, middle), theme.muted
    if medals and (colours := medal_colours(theme).get(place)):
        metal, ink = colours
        medal = Sketch(54, 54)
        medal.disc(26, metal)
        paste_centred(image, medal.finish(), centre)
    write(image, str(place), _PLACE, ink, centre, _PLACE_ROOM)
