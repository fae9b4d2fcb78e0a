"""The strip across the top of a table, a bracket or a podium: a title, and a corner of a board."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render.drawing.fonts import Style, line_mask
from render.drawing.names import drawable
from render.themes import RGB, THEMES, Theme

WIDTH = 900
BANNER = 148
"""The banner's height, in pixels."""
_MARGIN = 28
_EMBLEM = 180

_TITLE = Style(56, weight=700, smallest=40)
_SUBTITLE = Style(34, weight=500, smallest=30)


def under_banner(theme: Theme, title: str, subtitle: str, height: int) -> Image.Image:
    """Returns an empty RGB picture of this height, with the banner drawn."""
    image = Image.new("RGB", (WIDTH, height), theme.backdrop)
    image.paste(theme.frame, (0, 0, WIDTH, BANNER))
    image.paste(_emblem(theme), (WIDTH - _EMBLEM, 0))
    image.paste(theme.accent, (0, BANNER - 4, WIDTH, BANNER))
    room = WIDTH - _EMBLEM - 2 * _MARGIN
    put(image, line_mask(drawable(title), _TITLE, room), theme.text, _MARGIN, 50)
    put(image, line_mask(drawable(subtitle), _SUBTITLE, room), theme.muted, _MARGIN, 108)
    return image


def put(image: Image.Image, mask: Image.Image, colour: RGB, left: int, middle: int) -> None:
    """Paint a line of text from its left edge."""
    image.paste(colour, (left, middle - mask.height // 2), mask)


@lru_cache(maxsize=len(THEMES))
def _emblem(theme: Theme) -> Image.Image:
    """Returns a corner of the board: three points and three checkers."""
    scale = 3
    image = Image.new("RGB", (_EMBLEM * scale, BANNER * scale), theme.felt)
    pen, point = ImageDraw.Draw(image), image.width / 3
    for at in range(3):
        tip = ((at + 0.5) * point, image.height * 0.9)
        pen.polygon([(at * point, 0), ((at + 1) * point, 0), tip], theme.points[at % 2])
    for at, depth, side in ((1, 0, theme.white), (1, 1, theme.white), (2, 0, theme.black)):
        centre, radius = ((at + 0.5) * point, (depth + 0.5) * point * 0.86), point * 0.43
        pen.circle(centre, radius, side.face, side.rim, 2 * scale)
        pen.circle(centre, radius * 0.6, None, side.groove, 2 * scale)
    return image.reduce(scale)
