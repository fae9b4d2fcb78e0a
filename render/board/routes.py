"""Where each arrow starts and ends: at the very checker that moved, and clear of the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from math import atan2, copysign, cos, radians, sin

from render.board import layout
from render.board.layout import CHECKER, COLUMN, SLAB, STACK, Spot
from render.drawing.shapes import Point
from render.scene import BAR, OFF, Arrow, Colour, Scene

_Pile = tuple[Colour, int]

_LANE = 17
_LEVEL_LANES = (0, _LANE, -_LANE)
_TRAY_LANE = 38
_TRAY_DEPTHS = (22, 220)
"""The part of a tray that arrows may point at. Its count lies beyond."""
_MOST_OUTWARD = radians(35)
"""How far round a count an arrow may land. Any further, and its head is under the dice."""
_PAST_NEIGHBOUR = radians(-60)
"""Where it lands when the next point's count leaves no room at the side."""


@dataclass(slots=True)
class Route:
    arrow: Arrow
    start: Point
    end: Point
    times: int = 1
    """How many identical steps it stands for."""
    beside_count: bool = False
    """It ends on the rim of a numbered checker, instead of the middle of a plain one."""


@dataclass(frozen=True, slots=True)
class Plan:
    routes: list[Route]
    vacated: dict[Point, Colour]
    """The middles of the checkers that have gone."""


def _opponent(colour: Colour) -> Colour:
    return Colour.BLACK if colour is Colour.WHITE else Colour.WHITE


def _step(piles: Counter[_Pile], arrow: Arrow, times: int) -> None:
    piles[arrow.colour, arrow.start] -= times
    piles[arrow.colour, arrow.end] += times
    if arrow.hit:
        victim = _opponent(arrow.colour)
        piles[victim, BAR - arrow.end] -= times
        piles[victim, BAR] += times


def _before(now: Counter[_Pile], arrows: tuple[Arrow, ...]) -> Counter[_Pile]:
    piles = now.copy()
    for arrow in reversed(arrows):
        if piles[arrow.colour, arrow.end] < 1:
            return now.copy()  # Nothing has arrived, so the arrows are still to be played.
        _step(piles, arrow, -1)
    return piles


def _heights(now: Counter[_Pile], scene: Scene) -> list[tuple[int, int]]:
    """Returns, for each arrow, how many checkers lay under the mover at its start and its end."""
    played = now.copy() if scene.arrows_ahead else _before(now, scene.arrows)
    drafted = now.copy() if scene.arrows_ahead else played
    heights = []
    for arrow in scene.arrows:
        piles = drafted if arrow.draft else played
        left, landed = piles[arrow.colour, arrow.start] - 1, piles[arrow.colour, arrow.end]
        heights.append((max(0, left), max(0, landed)))
        _step(piles, arrow, 1)
    return heights


def _spot(place: Spot, number: int, height: int, touched: list[int], top: int) -> Point:
    highest = max(touched)
    if number == OFF:
        # Borne-off checkers are thinner than arrowheads, so the arrows fan out.
        nearest, furthest = _TRAY_DEPTHS
        last = max(nearest + (len(touched) - 1) * _TRAY_LANE, (highest + 0.5) * SLAB)
        later = sum(other > height for other in touched)
        return place.at(max(nearest, min(last, furthest) - later * _TRAY_LANE))
    # On a tall stack they move down together, so that each still has a checker of its own.
    return place.slot(max(0, height - max(0, highest - top)))


def _merge_identical(routes: list[Route]) -> list[Route]:
    """Makes identical steps one route, from the first checker to leave to the last to arrive."""
    merged: dict[Arrow, Route] = {}
    for route in routes:
        first = merged.setdefault(replace(route.arrow, hit=False), route)
        if first is not route:
            first.times += 1
            first.end = route.end
            if route.arrow.hit:
                first.arrow = route.arrow
    return list(merged.values())


def _land_beside(route: Route, count: Point, counts: set[Point]) -> None:
    x, y = count
    outward = copysign(1, layout.MIDDLE - y)
    across, out = route.start[0] - x, (route.start[1] - y) * outward
    side = copysign(1, across or layout.CENTRE - x)
    crowded = (x + side * COLUMN, y) in counts
    angle = min(atan2(out, abs(across)), _PAST_NEIGHBOUR if crowded else _MOST_OUTWARD)
    route.end = x + side * cos(angle) * CHECKER / 2, y + outward * sin(angle) * CHECKER / 2
    route.beside_count = True


def _overlap(one: Route, other: Route, y: float) -> bool:
    (left, right), (other_left, other_right) = (
        sorted((route.start[0], route.end[0])) for route in (one, other)
    )
    return other.start[1] == y and left < other_right and other_left < right


def _separate_level(routes: list[Route]) -> None:
    """Give lanes to arrows that would run over each other along a row of checkers."""
    level = [route for route in routes if route.start[1] == route.end[1]]
    for index, route in enumerate(level):
        lanes = [route.start[1] + offset for offset in _LEVEL_LANES]
        y = min(lanes, key=lambda y: sum(_overlap(route, other, y) for other in level[:index]))
        route.start, route.end = (route.start[0], y), (route.end[0], y)


def plan_routes(scene: Scene) -> Plan:
    now = Counter(
        {
            (player.colour, number): count
            for player in (scene.bottom, scene.top)
            for number, count in enumerate(player.checkers)
            if count
        }
    )
    steps = [
        (arrow, ((arrow.start, left), (arrow.end, landed)))
        for arrow, (left, landed) in zip(scene.arrows, _heights(now, scene), strict=True)
    ]
    touched: defaultdict[_Pile, list[int]] = defaultdict(list)
    for index, (arrow, ends) in enumerate(steps):
        for number, height in ends:
            # Identical steps share one arrow, so they need only one lane in the tray.
            if number != OFF or arrow not in scene.arrows[index + 1 :]:
                touched[arrow.colour, number].append(height)

    def place_of(colour: Colour, number: int) -> Spot:
        return layout.place_of(number, colour is scene.bottom.colour, scene.home_left)

    counts = {
        place_of(colour, number).slot(STACK - 1)
        for (colour, number), count in now.items()
        if number != OFF and count > STACK
    }
    routes, vacated = [], {}
    for arrow, ends in steps:
        spots = []
        for leaving, (number, height) in zip((True, False), ends, strict=True):
            place = place_of(arrow.colour, number)
            # A tail on the numbered checker would be hidden, so it takes the one before.
            top = STACK - 2 if leaving and place.slot(STACK - 1) in counts else STACK - 1
            spot = _spot(place, number, height, touched[arrow.colour, number], top)
            spots.append(spot)
            standing = now[arrow.colour, number]
            if OFF < number < BAR:
                standing = max(standing, now[_opponent(arrow.colour), BAR - number])
            if number != OFF and abs(spot[1] - place.base) > standing * CHECKER:
                vacated[spot] = arrow.colour
        routes.append(Route(arrow, spots[0], spots[1]))

    routes = _merge_identical(routes)
    onto_counts = [(route, route.end) for route in routes if route.end in counts]
    _separate_level(routes)
    for route, count in onto_counts:
        _land_beside(route, count, counts)
    return Plan(routes, vacated)
