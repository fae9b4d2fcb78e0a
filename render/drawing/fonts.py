"""Which characters can be drawn, and lines of text fitted to a width.

Most text needs only Noto Sans, letter by letter. The rest goes to `shaping`, which is not loaded
until then.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import RLock
from typing import Protocol

from PIL import Image, ImageDraw, ImageFont

from render.drawing.font_files import NOTO_SANS
from render.drawing.shapes import Point
from render.themes import RGB

_CAP_HEIGHT = 0.714
_MARGIN = 1
_NEVER_A_CHARACTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)
_ENDS_IN_BRACKETS = re.compile(r"(.+) \((\S+)\)")

# A FreeType face keeps its current glyph, so only one thread may use it at a time.
_FREETYPE = RLock()


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    weight: int = 600
    stretch: int = 100
    smallest: int | None = None
    """Text that is too wide is condensed and shrinks to this size before it is cut short."""
    few_texts: bool = False
    """Only the same few texts are set in it, so those are kept and its font is not."""


def _open(size: int, weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The other layout engine is slower, and needs a library that not every machine has.
    font = ImageFont.truetype(NOTO_SANS, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font


# A font in use takes nearly a megabyte, and its first text takes as long as a whole board.
_font = lru_cache(maxsize=20)(_open)
_passing_font = lru_cache(maxsize=1)(_open)


@lru_cache(maxsize=2048)
def is_simple(character: str) -> bool:
    """Whether Noto Sans has the character, and it needs no shaping."""
    with _FREETYPE:
        # Any would do, and this one is open already, for the names on a board.
        font = _font(38, 600, 100)
        if ord(character) in _DEVANAGARI:
            return False  # Unshaped, its letters come out in the wrong order.
        return bytes(font.getmask(character)) != bytes(font.getmask(_NEVER_A_CHARACTER))


def has_glyph(character: str) -> bool:
    """Whether any font has the character."""
    if is_simple(character):
        return True
    from render.drawing.shaping import file_with

    return file_with(character) is not None


class _Line(Protocol):
    length: float

    def draw(self, mask: Image.Image, left: int, baseline: int) -> None: ...


class _SimpleLine:
    def __init__(self, text: str, style: Style) -> None:
        font_for = _passing_font if style.few_texts else _font
        self._text, self._font = text, font_for(style.size, style.weight, style.stretch)
        self.length = self._font.getlength(text)

    def draw(self, mask: Image.Image, left: int, baseline: int) -> None:
        ImageDraw.Draw(mask).text((left, baseline), self._text, 255, self._font, anchor="ls")


def _set(text: str, style: Style) -> _Line:
    if text.isascii() or all(map(is_simple, text)):
        return _SimpleLine(text, style)
    from render.drawing.shaping import ShapedLine

    return ShapedLine(text, style.size, style.weight, style.stretch)


def cut_short(text: str, length: int) -> str:
    """Returns at most `length` characters of a text that is longer.

    A last word in brackets is cut last, since it is what tells namesakes apart.
    """
    if parts := _ENDS_IN_BRACKETS.fullmatch(text):
        name, word = parts.groups()
        left = length - len(word) - len(" ()")
        if left > 3:
            return f"{cut_short(name, left)} ({word})"
        return word if len(word) <= length else cut_short(word, length)
    return text[: length - 1].rstrip() + "…" if length > 1 else ""


def _fit(text: str, style: Style, room: int) -> tuple[str, _Line, int]:
    """Returns as much of the text as fits, that text as a line, and the size of its letters."""
    while True:
        line = _set(text, style)
        if line.length <= room or not text:
            return text, line, style.size
        if style.stretch > 75:
            style = replace(style, stretch=75)
        elif style.smallest is not None and style.size > style.smallest:
            style = replace(style, size=max(style.smallest, style.size - 4))
        else:
            text = cut_short(text, min(len(text) - 1, int(len(text) * room / line.length) + 1))


def fits(text: str, style: Style, room: int) -> bool:
    """Whether `line_mask` would show all of the text."""
    with _FREETYPE:
        return _fit(text, style, room - 2 * _MARGIN)[0] == text


def line_mask(text: str, style: Style, room: int) -> Image.Image:
    """Returns the text's coverage, at most `room` wide, with its capitals centred from top to
    bottom."""
    return _kept_mask(text, style, room).copy() if style.few_texts else _mask(text, style, room)


def _mask(text: str, style: Style, room: int) -> Image.Image:
    height = round(style.size * 0.7) * 2
    with _FREETYPE:
        _, line, size = _fit(text, style, room - 2 * _MARGIN)
        mask = Image.new("L", (int(line.length) + 2 * _MARGIN, height))
        line.draw(mask, _MARGIN, round((height + size * _CAP_HEIGHT) / 2))
    return mask


_kept_mask = lru_cache(maxsize=256)(_mask)


def write(
    image: Image.Image, text: str, style: Style, colour: RGB, centre: Point, room: int
) -> None:
    """Centre a line of text on an RGB image, or on the opaque part of a sprite."""
    mask = line_mask(text, style, room)
    x, y = centre
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
