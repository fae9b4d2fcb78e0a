"""A tournament's first three places, on steps."""

from dataclasses import dataclass

from PIL import Image

from render.charts.ranked_table import medal_colours
from render.drawing.banner import BANNER, WIDTH, under_banner
from render.drawing.fonts import Style, write
from render.drawing.names import drawable, drawable_name
from render.drawing.palette import quantise
from render.drawing.png import encode
from render.drawing.shapes import Sketch, panel, paste_centred
from render.themes import Theme, theme_named

MOST_NAMES = 4
"""One step has room for this many names."""

_STEP, _GAP, _FLOOR = 280, 8, 22
_HEIGHTS = {1: 200, 2: 150, 3: 110}
_CENTRES = {1: WIDTH // 2, 2: WIDTH // 2 - _STEP - _GAP, 3: WIDTH // 2 + _STEP + _GAP}
_LINE, _CUP, _AIR, _CAPTION = 54, 130, 24, 70

_FIRST = Style(48, weight=700, smallest=32)
_NAME = Style(40, weight=600, smallest=32)
_PLACE = Style(84, weight=700)
_SMALL = Style(34, weight=500, smallest=30)


@dataclass(frozen=True, slots=True)
class Podium:
    title: str
    subtitle: str
    steps: tuple[tuple[tuple[str, ...], ...], ...]
    """For the first, second and third place, its players, each with names to choose from."""
    caption: tuple[str, tuple[str, ...]] | None = None
    """Another prize, and the names of its winner."""
    theme: str = "club"


def draw_podium(podium: Podium) -> bytes:
    theme, steps = theme_named(podium.theme), dict(enumerate(podium.steps, 1))
    tallest = max(
        _HEIGHTS[place] + _LINE * len(players) + _CUP * (place == 1)
        for place, players in steps.items()
    )
    floor = BANNER + 2 * _AIR + tallest
    height = floor + (_CAPTION if podium.caption else _FLOOR)
    image = under_banner(theme, podium.title, podium.subtitle, height)
    for place, players in steps.items():
        _draw_step(image, theme, place, players, floor)
    image.paste(theme.frame, (0, floor, WIDTH, height))
    if podium.caption:
        prize, names = podium.caption
        caption = f"{drawable(prize)}: {drawable_name(names) or '?'}"
        write(image, caption, _SMALL, theme.text, (WIDTH / 2, floor + _CAPTION / 2), WIDTH - _AIR)
    return encode(quantise(image, theme))


def _draw_step(
    image: Image.Image, theme: Theme, place: int, players: tuple[tuple[str, ...], ...], floor: int
) -> None:
    """Draws a step and its names. A step that a tie has left empty stays dark."""
    x, top = _CENTRES[place], floor - _HEIGHTS[place]
    metal, ink = medal_colours(theme)[place] if players else (theme.well, theme.bevel)
    panel(image, (x - _STEP // 2, top, x + _STEP // 2, floor + 12), 12, metal)
    write(image, str(place), _PLACE, ink, (x, (top + floor) / 2), _STEP)
    top -= _AIR // 2 + _LINE * len(players)
    style = _FIRST if place == 1 else _NAME
    for at, names in enumerate(players):
        centre = x, top + (at + 0.5) * _LINE
        write(image, drawable_name(names) or "?", style, theme.text, centre, _STEP - _GAP)
    if place == 1 and players:
        paste_centred(image, _cup(theme), (x, top - _CUP / 2))


def _cup(theme: Theme) -> Image.Image:
    cup, gold = Sketch(150, _CUP), theme.accent
    for x in (-42, 42):
        cup.disc(25, gold, (x, -23))
        cup.disc(17, theme.backdrop, (x, -23))
    cup.disc(40, gold, (0, -16))
    cup.slab((80, 42), 3, gold, (0, -36))
    cup.slab((14, 34), 0, gold, (0, 32))
    cup.slab((64, 13), 5, gold, (0, 50))
    # The five of a die.
    for at in ((0, -22), (-14, -36), (14, -36), (-14, -8), (14, -8)):
        cup.disc(5.5, theme.ink, at)
    return cup.finish()
