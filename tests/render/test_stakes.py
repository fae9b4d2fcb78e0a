from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image

from render.board.layout import HEIGHT, WIDTH
from render.board.picture import compose, draw_board
from render.board.stakes import card_box
from render.drawing.png import encode
from render.scene import Cube
from render.themes import THEMES
from tests.render.pixels import changed, picture, within
from tests.render.scenes import BLACK, CHOUETTE, OPENING, WHITE

THIRD = card_box(2, len(CHOUETTE.stakes))


def with_third(**changes):
    stakes = list(CHOUETTE.stakes)
    stakes[2] = replace(stakes[2], **changes)
    return replace(CHOUETTE, stakes=tuple(stakes))


@pytest.mark.parametrize("players", range(3, 9))
def test_the_board_is_the_same_above_any_number_of_players(players):
    image = picture(replace(CHOUETTE, stakes=CHOUETTE.stakes[:players]))
    assert image.crop((0, 0, WIDTH, HEIGHT)) == picture(replace(CHOUETTE, stakes=()))
    assert 0 < image.height - card_box(players - 1, players)[3] < 20
    assert image.height < 1.06 * WIDTH
    assert image.getpixel((0, image.height - 1)) == THEMES["club"].backdrop


@pytest.mark.parametrize("theme", THEMES)
def test_every_state_of_a_cube_differs_in_grey_without_its_word(theme):
    cubes = [Cube(2), *(Cube(2, owner) for owner in (WHITE, BLACK)), Cube(2, WHITE, offered=True)]
    scenes = [with_third(cube=cube, holder="") for cube in cubes] + [with_third(points="+2")]
    cards = [picture(replace(scene, theme=theme)).crop(THIRD) for scene in scenes]
    assert len({card.convert("1", dither=Image.Dither.NONE).tobytes() for card in cards}) == 5


@pytest.mark.parametrize(
    "changes", [{"names": ("W" * 99,)}, {"role": "W" * 99}, {"holder": "W" * 99}]
)
def test_long_words_stay_clear_of_the_cube(changes):
    left, top, right, bottom = card_box(2, 4)
    scenes = [replace(each, stakes=each.stakes[:4]) for each in (CHOUETTE, with_third(**changes))]
    assert within(changed(*scenes), (left, top, right - 64, bottom))


def test_a_chouette_leaves_nothing_on_the_next_board():
    assert Image.open(BytesIO(draw_board(CHOUETTE))).height > HEIGHT
    assert draw_board(OPENING) == encode(compose(OPENING))
