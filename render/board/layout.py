"""Where everything lies, in pixels. The board is symmetric, so home can be on either side."""

from functools import cache
from typing import NamedTuple

from render.scene import BAR, OFF

WIDTH = 1000
COLUMN = 64
CHECKER = 58
STACK = 5
"""The most checkers drawn on a point; a taller stack carries its count."""

PLATE = 58
RAIL = 50
FOOTER = 32
BAND = 84
"""The strip across the middle that no checker reaches."""

FELT_TOP = PLATE + RAIL
MIDDLE = FELT_TOP + STACK * CHECKER + BAND // 2
FELT_BOTTOM = 2 * MIDDLE - FELT_TOP
FRAME_BOTTOM = FELT_BOTTOM + RAIL + FOOTER
HEIGHT = FRAME_BOTTOM + PLATE

CENTRE = WIDTH // 2
HALF = 6 * COLUMN
FELT_LEFT = CENTRE - COLUMN // 2 - HALF
FELT_RIGHT = WIDTH - FELT_LEFT
HALF_LEFTS = (FELT_LEFT, FELT_RIGHT - HALF)

TRAY_X = 44
TRAY_WIDTH = 60
TRAY_LENGTH = STACK * CHECKER
SLAB = 16
"""The thickness of a borne-off checker, with its gap."""


def mirrored(x: int, home_left: bool) -> int:
    return WIDTH - x if home_left else x


def column_x(column: int) -> int:
    """Returns the middle of one of the twelve columns, counted from the left."""
    return HALF_LEFTS[column // 6] + column % 6 * COLUMN + COLUMN // 2


class Spot(NamedTuple):
    """A point, one half of the bar or a tray: a line along which checkers pile up."""

    x: int
    base: int
    direction: int
    """1 if the pile grows down the picture, -1 if up."""

    def at(self, depth: float) -> tuple[float, float]:
        return self.x, self.base + self.direction * depth

    def slot(self, index: int) -> tuple[float, float]:
        return self.at((index + 0.5) * CHECKER)

    def box(self, length: int, width: int = COLUMN) -> tuple[int, int, int, int]:
        top = self.base if self.direction > 0 else self.base - length
        return self.x - width // 2, top, self.x + width // 2, top + length


def edge_place(x: int, upper: bool) -> Spot:
    return Spot(x, FELT_TOP, 1) if upper else Spot(x, FELT_BOTTOM, -1)


@cache
def place_of(number: int, bottom: bool, home_left: bool) -> Spot:
    """Returns the spot that the bottom or top player knows by this number."""
    if number == OFF:
        return edge_place(mirrored(WIDTH - TRAY_X, home_left), upper=not bottom)
    if number == BAR:
        # A checker waits on the half of the bar beside the points where it will enter.
        direction = -1 if bottom else 1
        return Spot(CENTRE, MIDDLE + direction * BAND // 2, direction)
    point = number if bottom else BAR - number
    upper = point > 12
    return edge_place(mirrored(column_x(point - 13 if upper else 12 - point), home_left), upper)
