"""Every kind of picture, with its file name and how it is drawn."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from render.board.animation import Animation, draw_animation
from render.board.picture import draw_board
from render.charts.bracket import Bracket, draw_bracket
from render.charts.chart import Chart, draw_chart
from render.charts.podium import Podium, draw_podium
from render.charts.ranked_table import RankedTable, draw_ranked_table
from render.scene import Scene

Picture = Scene | Chart | RankedTable | Bracket | Podium | Animation

_remembered = lru_cache(maxsize=32)


class PictureKind(NamedTuple):
    file_name: str
    draw: Callable[[Any], bytes]
    urgent: bool = False
    """A game may be waiting for it."""


KINDS: dict[type[Picture], PictureKind] = {
    Scene: PictureKind("board.png", draw_board, urgent=True),
    Animation: PictureKind("game.gif", draw_animation),
    Chart: PictureKind("chart.png", _remembered(draw_chart)),
    RankedTable: PictureKind("ranking.png", _remembered(draw_ranked_table)),
    Bracket: PictureKind("bracket.png", _remembered(draw_bracket)),
    Podium: PictureKind("podium.png", _remembered(draw_podium)),
}


def kind_of(picture: Picture) -> PictureKind:
    return KINDS[type(picture)]
