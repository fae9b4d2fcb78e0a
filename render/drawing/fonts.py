"""Noto Sans: which characters it has, and lines of text fitted to a width."""

from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from render.drawing.shapes import Point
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
    few_texts: bool = False
    """Only the same few texts are set in it, so those are kept and its font is not."""


def _open(size: int, weight: int, stretch: int) -> ImageFont.FreeTypeFont:
    # The other layout engine is slower, and needs a library that not every machine has.
    font = ImageFont.truetype(_FILE, size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([weight, stretch])
    return font


# A font in use takes nearly a megabyte, and its first text takes as long as a whole board.
_font = lru_cache(maxsize=20)(_open)
_passing_font = lru_cache(maxsize=1)(_open)


@lru_cache(maxsize=2048)
def has_glyph(character: str) -> bool:
    with _FREETYPE:
        # Any would do, and this one is open already, for the names on a board.
        font = _font(38, 600, 100)
        if ord(character) in _DEVANAGARI:
            return False  # Unshaped, its letters come out in the wrong order.
        return bytes(font.getmask(character)) != bytes(font.getmask(_NEVER_A_CHARACTER))


def _fit(text: str, style: Style, room: int) -> tuple[str, ImageFont.FreeTypeFont, float]:
    font_for = _passing_font if style.few_texts else _font
    while True:
        font = font_for(style.size, style.weight, style.stretch)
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
    """Returns the text's coverage, at most `room` wide, with its capitals centred from top to
    bottom."""
    return _kept_mask(text, style, room).copy() if style.few_texts else _mask(text, style, room)


def _mask(text: str, style: Style, room: int) -> Image.Image:
    height = round(style.size * 0.7) * 2
    with _FREETYPE:
        text, font, length = _fit(text, style, room - 2 * _MARGIN)
        mask = Image.new("L", (int(length) + 2 * _MARGIN, height))
        baseline = round((height + font.size * _CAP_HEIGHT) / 2)
        ImageDraw.Draw(mask).text((_MARGIN, baseline), text, 255, font, anchor="ls")
    return mask


_kept_mask = lru_cache(maxsize=256)(_mask)


def write(
    image: Image.Image, text: str, style: Style, colour: RGB, centre: Point, room: int
) -> None:
    """Centre a line of text on an RGB image, or on the opaque part of a sprite."""
    mask = line_mask(text, style, room)
    x, y = centre
    image.paste(colour, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)
