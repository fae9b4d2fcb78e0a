from dataclasses import replace
from io import BytesIO
from math import sin

import pytest
from PIL import Image

from render.charts.chart import HEIGHT, WIDTH, Chart, draw_chart
from render.themes import THEMES
from tests.render.pixels import amount

CLUB = THEMES["club"]
CHANCES = Chart((50, 60, 20, 100), "Winning chances", 50, (0, 100), "%")


def picture(chart: Chart) -> Image.Image:
    return Image.open(BytesIO(draw_chart(chart))).convert("RGB")


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("count", [1, 2, 30, 500])
def test_a_history_of_any_length_is_drawn_small(count: int, theme: str) -> None:
    values = tuple(1500 + 80 * sin(n / 30) + 9 * sin(n * n) for n in range(count))
    chart = Chart(values, "Rating", 1500, theme=theme)
    assert len(draw_chart(chart)) <= 60_000
    assert amount(picture(chart), THEMES[theme].accent) > 100


@pytest.mark.parametrize(("value", "upper"), [(90, True), (10, False), (400, True)])
def test_high_values_are_at_the_top(value: float, upper: bool) -> None:
    image = picture(replace(CHANCES, values=(value, value)))
    assert (amount(image.crop((0, 0, WIDTH, HEIGHT // 2)), CLUB.accent) > 1000) is upper


def test_marks_and_dividers_show_unless_out_of_range() -> None:
    assert amount(picture(CHANCES), CLUB.hit) == 0
    assert amount(picture(replace(CHANCES, marks=(2,))), CLUB.hit) > 100
    assert draw_chart(replace(CHANCES, dividers=(2,))) != draw_chart(CHANCES)
    assert draw_chart(replace(CHANCES, dividers=(0, 9), marks=(-1, 9))) == draw_chart(CHANCES)


def test_names_fall_back_as_on_the_board() -> None:
    named = draw_chart(replace(CHANCES, high=("lee",)))
    assert draw_chart(replace(CHANCES, high=("Ꮳ", "lee"))) == named
    assert draw_chart(replace(CHANCES, high=("ann",))) != named


def test_no_values_give_empty_axes() -> None:
    assert amount(picture(Chart((), "", 1500)), CLUB.accent) == 0


def test_each_players_marks_and_each_games_label_differ() -> None:
    white, black = replace(CHANCES, marks=(2,)), replace(CHANCES, low_marks=(2,))
    assert amount(picture(white), CLUB.white.face) > amount(picture(black), CLUB.white.face) + 100
    games = replace(CHANCES, dividers=(2,), sections=("1", "2"), sections_name="Game")
    assert draw_chart(games) != draw_chart(replace(games, sections=("1", "3")))
