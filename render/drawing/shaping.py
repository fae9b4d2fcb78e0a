"""Sets a line in any mixture of scripts, with its letters joined and in reading order.

HarfBuzz shapes and draws the glyphs. Pillow can do so only where the system has FriBiDi, and only
in one font. This module is imported when a text first needs it.
"""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb
from bidi import algorithm as bidi
from PIL import Image, ImageChops, ImageOps

from render.drawing.font_files import font_files

_UNITS = 64
"""HarfBuzz counts in whole numbers, so a pixel is this many of them."""
_EMOJI_SCALE = 0.85
"""At its full size, an emoji towers over the capitals beside it."""


class Run(NamedTuple):
    """A stretch of text in one font and one direction, in the order in which it is typed."""

    text: str
    file: Path
    right_to_left: bool


class _Glyph(NamedTuple):
    font: hb.Font
    id: int
    x: float
    y: float


@cache
def _face(file: Path) -> hb.Face:
    # The file is mapped, so that only the glyphs in use take up memory.
    try:
        return hb.Face(hb.Blob.from_file_path(file))
    except hb.HarfBuzzError:
        return hb.Face(b"")  # A font that cannot be read has no characters.


@lru_cache(maxsize=2048)
def file_with(characters: str) -> Path | None:
    """Returns the first font that has all of these characters."""
    for file in font_files():
        font = hb.Font(_face(file))
        if all(font.get_nominal_glyph(ord(character)) for character in characters):
            return file
    return None


def _clusters(text: str) -> list[str]:
    """Splits text into its letters, each with the marks and joiners that follow it."""
    clusters: list[str] = []
    for character in text:
        if clusters and unicodedata.category(character) in ("Mn", "Mc", "Cf"):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _file_for(cluster: str) -> Path:
    visible = "".join(each for each in cluster if unicodedata.category(each) != "Cf")
    return file_with(visible) or file_with(cluster[0]) or font_files()[0]


def _pair_brackets(letters: list[dict[str, object]]) -> None:
    """Gives a closing bracket its opening one's direction, which the library leaves undone."""
    opened = []
    for letter in letters:
        category = unicodedata.category(str(letter["ch"]))
        if category == "Ps":
            opened.append(letter)
        elif category == "Pe" and opened:
            letter["type"] = opened.pop()["type"]


def runs(text: str) -> Iterator[Run]:
    """Yields a line's runs from left to right.

    The line reads from the left if it has any letter that does, as a sentence about a player
    does. A right-to-left mark at its start overrules that.
    """
    from_left = not text.startswith("\u200f") and "L" in map(unicodedata.bidirectional, text)
    from_right = not from_left and {"R", "AL"} & set(map(unicodedata.bidirectional, text))
    clusters = _clusters(text.removeprefix("\u200f"))
    line = bidi.get_empty_storage()
    line.update(base_level=1 if from_right else 0, base_dir="R" if from_right else "L")
    # The steps are called one by one, since `get_display` does not tell each letter's direction.
    bidi.get_embedding_levels("".join(cluster[0] for cluster in clusters), line)
    for letter, cluster in zip(line["chars"], clusters, strict=True):
        letter["cluster"] = cluster
    bidi.explicit_embed_and_overrides(line, False)
    bidi.resolve_weak_types(line, False)
    bidi.resolve_neutral_types(line, False)
    _pair_brackets(line["chars"])
    bidi.resolve_implicit_levels(line, False)
    bidi.reorder_resolved_levels(line, False)
    by_run = groupby(line["chars"], lambda each: (_file_for(each["cluster"]), each["level"] % 2))
    for (file, reverse), letters in by_run:
        shown = [letter["cluster"] for letter in letters]
        yield Run("".join(reversed(shown) if reverse else shown), file, bool(reverse))


class ShapedLine:
    def __init__(self, text: str, size: int, weight: int, stretch: int) -> None:
        self.length = 0.0
        self._glyphs: list[_Glyph] = []
        for run in runs(text):
            face = _face(run.file)
            font = hb.Font(face)
            font.scale = (round(size * _UNITS * (_EMOJI_SCALE if face.has_color_png else 1)),) * 2
            font.set_variations({"wght": weight, "wdth": stretch})
            self._add(run, font)

    def _add(self, run: Run, font: hb.Font) -> None:
        buffer = hb.Buffer()
        buffer.add_str(run.text)
        buffer.direction = "rtl" if run.right_to_left else "ltr"
        buffer.guess_segment_properties()
        hb.shape(font, buffer)
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
            if glyph.codepoint:  # Glyph 0 is the box, here for a mark that its letter's font lacks.
                x, y = self.length + place.x_offset / _UNITS, place.y_offset / _UNITS
                self._glyphs.append(_Glyph(font, glyph.codepoint, x, y))
                self.length += place.x_advance / _UNITS

    def draw(self, mask: Image.Image, left: int, baseline: int) -> None:
        """Draws the line on a mask, moved or flattened if its marks would pass the top or foot."""
        spare = mask.height
        tall = Image.new("L", (mask.width, mask.height + 2 * spare))
        for glyph in self._glyphs:
            _draw_glyph(tall, glyph, left, baseline + spare)
        if ink := tall.getbbox():
            _, ink_top, _, ink_foot = ink
            top = min(max(spare, ink_foot - mask.height), ink_top)
            line = tall.crop((0, top, mask.width, max(top + mask.height, ink_foot)))
            mask.paste(line.resize(mask.size))


def _draw_glyph(mask: Image.Image, glyph: _Glyph, left: int, baseline: int) -> None:
    if glyph.font.face.has_color_png:
        _draw_emoji(mask, glyph, left, baseline)
        return
    raster = hb.RasterDraw()
    raster.transform = (1 / _UNITS, 0, 0, -1 / _UNITS, left + glyph.x, baseline - glyph.y)
    raster.draw_glyph(glyph.font, glyph.id)
    drawn = raster.render()
    if drawn and (box := drawn.extents).width and box.height:
        ink = Image.frombytes("L", (box.width, box.height), drawn.buffer, "raw", "L", box.stride)
        mask.paste(255, (box.x_origin, box.y_origin), ink)


def _draw_emoji(mask: Image.Image, glyph: _Glyph, left: int, baseline: int) -> None:
    """Draws a colour emoji in shades of the text's colour, since a theme has few colours."""
    png, box = glyph.font.get_glyph_color_png(glyph.id).data, glyph.font.get_glyph_extents(glyph.id)
    if not png:
        return
    size = round(box.width / _UNITS), round(-box.height / _UNITS)
    light, alpha = Image.open(BytesIO(png)).convert("RGBA").resize(size).convert("LA").split()
    shades = ImageOps.autocontrast(light, mask=alpha).point(lambda level: 70 + level * 185 // 255)
    x, y = left + glyph.x + box.x_bearing / _UNITS, baseline - glyph.y - box.y_bearing / _UNITS
    mask.paste(255, (round(x), round(y)), ImageChops.multiply(shades, alpha))
