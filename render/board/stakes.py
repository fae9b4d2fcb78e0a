"""A chouette's players, on cards below the board: the box, and then each stake in order."""

from functools import lru_cache
from math import ceil

from PIL import Image

from render.board import sprites
from render.board.layout import HEIGHT, WIDTH
from render.drawing.canvas import Canvas
from render.drawing.fonts import Style, line_mask, write
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.shapes import Sketch, panel, paste_centred
from render.scene import Colour, Cube, Stake
from render.themes import RGB, Theme

_ROWS = 2
"""More players make the cards narrower, since a taller picture would not fit a phone."""
_GAP = 4
_CARD_HEIGHT = 68
STAKES_HEIGHT = _ROWS * (_CARD_HEIGHT + _GAP)
_PADDING = 10
_NAME_Y, _ROLE_Y = 19, 49
_CUBE = 58
_MIDDLE = _CARD_HEIGHT // 2
_ROOM_FOR_HOLDER = 400
"""On a narrower card, only the cube's colour says who holds it."""

_NAME = Style(34, weight=600, smallest=28)
_ROLE = Style(30, weight=500, stretch=85, smallest=26)
_STRESSED = Style(30, weight=700, stretch=85, smallest=26)
_VALUE = Style(40, weight=700, stretch=85, smallest=28)
_POINTS = Style(48, weight=700, stretch=85, smallest=36)
_SHADES = [0] * 80 + [128] * 96 + [255] * 80
"""Letters get one shade of edge. With more, eight long names pass the limit on bytes."""


def card_box(index: int, players: int) -> tuple[int, int, int, int]:
    columns = ceil(players / _ROWS)
    row, column = divmod(index, columns)
    width = (WIDTH - (columns + 1) * _GAP) // columns
    left, top = _GAP + column * (width + _GAP), HEIGHT + row * (_CARD_HEIGHT + _GAP)
    return left, top, left + width, top + _CARD_HEIGHT


def _cube(theme: Theme, cube: Cube) -> Image.Image:
    """A cube that is owned has its owner's colour, and one that is offered asks a question."""
    rim, face, mark = theme.ink, theme.accent, theme.ink
    if cube.owner and not cube.offered:
        material = theme.material(cube.owner)
        rim, face, mark = material.rim, material.face, material.mark
    sketch = Sketch(_CUBE, _CUBE)
    sketch.slab((_CUBE, _CUBE), 12, rim)
    sketch.slab((_CUBE - 5, _CUBE - 5), 10, face)
    sprite = sketch.finish()
    value = f"{cube.value}?" if cube.offered else f"×{cube.value}"
    write(sprite, value, _VALUE, mark, (_CUBE / 2, _CUBE / 2), _CUBE - 8)
    return sprite


def _blank(theme: Theme, width: int, edge: RGB, thickness: int, ground: RGB) -> Image.Image:
    card = Image.new("RGB", (width, _CARD_HEIGHT), theme.backdrop)
    for inset, colour in ((0, edge), (thickness, ground)):
        panel(card, (inset, inset, card.width - inset, card.height - inset), 14 - inset, colour)
    return card


def _put(card: Image.Image, mask: Image.Image, colour: RGB, left: int, middle: int) -> None:
    card.paste(colour, (left, middle - mask.height // 2), mask.point(_SHADES))


@lru_cache(maxsize=96)
def _card(theme: Theme, stake: Stake, width: int) -> Image.Image:
    cube, left, right = stake.cube, _PADDING, width - _PADDING
    offered = cube is not None and cube.offered and not stake.points
    if cube is None:
        name, role = theme.white.mark, theme.white.mark
        card = _blank(theme, width, theme.white.groove, 2, theme.white.face)
        paste_centred(card, sprites.checker(theme, Colour.WHITE), (_MIDDLE, _MIDDLE))
        left = _CARD_HEIGHT
    else:
        name, role = theme.text, theme.accent if stake.leads else theme.muted
        edge, thickness = (theme.accent, 5) if offered else (theme.bevel, 2)
        card = _blank(
            theme, width, edge, thickness, theme.backdrop if stake.points else theme.frame
        )

    if stake.points:
        points = line_mask(drawable(stake.points), _POINTS, width // 3)
        _put(card, points, name, right - points.width, _MIDDLE)
        right -= points.width + _PADDING
    elif cube:
        paste_centred(card, _cube(theme, cube), (width - _MIDDLE, _MIDDLE))
        right = width - _CARD_HEIGHT
    _put(card, line_mask(drawable_name(stake.names), _NAME, right - left), name, left, _NAME_Y)

    if stake.holder and width >= _ROOM_FOR_HOLDER:
        style, colour = (_STRESSED, theme.accent) if offered else (_ROLE, theme.text)
        holder = line_mask(drawable(stake.holder), style, (right - left) // 2)
        _put(card, holder, colour, right - holder.width, _ROLE_Y)
        right -= holder.width + _PADDING
    words, style = (stake.role.upper(), _STRESSED) if stake.leads else (stake.role, _ROLE)
    _put(card, line_mask(drawable(words), style, right - left), role, left, _ROLE_Y)
    return quantise(card, theme)


def draw_stakes(canvas: Canvas, theme: Theme, stakes: tuple[Stake, ...]) -> None:
    """Draws a card for each player below the board, on a canvas that is `STAKES_HEIGHT` taller."""
    backdrop = Image.new("RGB", (WIDTH, STAKES_HEIGHT), theme.backdrop)
    canvas.put(quantise(backdrop, theme), 0, HEIGHT)
    for index, stake in enumerate(stakes):
        left, top, right, _ = card_box(index, len(stakes))
        canvas.put(_card(theme, stake, right - left), left, top)
