from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from render.charts.bracket import Box, Bracket, Line, draw_bracket
from render.charts.ranked_table import RankedRow, RankedTable, draw_ranked_table
from render.themes import THEMES, theme_named
from tests.render.pixels import amount


def bracket(line, theme="club"):
    first = Box(0, (line, Line(("Omar",), score="2", lost=True)))
    return draw_bracket(Bracket("Cup", "", ("A", "B"), (Box(1, (line, Line()), (first,)),), theme))


@pytest.mark.parametrize("theme", THEMES)
def test_the_readers_lines_are_filled_with_the_accent(theme):
    def gold(marked):
        image = Image.open(BytesIO(bracket(Line(("Ada",), marked=marked), theme)))
        return amount(image.convert("RGB"), theme_named(theme).accent)

    assert gold(True) - gold(False) > 20_000


def test_a_withdrawal_and_a_note_are_drawn():
    assert bracket(Line(("Ada",), struck=True)) != bracket(Line(("Ada",)))
    row = RankedRow(1, ("Ada",), ("1",))
    rows = row, replace(row, struck=True), replace(row, note="out")
    assert len({draw_ranked_table(RankedTable("", "", ("W",), (each,))) for each in rows}) == 3
