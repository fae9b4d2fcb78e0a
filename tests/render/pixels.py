"""Reading pictures back."""

from PIL import Image, ImageChops

from render.board.picture import compose
from render.scene import Scene
from render.themes import RGB

Box = tuple[int, int, int, int]


def picture(scene: Scene) -> Image.Image:
    return compose(scene).convert("RGB")


def around(centre: tuple[float, float], reach: int) -> Box:
    x, y = map(round, centre)
    return x - reach, y - reach, x + reach, y + reach


def amount(image: Image.Image, colour: RGB) -> int:
    """How many pixels have exactly this colour."""
    counts = image.getcolors(image.width * image.height) or []
    return sum(count for count, found in counts if found == colour)


def changed(one: Scene, other: Scene) -> Box | None:
    return ImageChops.difference(picture(one), picture(other)).getbbox()


def within(inner: Box | None, outer: Box) -> bool:
    return (
        inner is not None
        and all(inner[side] >= outer[side] for side in (0, 1))
        and all(inner[side] <= outer[side] for side in (2, 3))
    )
