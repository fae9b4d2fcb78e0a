"""The dice, the cube and the banner, which share the strip that no checker reaches."""

from functools import lru_cache

from PIL import Image

from render.board import layout, sprites
from render.board.layout import CENTRE, FELT_LEFT, FELT_RIGHT, HALF, MIDDLE
from render.drawing.canvas import Canvas
from render.drawing.fonts import Style, fits, line_mask
from render.drawing.names import drawable
from render.drawing.palette import quantise
from render.drawing.shapes import panel
from render.scene import Cube, Die, Scene
from render.themes import Theme

_BANNER = Style(44, weight=700, smallest=32)
_BANNER_WRAPPED = Style(28, weight=700, smallest=24)
_LEADING = 32
_BANNER_HEIGHT = 78
_PADDING = 24
_PITCH = sprites.DIE + 12
_OFFER_WIDTH = 168
_INSET = 6


def _banner_lines(text: str, room: int) -> list[Image.Image]:
    spaces = [index for index, character in enumerate(text) if character == " "]
    if not spaces or fits(text, _BANNER, room):
        return [line_mask(text, _BANNER, room)]
    # Cutting the end off would lose the result and keep only the winner's long name.
    cut = min(spaces, key=lambda index: abs(2 * index - len(text)))
    return [line_mask(line, _BANNER_WRAPPED, room) for line in (text[:cut], text[cut + 1 :])]


@lru_cache(maxsize=6)
def _banner(theme: Theme, text: str, room: int) -> Image.Image:
    lines = _banner_lines(drawable(text), room - 2 * _PADDING)
    width = max(line.width for line in lines) + 2 * _PADDING
    sprite = Image.new("RGBA", (width, _BANNER_HEIGHT))
    panel(sprite, (0, 0, width, _BANNER_HEIGHT), 14, theme.accent)
    panel(sprite, (3, 3, width - 3, _BANNER_HEIGHT - 3), 11, theme.backdrop)
    for index, line in enumerate(lines):
        middle = (_BANNER_HEIGHT + (2 * index + 1 - len(lines)) * _LEADING) // 2
        sprite.paste(theme.text, ((width - line.width) // 2, middle - line.height // 2), line)
    return sprite


@lru_cache(maxsize=72)
def _die_on_felt(theme: Theme, die: Die) -> tuple[Image.Image, Image.Image]:
    """Returns a die's tile and its outline's mask. Only felt or an arrow is ever under a die."""
    sprite = sprites.die(theme, die)
    tile = Image.new("RGB", sprite.size, theme.felt)
    tile.paste(sprite, mask=sprite)
    return quantise(tile, theme), sprite.getchannel("A").point(lambda alpha: alpha > 0, "1")


def _draw_resting_cube(canvas: Canvas, theme: Theme, scene: Scene, cube: Cube) -> None:
    x = layout.mirrored(layout.TRAY_X, scene.home_left)
    if cube.owner is None:
        centre: tuple[float, float] = (x, MIDDLE)
    else:
        centre = layout.edge_place(x, upper=cube.owner is scene.top.colour).at(32)
    canvas.stamp_centred(sprites.cube(theme, cube.value), centre)


def _draw_offer(canvas: Canvas, theme: Theme, scene: Scene, cube: Cube, x: float) -> None:
    chevrons = sprites.offer_chevrons(theme, -1 if cube.owner is scene.top.colour else 1)
    canvas.stamp_centred(sprites.cube(theme, cube.value), (x, MIDDLE))
    for side in (-1, 1):
        canvas.stamp_centred(chevrons, (x + side * 62, MIDDLE))


def draw_band(canvas: Canvas, theme: Theme, scene: Scene) -> None:
    offer = scene.cube if scene.cube and scene.cube.offered else None
    if scene.cube and not offer:
        _draw_resting_cube(canvas, theme, scene, scene.cube)

    # Players throw on their own right, which for the top player is the picture's left.
    theirs = bool(scene.dice) and all(die.colour is scene.top.colour for die in scene.dice)
    side = -1 if theirs else 1
    dice_width = len(scene.dice) * _PITCH
    offer_width = _OFFER_WIDTH if offer else 0
    reach = (FELT_RIGHT - FELT_LEFT) // 2 - _INSET
    # A banner pushes the dice and an offered cube to the ends, and takes the room between.
    dice_x = CENTRE + side * (reach - (dice_width if scene.banner else HALF - 2 * _INSET) / 2)
    offer_x = CENTRE - side * (reach - (offer_width if scene.banner else HALF - 2 * _INSET) / 2)

    for index, die in enumerate(scene.dice):
        x = dice_x + (index + 0.5) * _PITCH - dice_width / 2
        tile, outline = _die_on_felt(theme, die)
        canvas.put(tile, round(x - tile.width / 2), MIDDLE - tile.height // 2, outline)
    if offer:
        _draw_offer(canvas, theme, scene, offer, offer_x)
    if scene.banner:
        banner = _banner(theme, scene.banner, 2 * reach - dice_width - offer_width - 2 * _INSET)
        slack = reach - _INSET - banner.width / 2
        shift = min(max(0, offer_width - slack), slack - dice_width)
        canvas.stamp_centred(banner, (CENTRE + side * shift, MIDDLE))
