from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from typing import Any

import pytest
from PIL import Image, ImageChops

from render.board import layout
from render.board.layout import HEIGHT, MIDDLE, PLATE
from render.board.picture import draw_board
from render.scene import BAR, OFF, Colour, Cube, Die, Player, Scene
from render.themes import THEMES
from tests.render.pixels import amount, around, changed, picture, within
from tests.render.scenes import BLACK, GALLERY, START, WHITE, position

CLUB = THEMES["club"]
EMPTY = position({}, {})
BAND = (layout.FELT_LEFT, MIDDLE - layout.BAND // 2, layout.FELT_RIGHT, MIDDLE + layout.BAND // 2)
LONG = "Wolfeschlegelsteinhausenbergerdorff " * 20


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("name", GALLERY)
def test_every_scene_is_a_png_of_at_most_60_kb(name: str, theme: str) -> None:
    png = draw_board(replace(GALLERY[name], theme=theme))
    image = Image.open(BytesIO(png))
    assert (image.format, image.width) == ("PNG", 1000)
    assert len(png) <= 60_000


@pytest.mark.parametrize("theme", THEMES)
def test_point_numbers_are_three_percent_of_the_width_high(theme: str) -> None:
    image = picture(replace(EMPTY, theme=theme))
    for point in range(1, 25):
        x = layout.place_of(point, True, False).x
        top = PLATE if point > 12 else layout.FELT_BOTTOM
        cell = image.crop((x - 30, top + 4, x + 30, top + layout.RAIL - 4))
        ink = ImageChops.difference(cell, Image.new("RGB", cell.size, THEMES[theme].frame))
        box = ink.convert("L").point(lambda level: 255 * (level > 60)).getbbox()
        assert box is not None
        assert box[3] - box[1] >= 0.03 * image.width, point


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize(("home_left", "x_of_24"), [(False, 884), (True, 116)])
def test_back_checkers_are_white_and_black_on_the_home_side(
    theme: str, home_left: bool, x_of_24: int
) -> None:
    scene = replace(position(START, START), theme=theme, home_left=home_left)
    grey = picture(scene).convert("L").tobytes()
    assert grey[(layout.FELT_TOP + 29) * layout.WIDTH + x_of_24] > 235
    assert grey[(layout.FELT_BOTTOM - 29) * layout.WIDTH + x_of_24] < 40


@pytest.mark.parametrize("number", [OFF, 1, 6, 7, 12, 13, 18, 19, 24, BAR])
def test_every_count_looks_different_and_stays_in_its_place(number: int) -> None:
    scenes = [replace(EMPTY, bottom=_bare({number: count})) for count in range(16)]
    assert len({picture(scene).tobytes() for scene in scenes}) == 16
    place = layout.place_of(number, True, False)
    assert within(changed(scenes[0], scenes[15]), place.box(layout.STACK * layout.CHECKER))


def _bare(piles: dict[int, int]) -> Player:
    return Player((), WHITE, tuple(piles.get(number, 0) for number in range(26)), "")


@pytest.mark.parametrize("point", range(1, 25))
def test_a_checker_leaves_the_point_around_it_unchanged(point: int) -> None:
    box = changed(replace(EMPTY, bottom=_bare({})), replace(EMPTY, bottom=_bare({point: 1})))
    assert within(box, around(layout.place_of(point, True, False).slot(0), 29))


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("colour", Colour)
def test_a_used_die_is_dimmed_but_still_shows_its_value(colour: Colour, theme: str) -> None:
    def shown(value: int, used: bool) -> Image.Image:
        return picture(replace(EMPTY, theme=theme, dice=(Die(value, colour, used),))).crop(BAND)

    face = THEMES[theme].material(colour).face
    assert amount(shown(3, used=False), face) > 3000
    assert amount(shown(3, used=True), face) < 1000
    assert len({shown(value, used=True).tobytes() for value in range(1, 7)}) == 6


@pytest.mark.parametrize(
    ("cube", "area"),
    [
        (Cube(1), (0, MIDDLE - 40, 84, MIDDLE + 40)),
        (Cube(2, BLACK), (0, PLATE, 84, 200)),
        (Cube(4096, WHITE), (0, 680, 84, layout.FRAME_BOTTOM)),
        (Cube(2, WHITE, offered=True), BAND),
    ],
)
def test_the_cube_lies_by_its_owner(cube: Cube, area: tuple[int, int, int, int]) -> None:
    assert within(changed(EMPTY, replace(EMPTY, cube=cube)), area)


def test_an_offer_shows_who_must_answer() -> None:
    assert changed(*(replace(EMPTY, cube=Cube(2, colour, offered=True)) for colour in Colour))


@pytest.mark.parametrize("banner", ["Alice wins a gammon", LONG, "W" * 300])
def test_a_banner_hides_no_checker_or_die(banner: str) -> None:
    plain = replace(position(START, START), dice=(Die(6, WHITE),) * 4)
    scene = replace(plain, banner=banner)
    assert within(changed(plain, scene), BAND)
    assert amount(picture(scene), CLUB.white.face) == amount(picture(plain), CLUB.white.face)


def test_a_long_winner_does_not_push_the_result_off_the_banner() -> None:
    name = "Wolfeschlegelsteinhausenberger W"
    scene = replace(EMPTY, dice=(Die(6, WHITE),) * 4)
    assert changed(*(replace(scene, banner=f"{name} wins a gammon and {n} points") for n in (2, 4)))


def test_a_long_name_stays_clear_of_the_pips() -> None:
    scene = replace(EMPTY, top=replace(EMPTY.top, names=(LONG,)))
    assert within(changed(EMPTY, scene), (70, 0, 810, PLATE))


@pytest.mark.parametrize("home_left", [False, True])
def test_a_long_note_stays_clear_of_the_numbers_and_the_home_mark(home_left: bool) -> None:
    plain = replace(EMPTY, home_left=home_left)
    left = layout.FELT_LEFT + layout.HALF if home_left else 0
    area = (left, layout.FELT_BOTTOM + 44, left + layout.HALF_LEFTS[1], HEIGHT - PLATE)
    assert within(changed(plain, replace(plain, note=LONG)), area)


@pytest.mark.parametrize("field", ["note", "banner", "home"])
def test_words_lose_their_missing_and_control_characters(field: str) -> None:
    messy: dict[str, Any] = {field: "a\nᏣb\u202e\0"}
    clean: dict[str, Any] = {field: "a b"}
    assert changed(replace(EMPTY, **messy), replace(EMPTY, **clean)) is None


def test_an_unknown_theme_is_drawn_as_the_default() -> None:
    assert changed(EMPTY, replace(EMPTY, theme="retired")) is None


def test_threads_draw_the_same_pictures_as_one_alone() -> None:
    scenes: list[Scene] = [
        replace(scene, theme=theme, top=replace(scene.top, pips=f"{name} {theme}"))
        for name, scene in GALLERY.items()
        for theme in THEMES
    ]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw_board, scenes))
    assert together == [draw_board(scene) for scene in scenes]


@pytest.mark.parametrize("name", GALLERY)
def test_the_file_holds_the_picture(name):
    written = Image.open(BytesIO(draw_board(GALLERY[name])))
    assert written.convert("RGB").tobytes() == picture(GALLERY[name]).tobytes()
