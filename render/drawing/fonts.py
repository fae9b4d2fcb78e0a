"""Which characters can be drawn, and lines of text fitted to a width.

Most text needs only Noto Sans, letter by letter. The rest goes to `shaping`, which is not loaded
until then.
"""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from threading import RLock
from typing import NamedTuple, Protocol

from PIL import Image, ImageFont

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


class _Glyph(NamedTuple):
    mask: Image.Image
    left: int
    top: int
    """The mask's corner, from where the pen stands on the baseline."""
    advance: int


# An open font takes nearly a megabyte, so its glyphs are kept and only the last font is.
@lru_cache(maxsize=1)
def _font(size: int, weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The other layout engine is slower, and needs a library that not every machine has.
    font = ImageFont.truetype(NOTO_SANS, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font


@lru_cache(maxsize=4096)
def _glyph(character: str, size: int, weight: int, stretch: int) -> _Glyph:
    font = _font(size, weight, stretch)
    coverage, (left, top) = font.getmask2(character, "L", anchor="ls")
    mask = Image.frombytes("L", coverage.size, bytes(coverage))
    return _Glyph(mask, left, top, round(font.getlength(character)))


@lru_cache(maxsize=2048)
def is_simple(character: str) -> bool:
    """Whether Noto Sans has the character, and it needs no shaping."""
    if ord(character) in _DEVANAGARI:
        return False  # Unshaped, its letters come out in the wrong order.
    with _FREETYPE:
        # Any style would do, and the names on a board need these glyphs anyway.
        glyph, missing = (_glyph(each, 38, 600, 100) for each in (character, _NEVER_A_CHARACTER))
        return glyph != missing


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
        self._glyphs = [_glyph(each, style.size, style.weight, style.stretch) for each in text]
        self.length: float = sum(glyph.advance for glyph in self._glyphs)

    def draw(self, mask: Image.Image, left: int, baseline: int) -> None:
        for glyph in self._glyphs:
            mask.paste(255, (left + glyph.left, baseline + glyph.top), glyph.mask)
            left += glyph.advance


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
    height = round(style.size * 0.7) * 2
    with _FREETYPE:
        _, line, size = _fit(text, style, room - 2 * _MARGIN)
        mask = Image.new("L", (int(line.length) + 2 * _MARGIN, height))
        line.draw(mask, _MARGIN, round((height + size * _CAP_HEIGHT) / 2))
    return mask


def write(
    image: Image.Image, text: str, style: Style, colour: RGB, centre: Point, room: int
) -> None:
    """Centre a line of text on an RGB image, or on the opaque part of a sprite."""
    mask = line_mask(text, style, room)
    x, y = centre
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
