"""One fixed palette for each theme: its colours, and ramps between those that touch."""

from functools import lru_cache
from itertools import product
from math import dist

from PIL import Image

from render.themes import RGB, THEMES, Theme, mix

_RAMP = (1 / 2, 1 / 4, 3 / 4)
_ALIKE = 20
"""Colours closer than this cannot be told apart along an edge, and each one costs bytes."""


def _neighbours(theme: Theme) -> list[tuple[RGB, RGB]]:
    cloth = (theme.felt, *theme.points)
    pairs = [
        *product((theme.felt,), theme.points),
        *product((theme.text, theme.muted, theme.accent), (theme.backdrop, theme.frame)),
        *product((theme.bevel,), (theme.backdrop, theme.frame, theme.well)),
        *product((theme.ink,), (*cloth, theme.frame, theme.accent)),
        *product((theme.ink,), (theme.played, theme.draft, theme.hit)),
        (theme.hit, theme.white.face),
    ]
    for side in (theme.white, theme.black):
        pairs += product((side.face,), (side.rim, side.groove, side.mark, theme.felt))
        pairs += product((side.rim,), (*cloth, theme.well))
        faded = theme.faded(side)
        pairs += product((faded.face,), (faded.mark, theme.felt))
    return pairs


@lru_cache(maxsize=len(THEMES))
def palette_of(theme: Theme) -> Image.Image:
    """Returns an image of one pixel that holds the palette, as Pillow wants it."""
    pairs = _neighbours(theme)
    colours = list(dict.fromkeys(colour for pair in pairs for colour in pair))
    for share, (start, end) in product(_RAMP, pairs):
        blend = mix(start, end, share)
        if all(dist(blend, known) >= _ALIKE for known in colours):
            colours.append(blend)
    holder = Image.new("P", (1, 1))
    holder.putpalette([channel for colour in colours for channel in colour])
    holder.load()
    return holder


def quantise(image: Image.Image, theme: Theme) -> Image.Image:
    """Returns an RGB image in the theme's palette, so that it can be pasted as it is."""
    return image.quantize(palette=palette_of(theme), dither=Image.Dither.NONE)
