"""Noto Sans: which characters it has, and lines of text fitted to a width."""

from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from render.shapes import Point
from render.themes import RGB

_FILE = str(files("fontpkg_noto_sans") / "files" / "NotoSans[wdth,wght].ttf")
_CAP_HEIGHT = 0.714
_MARGIN = 1
_NEVER_A_CHARACTER = "\uffff"
_DEVANAGARI = range(0x900, 0x980)

# A FreeType face keeps its current glyph, so only one thread may use it at a time.
_FREETYPE = Lock()


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    weight: int = 600
    stretch: int = 100
    smallest: int | None = None
    """Text that is too wide is condensed and shrinks to this size before it is cut short."""


@lru_cache(maxsize=20)
def _font(size: int, weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The other layout engine is slower, and needs a library that not every machine has.
    font = ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font


@lru_cache(maxsize=2048)
def has_glyph(character: str) -> bool:
    with _FREETYPE:
        font = _font(24, 400, 100)
        if ord(character) in _DEVANAGARI:
            return False  # Unshaped, its letters come out in the wrong order.
        return bytes(font.getmask(character)) != bytes(font.getmask(_NEVER_A_CHARACTER))


def _fit(text: str, style: Style, room: int) -> tuple[str, ImageFont.FreeTypeFont, float]:
    while True:
        font = _font(style.size, style.weight, style.stretch)
        length = font.getlength(text)
        if length <= room or not text:
            return text, font, length
        if style.stretch > 75:
            style = replace(style, stretch=75)
        elif style.smallest is not None and style.size > style.smallest:
            style = replace(style, size=max(style.smallest, style.size - 4))
        else:
            kept = min(len(text) - 2, int(len(text) * room / length))
            text = text[:kept].rstrip() + "…" if kept > 0 else ""


def fits(text: str, style: Style, room: int) -> bool:
    """Whether `line_mask` would show all of the text."""
    with _FREETYPE:
        return _fit(text, style, room - 2 * _MARGIN)[0] == text


def line_mask(text: str, style: Style, room: int) -> Image.Image:
    """The text's coverage, at most `room` wide, with its capitals centred from top to bottom."""
    height = round(style.size * 0.7) * 2
    with _FREETYPE:
        text, font, length = _fit(text, style, room - 2 * _MARGIN)
        mask = Image.new("L", (int(length) + 2 * _MARGIN, height))
        baseline = round((height + font.size * _CAP_HEIGHT) / 2)
        ImageDraw.Draw(mask).text((_MARGIN, baseline), text, 255, font, anchor="ls")
    return mask


def write(
    image: Image.Image, text: str, style: Style, colour: RGB, centre: Point, room: int
) -> None:
    """Centre a line of text on an RGB image, or on the opaque part of a sprite."""
    mask = line_mask(text, style, room)
    x, y = centre
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
