"""Names in other scripts, and on every kind of picture."""

import subprocess
import sys
from dataclasses import replace

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, features

from render.board.animation import Animation
from render.charts.bracket import Box, Bracket, Line
from render.charts.chart import Chart
from render.charts.podium import Podium
from render.charts.ranked_table import RankedRow, RankedTable
from render.drawing.fonts import Style, has_glyph, line_mask
from render.drawing.names import drawable_name
from render.drawing.shaping import file_with, runs
from render.pictures import KINDS, kind_of
from render.scene import Stake
from tests.render.scenes import OPENING

PACKAGED = ["محمد", "אברהם", "น้ำผึ้ง", "क्षत्रिय"]
LARGE = Style(80, weight=400)


def pictures(*names):
    board = replace(OPENING, top=replace(OPENING.top, names=names))
    return [
        board,
        replace(OPENING, stakes=(Stake(names, "box"),)),
        Animation((board, board)),
        Chart((1, 2), "", 0, high=names, low=("Bob",)),
        RankedTable("", "", ("W",), (RankedRow(1, names, ("1",)),)),
        Bracket("", "", ("A",), (Box(0, (Line(names), Line())),)),
        Podium("", "", ((names,), (), ())),
        Podium("", "", ((("Bob",),), (), ()), ("Plate", names)),
    ]


def drawn(*names):
    return [kind_of(picture).draw(picture) for picture in pictures(*names)]


def ink(mask):
    return mask.crop(mask.getbbox())


def test_every_kind_of_picture_draws_the_name_and_not_the_username(no_system_fonts):
    assert {type(picture) for picture in pictures("Ada")} == set(KINDS)
    name = "محمد דוד ปู่ कि"
    for versions in zip(drawn(name, "user"), drawn(name[::-1], "user"), drawn("user"), strict=True):
        assert len(set(versions)) == 3


def test_a_name_that_no_font_has_gives_way_to_the_username():
    assert drawn("ᏣᎳᎩ", "user") == drawn("user")


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("محمد علي", ["علي", "محمد"]),
        ("דוד 12!", ["!", "12", "דוד"]),
        ("محمد wins", ["محمد", "wins"]),
        ("Ali محمد דוד", ["Ali", "דוד", "محمد"]),
        (drawable_name(("محمد Ali (mo)",)), ["Ali (mo)", "محمد"]),
    ],
)
def test_words_are_laid_out_in_reading_order(text, from_the_left):
    assert [run.text.strip() for run in runs(text) if run.text.strip()] == from_the_left


@pytest.mark.skipif(not features.check("raqm"), reason="Pillow's Raqm, the reference, is missing")
@pytest.mark.parametrize("name", PACKAGED)
def test_a_name_looks_as_raqm_draws_it_and_not_as_loose_letters(name):
    def difference(layout):
        theirs = Image.new("L", (500, 200))
        font = ImageFont.truetype(file_with(name), LARGE.size, layout_engine=layout)
        ImageDraw.Draw(theirs).text((20, 20), name, 255, font)
        ours = ink(line_mask(name, LARGE, 500))
        apart = ImageChops.difference(ours, ink(theirs).resize(ours.size))
        # Edges may differ by a pixel, so only solid patches count.
        return sum(apart.filter(ImageFilter.MinFilter(3)).histogram()[128:])

    assert difference(ImageFont.Layout.RAQM) < 10 < difference(ImageFont.Layout.BASIC)


@pytest.mark.parametrize("name", PACKAGED)
def test_a_name_is_drawn_the_same_without_raqm(name, monkeypatch):
    usual = line_mask(name, LARGE, 500)
    monkeypatch.setattr(ImageFont.core, "HAVE_RAQM", False)
    assert not features.check("raqm")
    assert line_mask(name, LARGE, 500) == usual and usual.getbbox()


@pytest.mark.parametrize("name", ["李小龙", "さくら", "김민수", "🎲", "Bruce 李 🎲"])
def test_the_systems_fonts_draw_cjk_and_emoji(name):
    if not all(map(has_glyph, "李さ김🎲")):
        pytest.skip("fonts-noto-cjk or fonts-noto-color-emoji is not installed")
    assert drawable_name((name, "user")) == name
    mask = line_mask(name, LARGE, 900)
    assert ink(mask).width > 0.75 * mask.width


def test_latin_names_do_not_load_the_shaper():
    program = """
import sys
from render.pictures import draw_board
from tests.render.scenes import TALL
draw_board(TALL)
sys.exit("uharfbuzz" in sys.modules or "bidi" in sys.modules)"""
    subprocess.run([sys.executable, "-c", program], check=True)
