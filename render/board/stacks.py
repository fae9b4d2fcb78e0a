"""Checkers on the points, on the bar and in the trays."""

from collections.abc import Iterator
from functools import cache, lru_cache

from PIL import Image

from render.board import layout, sprites
from render.board.empty_board import empty_board
from render.board.layout import CHECKER, SLAB, STACK, TRAY_LENGTH, TRAY_WIDTH, Spot
from render.drawing.canvas import Canvas
from render.drawing.fonts import Style, write
from render.drawing.palette import quantise
from render.drawing.shapes import paste_centred
from render.scene import BAR, OFF, Colour, Scene
from render.themes import Theme

_BORNE_OFF = Style(42, weight=700, stretch=85)
_TRAY_HOLDS = 15


def _piles(scene: Scene) -> Iterator[tuple[int, Spot, Colour, int]]:
    for player, bottom in ((scene.bottom, True), (scene.top, False)):
        for number, count in enumerate(player.checkers):
            if count > 0:
                yield number, layout.place_of(number, bottom, scene.home_left), player.colour, count


@lru_cache(maxsize=160)
def _stack(theme: Theme, place: Spot, colour: Colour, count: int) -> Image.Image:
    box = place.box(count * CHECKER)
    tile = empty_board(theme).crop(box).convert("RGB")
    for x, y in map(place.slot, range(count)):
        paste_centred(tile, sprites.checker(theme, colour), (x - box[0], y - box[1]))
    return quantise(tile, theme)


@lru_cache(maxsize=48)
def _tray(theme: Theme, place: Spot, colour: Colour, count: int) -> Image.Image:
    box = place.box(TRAY_LENGTH, TRAY_WIDTH)
    tile = empty_board(theme).crop(box).convert("RGB")
    local = Spot(TRAY_WIDTH // 2, place.base - box[1], place.direction)
    for index in range(min(count, _TRAY_HOLDS)):
        centre = local.at(3 + (index + 0.5) * SLAB)
        paste_centred(tile, sprites.checker_on_edge(theme, colour), centre)
    write(tile, str(count), _BORNE_OFF, theme.text, local.at(TRAY_LENGTH - 24), TRAY_WIDTH)
    return quantise(tile, theme)


@cache
def _point_with_same_tiles(place: Spot) -> Spot:
    """Returns the first point with the same colour and direction, whose tiles this one can
    share."""
    left = layout.HALF_LEFTS[place.x > layout.CENTRE]
    x = layout.FELT_LEFT + (place.x - left) % (2 * layout.COLUMN)
    return Spot(x, place.base, place.direction)


def draw_stacks(canvas: Canvas, theme: Theme, scene: Scene) -> None:
    for number, place, colour, count in _piles(scene):
        if number == OFF:
            canvas.put(_tray(theme, place, colour, count), *place.box(TRAY_LENGTH, TRAY_WIDTH)[:2])
        else:
            shown = min(count, STACK)
            model = place if number == BAR else _point_with_same_tiles(place)
            canvas.put(_stack(theme, model, colour, shown), *place.box(shown * CHECKER)[:2])


def draw_counts(canvas: Canvas, theme: Theme, scene: Scene) -> None:
    """Number each tall stack on its outermost checker: anywhere else, 6 would read as 6 + 1."""
    for number, place, colour, count in _piles(scene):
        if number != OFF and count > STACK:
            sprite = sprites.counted_checker(theme, colour, count)
            canvas.stamp_centred(sprite, place.slot(STACK - 1))
