"""Anti-aliased shapes, which Pillow does not draw by itself."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from render.themes import RGB

Point = tuple[float, float]

SCALE = 4


class Sketch:
    """A transparent sprite, drawn enlarged, with its origin in the middle."""

    def __init__(self, width: int, height: int) -> None:
        self.enlarged = Image.new("RGBA", (width * SCALE, height * SCALE))
        self._pen = ImageDraw.Draw(self.enlarged)

    def _scaled(self, x: float, y: float) -> Point:
        width, height = self.enlarged.size
        return round(x * SCALE + width / 2), round(y * SCALE + height / 2)

    def _box(self, width: float, height: float, at: Point) -> tuple[float, float, float, float]:
        left, top = self._scaled(at[0] - width / 2, at[1] - height / 2)
        return left, top, left + round(width * SCALE) - 1, top + round(height * SCALE) - 1

    def disc(self, radius: float, colour: RGB, at: Point = (0, 0)) -> None:
        self._pen.ellipse(self._box(2 * radius, 2 * radius, at), colour)

    def hole(self, radius: float) -> None:
        self._pen.ellipse(self._box(2 * radius, 2 * radius, (0, 0)), (0, 0, 0, 0))

    def slab(self, size: Point, radius: float, colour: RGB, at: Point = (0, 0)) -> None:
        self._pen.rounded_rectangle(self._box(*size, at), round(radius * SCALE), colour)

    def polygon(self, corners: Sequence[Point], colour: RGB) -> None:
        self._pen.polygon([self._scaled(*corner) for corner in corners], colour)

    def stroke(self, path: Sequence[Point], width: float, colour: RGB) -> None:
        """Draws a line with round ends and joints."""
        self._pen.line([self._scaled(*point) for point in path], colour, round(width * SCALE))
        for point in path:
            self.disc(width / 2, colour, point)

    def finish(self) -> Image.Image:
        return self.enlarged.reduce(SCALE)


def panel(image: Image.Image, box: tuple[int, int, int, int], radius: int, colour: RGB) -> None:
    """Paint a rounded rectangle. Only its corners are drawn enlarged, so it may be huge."""
    left, top, right, bottom = box
    sketch = Sketch(2 * radius, 2 * radius)
    sketch.disc(radius, colour)
    disc = sketch.finish()
    for x, source_x in ((left, 0), (right - radius, radius)):
        for y, source_y in ((top, 0), (bottom - radius, radius)):
            corner = disc.crop((source_x, source_y, source_x + radius, source_y + radius))
            image.paste(colour, (x, y), corner)
    image.paste(colour, (left + radius, top, right - radius, bottom))
    image.paste(colour, (left, top + radius, right, bottom - radius))


def paste_centred(image: Image.Image, sprite: Image.Image, centre: Point) -> None:
    """Blend an RGBA sprite into an RGB image."""
    x, y = centre
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)
