from dataclasses import replace
from itertools import pairwise
from math import dist

import pytest

from render.board import layout
from render.board.routes import plan_routes
from render.scene import BAR, OFF, Arrow, Colour, Die
from render.themes import THEMES
from tests.render.pixels import amount, around, picture
from tests.render.scenes import BLACK, TALL, WHITE, position

CLUB = THEMES["club"]


def slot(number: int, index: int) -> tuple[float, float]:
    return layout.place_of(number, True, False).slot(index)


def test_an_arrow_runs_from_the_vacated_slot_to_the_checker_that_arrived() -> None:
    plan = plan_routes(position({13: 2, 8: 4}, {}, Arrow(WHITE, 13, 8)))
    assert (plan.routes[0].start, plan.routes[0].end) == (slot(13, 2), slot(8, 3))
    assert plan.vacated == {slot(13, 2): WHITE}


def test_an_arrow_not_yet_played_starts_on_a_checker() -> None:
    (route,) = plan_routes(position({13: 2}, {}, Arrow(WHITE, 13, 7))).routes
    assert (route.start, route.end) == (slot(13, 1), slot(7, 0))


def test_the_top_players_arrows_use_their_own_numbers() -> None:
    (route,) = plan_routes(position({}, {18: 1}, Arrow(BLACK, 24, 18))).routes
    assert (route.start, route.end) == (slot(1, 0), slot(7, 0))


def test_a_chain_joins_up_at_the_empty_point() -> None:
    plan = plan_routes(position({14: 1}, {}, Arrow(WHITE, BAR, 20), Arrow(WHITE, 20, 14)))
    assert plan.routes[0].end == plan.routes[1].start == slot(20, 0)
    assert slot(20, 0) in plan.vacated


@pytest.mark.parametrize(("start", "end"), [(13, 12), (14, 11), (13, 7), (6, 5), (BAR, 19), (1, 0)])
@pytest.mark.parametrize(("left", "arrived"), [(0, 4), (7, 8), (0, 15), (11, 4)])
def test_identical_steps_are_one_arrow_that_says_how_many(
    start: int, end: int, left: int, arrived: int
) -> None:
    labels = set()
    for times in range(1, 5):
        scene = position({start: left, end: arrived}, {}, *[Arrow(WHITE, start, end)] * times)
        (route,) = plan_routes(scene).routes
        assert route.times == times
        labels.add(picture(scene).crop(around(route.start, 14)).tobytes())
    assert len(labels) == 4


def test_bearing_off_four_covers_little_more_than_bearing_off_one() -> None:
    def covered(times: int) -> int:
        scene = position({6: 3, 5: 4, OFF: 8}, {}, *[Arrow(WHITE, 6, OFF)] * times)
        return amount(picture(scene), CLUB.played)

    assert covered(4) < 1.5 * covered(1)


def test_identical_steps_keep_their_hit_and_every_vacated_slot() -> None:
    plan = plan_routes(position({7: 2}, {BAR: 1}, Arrow(WHITE, 13, 7, True), Arrow(WHITE, 13, 7)))
    assert [(route.times, route.arrow.hit) for route in plan.routes] == [(2, True)]
    assert set(plan.vacated) == {slot(13, 0), slot(13, 1)}


def test_arrows_along_one_row_get_their_own_lanes() -> None:
    scene = position({20: 1, 18: 1}, {}, Arrow(WHITE, 24, 20), Arrow(WHITE, 22, 18))
    one, other = plan_routes(scene).routes
    assert abs(one.start[1] - other.start[1]) >= 15


@pytest.mark.parametrize(("start", "end"), [(24, 18), (13, 7), (14, 11), (18, 12), (6, OFF)])
def test_a_played_shaft_is_unbroken_and_a_draft_is_dashed(start: int, end: int) -> None:
    def breaks(draft: bool) -> int:
        scene = position({end: 1}, {}, Arrow(WHITE, start, end, draft=draft))
        image, (route,) = picture(scene), plan_routes(scene).routes
        (x, y), (to_x, to_y) = route.start, route.end
        length = round(dist(route.start, route.end))
        lit = [
            image.getpixel((int(x + (to_x - x) * n / length), int(y + (to_y - y) * n / length)))
            == (CLUB.draft if draft else CLUB.played)
            for n in range(15, length - 15)
        ]
        assert any(lit)
        return sum(before != after for before, after in pairwise(lit))

    assert breaks(draft=False) == 0
    assert breaks(draft=True) > 10


def test_only_a_hit_is_starred() -> None:
    for hit in (False, True):
        image = picture(position({7: 1}, {BAR: 1}, Arrow(WHITE, 13, 7, hit=hit)))
        assert (amount(image.crop(around(slot(7, 0), 40)), CLUB.hit) > 300) is hit


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("colour", Colour)
def test_a_lone_hitter_keeps_its_colour(colour: Colour, theme: str) -> None:
    piles = ({7: 1}, {BAR: 1}) if colour is WHITE else ({BAR: 1}, {7: 1})
    scene = replace(position(*piles, Arrow(colour, 13, 7, hit=True)), theme=theme)
    box = around(layout.place_of(7, colour is WHITE, False).slot(0), 18)
    face = THEMES[theme].material(colour).face
    plain = picture(replace(scene, arrows=()))
    assert amount(picture(scene).crop(box), face) > 0.9 * amount(plain.crop(box), face)


def test_arrows_hide_no_die() -> None:
    scene = replace(TALL, dice=(Die(6, BLACK),) * 4)
    with_arrows, without = picture(scene), picture(replace(scene, arrows=()))
    for x in (159, 237, 315, 393):
        box = around((x, layout.MIDDLE), 28)
        assert with_arrows.crop(box).tobytes() == without.crop(box).tobytes()


def test_an_arrow_passes_under_a_count() -> None:
    scene = position({8: 4, 6: 7, 4: 5}, {}, Arrow(WHITE, 8, 4))
    box = around(slot(6, 4), 18)
    plain = replace(scene, arrows=())
    assert picture(scene).crop(box).tobytes() == picture(plain).crop(box).tobytes()


@pytest.mark.parametrize(("start", "end"), [(18, 13), (13, 8), (13, 12), (14, 11), (7, 6), (8, 5)])
def test_an_arrow_ends_in_sight_beside_the_count_on_the_outermost_checker(
    start: int, end: int
) -> None:
    scene = position({start: 4, 6: 6, end: 6}, {}, Arrow(WHITE, start, end))
    scene = replace(scene, dice=(Die(6, BLACK),) * 4)
    image, plain = picture(scene), picture(replace(scene, arrows=()))
    count = around(slot(end, 4), 18)
    assert image.crop(count).tobytes() == plain.crop(count).tobytes()
    (route,) = plan_routes(scene).routes
    assert dist(route.end, slot(end, 4)) == pytest.approx(layout.CHECKER / 2)
    assert amount(image.crop(around(route.end, 26)), CLUB.played) > 150


def test_an_arrow_leaves_a_tall_stack_from_the_checker_before_its_count() -> None:
    (route,) = plan_routes(position({6: 7, 2: 1}, {}, Arrow(WHITE, 6, 2))).routes
    assert route.start == slot(6, 3)
