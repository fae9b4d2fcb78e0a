"""A picture in a theme's palette, made to be painted and turned into a PNG quickly.

Its pixels lie as a PNG's rows do, so they are compressed where they are. It paints through
Pillow's core images (`Image.im`), because on pieces this small the checks and copies of the
ordinary methods take as long as the painting.
"""

from typing import Any

from PIL import Image

from render.drawing import png
from render.drawing.palette import palette_of
from render.drawing.shapes import Point
from render.themes import Theme


class Canvas:
    def __init__(self, theme: Theme, width: int, height: int) -> None:
        self._palette = palette_of(theme)
        # Each row follows a 0, which means "no filter". Pillow wants one after the last row too.
        self._rows = memoryview(bytearray((width + 1) * height + 1))
        pixels: Any = self._rows[1:]
        self.image = Image.frombuffer("P", (width, height), pixels, "raw", "P", width + 1, 1)
        self.image.putpalette(self._palette.getpalette() or ())
        self.image.load()
        self._core = self.image.im

    def put(self, tile: Image.Image, left: int, top: int, mask: Image.Image | None = None) -> None:
        """Copies a tile that is in the theme's palette already, or its part within a mask."""
        width, height = tile.size
        box = (left, top, left + width, top + height)
        self._core.paste(tile.im, box, *([mask.im] if mask else []))

    def stamp(self, sprite: Image.Image, left: int, top: int) -> None:
        """Blends in an RGBA sprite, and takes the nearest colours of the palette."""
        width, height = sprite.size
        box = (left, top, left + width, top + height)
        patch = self._core.crop(box).convert("RGB")
        patch.paste(sprite.im, (0, 0, width, height), sprite.im)
        self._core.paste(patch.convert("P", Image.Dither.NONE, self._palette.im), box)

    def stamp_centred(self, sprite: Image.Image, centre: Point) -> None:
        x, y = centre
        self.stamp(sprite, round(x - sprite.width / 2), round(y - sprite.height / 2))

    def as_png(self) -> bytes:
        return png.encode_rows(self.image, self._rows[:-1])
