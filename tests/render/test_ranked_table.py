from dataclasses import replace
from io import BytesIO
from typing import get_args

import pytest
from PIL import Image, ImageChops

from render.charts.ranked_table import WIDTH, RankedRow, RankedTable, draw_ranked_table
from render.drawing.png import LIMIT
from render.pictures import KINDS, Picture
from render.themes import THEMES

ROWS = tuple(RankedRow(n, (f"Player {n}",), (str(1600 - n), "12–3", "40")) for n in range(1, 12))
TABLE = RankedTable("Winter cup", "Round 3", ("Score", "Won–lost", "Points"), ROWS)


def drawn(**changes):
    return Image.open(BytesIO(draw_ranked_table(replace(TABLE, **changes)))).convert("RGB")


def named(*names):
    return drawn(rows=(replace(ROWS[0], names=names), *ROWS[1:]))


def test_every_kind_of_picture_can_be_drawn():
    assert set(KINDS) == set(get_args(Picture))


@pytest.mark.parametrize("theme", THEMES)
def test_a_full_page_is_a_small_file(theme):
    assert len(draw_ranked_table(replace(TABLE, theme=theme))) <= LIMIT


def test_a_long_name_stays_out_of_the_columns():
    _, top, right, bottom = ImageChops.difference(named("W" * 100), named("A")).getbbox()
    assert right < WIDTH * 0.6 and bottom - top < 66


def test_a_name_that_cannot_be_drawn_gives_way_to_the_next():
    assert named("ᏣᎳᎩ", "bruce") == named("bruce") != named("ᏣᎳᎩ") == named("?")


def test_marking_a_row_changes_only_that_row():
    first, second = (ImageChops.difference(drawn(marked=at), drawn()).getbbox() for at in (0, 1))
    assert first[3] - first[1] < 70 and second[1] - first[1] == 66


def test_a_table_may_have_no_rows_or_columns():
    assert drawn(rows=(), heads=()).height < drawn().height
