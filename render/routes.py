"""Where each arrow starts and ends: at the very checker that moved, and clear of the others."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import copysign

from render import layout
from render.layout import SLAB, STACK, Place
from render.scene import BAR, OFF, Arrow, Colour, Scene
from render.shapes import Point

_Pile = tuple[Colour, int]

_LANE = 17
_LEVEL_LANES = (0, _LANE, -_LANE)
_TRAY_LANE = 38
_TRAY_DEPTHS = (22, 220)
"""The part of a tray that arrows may point at. Its count lies beyond."""


@dataclass(slots=True)
class Route:
    arrow: Arrow
    start: Point
    end: Point


@dataclass(frozen=True, slots=True)
class Plan:
    routes: list[Route]
    slots: set[Point]
    """The middles of the checkers, present or gone, that the arrows join."""
    vacated: dict[Point, Colour]
    """Those of them where nothing stands now."""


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


def _heights(now: Counter[_Pile], arrows: tuple[Arrow, ...]) -> list[tuple[int, int]]:
    """For each arrow, how many checkers lay under the mover where it left and where it landed."""
    piles = _before(now, arrows)
    heights = []
    for arrow in arrows:
        left, landed = piles[arrow.colour, arrow.start] - 1, piles[arrow.colour, arrow.end]
        heights.append((max(0, left), max(0, landed)))
        _step(piles, arrow, 1)
    return heights


def _spot(place: Place, number: int, height: int, touched: list[int]) -> Point:
    lowest, highest = min(touched), max(touched)
    if number == OFF:
        # Borne-off checkers are thinner than arrowheads, so the arrows fan out.
        nearest, furthest = _TRAY_DEPTHS
        last = max(nearest + (highest - lowest) * _TRAY_LANE, (highest + 0.5) * SLAB)
        return place.at(max(nearest, min(last, furthest) - (highest - height) * _TRAY_LANE))
    # On a tall stack they move down together, so that each still has a checker of its own.
    return place.slot(max(0, height - max(0, highest - (STACK - 1))))


def _separate_twins(routes: list[Route]) -> None:
    """Make identical steps run side by side, neither crossing nor lying along one line."""
    groups: defaultdict[tuple[Colour, int, int], list[Route]] = defaultdict(list)
    for route in routes:
        groups[route.arrow.colour, route.arrow.start, route.arrow.end].append(route)
    for twins in groups.values():
        starts, ends = sorted(twin.start for twin in twins), sorted(twin.end for twin in twins)
        dx, dy = ends[0][0] - starts[0][0], ends[0][1] - starts[0][1]
        lane = -copysign(_LANE, dx * dy) if abs(dy) > 1.5 * abs(dx) else 0
        for rank, (twin, start, end) in enumerate(zip(twins, starts, ends, strict=True)):
            shift = lane * (rank - (len(twins) - 1) / 2)
            twin.start, twin.end = (start[0] + shift, start[1]), (end[0] + shift, end[1])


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
        }
    )
    steps = [
        (arrow, ((arrow.start, left), (arrow.end, landed)))
        for arrow, (left, landed) in zip(scene.arrows, _heights(now, scene.arrows), strict=True)
    ]
    touched: defaultdict[_Pile, list[int]] = defaultdict(list)
    for arrow, ends in steps:
        for number, height in ends:
            touched[arrow.colour, number].append(height)

    plan = Plan([], set(), {})
    for arrow, ends in steps:
        spots = []
        for number, height in ends:
            place = layout.place_of(number, arrow.colour is scene.bottom.colour, scene.home_left)
            spot = _spot(place, number, height, touched[arrow.colour, number])
            spots.append(spot)
            standing = now[arrow.colour, number]
            if OFF < number < BAR:
                standing = max(standing, now[_opponent(arrow.colour), BAR - number])
            if number != OFF and abs(spot[1] - place.base) > standing * layout.CHECKER:
                plan.vacated[spot] = arrow.colour
        plan.slots.update(spots)
        plan.routes.append(Route(arrow, *spots))
    _separate_twins(plan.routes)
    _separate_level(plan.routes)
    return plan
