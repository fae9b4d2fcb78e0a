from dataclasses import replace

import pytest

from render.board import marks, sprites
from render.board.picture import compose
from render.scene import Colour, Die
from render.themes import THEMES
from tests.render.pixels import amount
from tests.render.scenes import OPENING


@pytest.mark.parametrize("colour", Colour)
@pytest.mark.parametrize("theme", THEMES)
def test_the_next_die_is_framed(theme, colour):
    def framed(is_next):
        dice = Die(6, colour, is_next=is_next), Die(4, colour)
        board = compose(replace(OPENING, dice=dice, theme=theme))
        return amount(board.convert("RGB"), THEMES[theme].draft)

    assert framed(True) - framed(False) > 1500


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_the_badge_for_two_checkers_is_dark_and_round_unlike_the_cube(theme):
    def shares(sprite):
        solid = sprite.getchannel("A").point(lambda alpha: 255 * (alpha > 127))
        area = solid.histogram()[255]
        dark = sum(sprite.convert("L").histogram(solid)[:64])
        return dark / area, area / ((box := solid.getbbox())[2] - box[0]) ** 2

    dark, filled = shares(marks.multiplier(theme, 2, False))
    cube_dark, cube_filled = shares(sprites.cube(theme, 2))
    assert dark > 0.5 > cube_dark and filled < 0.85 < cube_filled
